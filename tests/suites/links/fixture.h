/* A fresh world around each test, and short ways to fill it. */
#ifndef LINKS_FIXTURE_H
#define LINKS_FIXTURE_H

#include "game.h"
#include "script.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"
#include "weft/scene.h"

static weft_world *world;
static test_heap heap;
static mistake_log mistakes;

static inline weft_world *create_world(uint32_t threads) {
    weft_config config = {.threads = threads,
                          .min_handoff_ns = 1,
                          .max_hook_rounds = 50,
                          .allocator = test_allocator(&heap),
                          .on_mistake = record_mistake,
                          .user = &mistakes};
    return game_world_create(&config);
}

static inline void open_world(void) {
    the_script = (script){.every = 1};
    world = create_world(1);
    ck_assert_ptr_nonnull(world);
}

static inline void close_world(void) {
    ck_assert_ptr_null(weft_world_verify(world));
    weft_world_destroy(world);
    assert_no_mistake(&mistakes);
    assert_no_leaks(&heap);
}

/* Runs an empty schedule. */
static inline weft_status commit(void) {
    return weft_schedule_run(world, &game_pre_update_schedule);
}

/* These check nothing, since tests call them by the million and then count. */

static inline weft_entity attacker_of(weft_entity target) {
    weft_entity entity = weft_entity_create(world);
    game_Target_set(world, entity, (game_Target){.who = target});
    return entity;
}

static inline weft_entity aiming_at(weft_entity target) {
    weft_entity entity = weft_entity_create(world);
    game_Aim_set(world, entity, (game_Aim){target});
    return entity;
}

static inline weft_entity carried_by(weft_entity target) {
    weft_entity entity = weft_entity_create(world);
    game_Carried_set(world, entity, (game_Carried){.by = target});
    return entity;
}

/* Null also if it has no Target. */
static inline weft_entity target_of(weft_entity entity) {
    game_Target target = {0};
    game_Target_get(world, entity, &target);
    return target.who;
}

/* SIZE_MAX if the search fails. */
static inline size_t count_attackers(weft_entity target) {
    weft_entity_span found;
    return game_attackers_find(world, target, &found) == WEFT_OK ? found.count : SIZE_MAX;
}

static inline bool span_is(weft_entity_span span, const weft_entity *items, size_t count) {
    return span.count == count && (count == 0 || memcmp(span.items, items, count * sizeof *items) == 0);
}

#define assert_span(span, ...)                                                                                         \
    ck_assert(span_is(span, (const weft_entity[]){__VA_ARGS__},                                                        \
                      sizeof(const weft_entity[]){__VA_ARGS__} / sizeof(weft_entity)))

#endif
