/* Each row runs exactly once and sees the right values, at the sizes where loops, blocks and fetching change their
 * ways. */
#include "game.h"
#include "support/test.h"

#include <stdlib.h>

static bool rests(size_t i) {
    return i % 1000 >= 900 && i % 3 == 0;
}

static weft_world *world_with(uint32_t threads) {
    return game_world_create(&(weft_config){.threads = threads, .min_handoff_ns = 1});
}

static const size_t sizes[] = {1, 7, 8, 9, 63, 65, 511, 513, 1001, 32767, 32768, 32771, 262149};

TEST_LOOP(every_row_runs_once, 0, 2 * sizeof sizes / sizeof *sizes) {
    size_t count = sizes[_i / 2];
    weft_world *world = world_with(_i % 2 == 0 ? 1 : 3);
    weft_entity *all = calloc(count, sizeof *all);
    for (size_t i = 0; i < count; i++) {
        all[i] = game_Walker_spawn(world, &(game_Walker){.place = {0, (float)i, 0}, .visits = {.odd = 5}});
        if (rests(i)) {
            game_Resting_set(world, all[i]);
        }
    }
    assert_ok(weft_update(world, 0));
    assert_ok(weft_update(world, 0));
    for (size_t i = 0; i < count; i++) {
        float steps = rests(i) ? 0 : 2;
        game_Place place = {0};
        game_Visits visits = {0};
        game_Place_get(world, all[i], &place);
        game_Visits_get(world, all[i], &visits);
        if (place.x != steps || place.y != (float)i || place.z != steps * (float)i || visits.odd != 5 ||
            visits.count != (rests(i) ? 20 : 23)) {
            ck_abort_msg("row %zu of %zu is wrong", i, count);
        }
    }
    free(all);
    weft_world_destroy(world);
}

enum { WATCHERS = 160001 };

static bool has_worth(size_t i) {
    return i % 5 != 0 && i % 7 != 0;
}

static size_t target_of(size_t i, size_t which) {
    return (i * 7919 + which * 104729) % WATCHERS;
}

/* Of the targets, every fifth lacks the component and every seventh is dead. One handle in each row is null or made up.
 */
TEST_LOOP(lookups_in_a_large_world_find_only_what_is_there, 1, 4) {
    static weft_entity all[WATCHERS];
    weft_world *world = world_with((uint32_t)_i);
    assert_ok(game_Watcher_spawn_many(world, NULL, WATCHERS, all));
    for (size_t i = 0; i < WATCHERS; i++) {
        weft_entity nobody = i % 2 == 0 ? weft_entity_null() : (weft_entity){UINT32_MAX - (uint32_t)i, 1};
        game_Aim_set(world, all[i], (game_Aim){0, all[target_of(i, 0)], {1, {nobody, all[target_of(i, 1)]}}});
        if (i % 5 != 0) {
            game_Worth_set(world, all[i], (game_Worth){(int32_t)i, 1});
        }
        if (rests(i)) {
            game_Resting_set(world, all[i]);
        }
    }
    for (size_t i = 0; i < WATCHERS; i += 7) {
        weft_entity_destroy(world, all[i]);
    }
    enum { FRAMES = 2 };
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(weft_update(world, 0));
    }
    for (size_t i = 0; i < WATCHERS; i++) {
        size_t each_frame = 0;
        for (size_t which = 0; which < 2 && !rests(i); which++) {
            each_frame += has_worth(target_of(i, which)) ? target_of(i, which) + 1 : 0;
        }
        game_Aim aim = {0};
        if (i % 7 != 0 && (!game_Aim_get(world, all[i], &aim) || aim.seen != (int64_t)(FRAMES * each_frame))) {
            ck_abort_msg("watcher %zu saw %lld", i, (long long)aim.seen);
        }
    }
    weft_world_destroy(world);
}

/* Each watcher aims at the next. More and more of them lose Visits, so the values are first in one table, then nearly
 * all there, then split, and at last in another. */
TEST_LOOP(lookups_follow_values_from_one_table_to_another, 1, 3) {
    enum { COUNT = 3000 };
    static const size_t moved_by_frame[] = {0, 1, 40, COUNT / 2, COUNT - 40, COUNT};
    static weft_entity all[COUNT];
    weft_world *world = world_with((uint32_t)_i);
    assert_ok(game_Watcher_spawn_many(world, NULL, COUNT, all));
    for (size_t i = 0; i < COUNT; i++) {
        assert_ok(game_Worth_set(world, all[i], (game_Worth){(int32_t)i, 0}));
    }
    for (size_t frame = 0; frame < sizeof moved_by_frame / sizeof *moved_by_frame; frame++) {
        for (size_t i = 0; i < COUNT; i++) {
            weft_entity next = all[(i + 1) % COUNT];
            weft_entity stale = {next.index, next.generation + 1};
            game_Aim_set(world, all[i], (game_Aim){0, next, {0, {stale, {next.index, UINT32_MAX}}}});
            if (i < moved_by_frame[frame]) {
                game_Visits_remove(world, all[i]);
            }
        }
        assert_ok(weft_world_trim(world)); /* which moves the columns and the slots, and renumbers the tables */
        assert_ok(weft_update(world, 0));
        for (size_t i = 0; i < COUNT; i++) {
            game_Aim aim = {0};
            if (!game_Aim_get(world, all[i], &aim) || aim.seen != (int64_t)((i + 1) % COUNT)) {
                ck_abort_msg("in frame %zu, watcher %zu saw %lld", frame, i, (long long)aim.seen);
            }
        }
    }
    weft_world_destroy(world);
}
