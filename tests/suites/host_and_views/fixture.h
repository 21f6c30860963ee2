/* A world that records its mistakes and checks its memory. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

static test_heap heap;
static mistake_log mistakes;
static weft_world *world;

static inline weft_world *make_world(uint32_t threads) {
    weft_config config = {.threads = threads, .min_handoff_ns = 1, .max_hook_rounds = 50};
    config.allocator = test_allocator(&heap);
    config.on_mistake = record_mistake;
    config.user = &mistakes;
    return game_world_create(&config);
}

static inline const char *log_text(void) {
    return game_Log_read(world)->text.text;
}

static void set_up(void) {
    world = make_world(2);
}

static void tear_down(void) {
    ck_assert_ptr_null(weft_world_verify(world));
    weft_world_destroy(world);
    assert_no_mistake(&mistakes);
    assert_no_leaks(&heap);
}

#endif
