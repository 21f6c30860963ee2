/* A fresh world around each test, and short ways to look into it. */
#ifndef COMPATIBILITY_FIXTURE_H
#define COMPATIBILITY_FIXTURE_H

#include "game.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static weft_world *world;

/* One second is one fixed step. */
static void make_world(void) {
    world = game_world_create(&(weft_config){.threads = 2, .fixed_dt = 1, .max_fixed_steps = 2, .max_hook_rounds = 5});
    ck_assert_ptr_nonnull(world);
}

static void destroy_world(void) {
    ck_assert_ptr_null(weft_world_verify(world));
    weft_world_destroy(world);
}

/* Checks what systems and hooks have noted since the last check. */
#define assert_log(expected)                                                                                           \
    do {                                                                                                               \
        ck_assert_str_eq(game_Log_read(world)->text.text, expected);                                                   \
        assert_ok(game_Log_insert(world, game_Log_default()));                                                         \
    } while (0)

#define assert_null_entity(entity) ck_assert(weft_entity_is_null(entity))

/* -1 for an entity without health. */
static inline int32_t points_of(weft_entity entity) {
    game_Health health;
    return game_Health_get(world, entity, &health) ? health.points : -1;
}

/* A file name that no other test uses. */
static inline const char *scratch_path(void) {
    static char path[64];
    snprintf(path, sizeof path, "/tmp/weft-compatibility-%ld.json", (long)getpid());
    return path;
}

/* The start of a file, which is then closed. */
static inline const char *drain(FILE *file) {
    static char text[1 << 16];
    ck_assert_ptr_nonnull(file);
    rewind(file);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    ck_assert_int_eq(fclose(file), 0);
    return text;
}

#endif
