/* Late spawns, scratch memory and keyed draws, and all of the suite's systems together. */
#include "fixture.h"
#include "weft_math_random.h"

static weft_world *with_all_systems(weft_world *world) {
    const weft_system *systems[] = {
        &game_idle_system,  &game_add_tiled_system, &game_count_system,       &game_strike_system, &game_brawl_system,
        &game_watch_system, &game_early_system,     &game_early_again_system, &game_breed_system,  &game_sort_system};
    for (size_t i = 0; i < sizeof systems / sizeof(const weft_system *); i++) {
        assert_ok(weft_system_enable(world, systems[i], true));
    }
    assert_ok(game_Bonus_insert(world, game_Bonus_default()));
    return world;
}

static uint64_t play(weft_world *world, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(weft_update(world, 0));
    }
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    return weft_world_hash(world);
}

static uint64_t play_out(weft_world *world, int frames) {
    uint64_t hash = play(world, frames);
    weft_world_destroy(world);
    return hash;
}

static weft_entity spawn_spark(weft_world *world, game_Glow glow) {
    return game_Spark_spawn(world, &(game_Spark){glow});
}

/* Early spawns take their handles first. Each late one then takes what the host would get at its place in the queue. */
TEST_LOOP(late_spawns_get_the_handles_that_the_host_would_at_their_turn, 0, THREAD_COUNTS) {
    enum { COUNT = 3000 };
    weft_world *by_host = world_of(1, COUNT);
    spawn_spark(by_host, (game_Glow){.id = UINT32_MAX});
    spawn_spark(by_host, (game_Glow){.id = UINT32_MAX});
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t slot = source_of(i, COUNT).slot;
        game_Glow glow = {unit(i).index, weft_string_of("late")};
        if (slot % 5 == 0) {
            weft_entity_destroy(by_host, unit(i));
        }
        if (slot % 3 == 0) {
            spawn_spark(by_host, glow);
        }
        for (int k = 0; k < 2 && slot == 7; k++) {
            game_Bomb_spawn(by_host, &(game_Bomb){.glow = glow});
        }
    }
    weft_world *world = world_of(thread_counts[_i], COUNT);
    assert_ok(weft_system_enable(world, &game_early_system, true));
    assert_ok(weft_system_enable(world, &game_early_again_system, true));
    run(world, &game_breed_system);
    size_t wrong = 0;
    WEFT_EACH(game_glows, row, by_host) {
        game_Glow glow;
        wrong += !game_Glow_get(world, row.entity, &glow) || glow.id != row.glow->id ||
                 strcmp(glow.note.text, row.glow->note.text) != 0;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_gt(game_Bomb_count(world), 0);
    ck_assert_uint_eq(game_Spark_count(world), game_Spark_count(by_host));
    ck_assert_uint_eq(weft_entity_count(world), weft_entity_count(by_host));
    weft_world_destroy(by_host);
    weft_world_destroy(world);
}

TEST_LOOP(scratch_memory_is_fresh_for_each_row_and_does_not_pile_up, 0, 2) {
    test_heap heap = {0};
    weft_world *world = populate((weft_config){.threads = thread_counts[_i], .allocator = test_allocator(&heap)}, 2000);
    size_t before = heap.bytes;
    run(world, &game_sort_system);
    uint64_t draws = 0;
    for (uint32_t i = 0; i < 2000; i++) {
        weft_math_Random generator = weft_random_keyed(9, unit(i).index, 0);
        draws += weft_random_bits(&generator);
    }
    ck_assert_uint_eq(game_Seen_read(world)->draws, draws);
    ck_assert_uint_eq(game_Seen_read(world)->rubbish, 0);
    ck_assert_uint_lt(heap.bytes - before, 200000);
    size_t held = heap.bytes;
    assert_ok(weft_world_trim(world));
    ck_assert_uint_lt(heap.bytes, held - 4096);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

static int compare_draws(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

TEST(neighbouring_seeds_keys_and_steps_share_no_draws) {
    enum { SIDE = 16, DRAWS = 4 * SIDE * SIDE * SIDE };
    static uint64_t draws[DRAWS];
    size_t ones = 0;
    for (size_t i = 0; i < DRAWS / 4; i++) {
        weft_math_Random generator = weft_random_keyed(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE);
        for (size_t k = 0; k < 4; k++) {
            draws[4 * i + k] = weft_random_bits(&generator);
        }
        ones += draws[4 * i] & 1;
    }
    qsort(draws, DRAWS, sizeof *draws, compare_draws);
    size_t repeats = 0;
    for (size_t i = 1; i < DRAWS; i++) {
        repeats += draws[i] == draws[i - 1];
    }
    ck_assert_uint_eq(repeats, 0);
    ck_assert(ones > 1900 && ones < 2200);
}

TEST_LOOP(result_is_the_same_on_any_threads_and_after_a_snapshot_or_a_save, 1, THREAD_COUNTS) {
    uint64_t expected = play_out(with_all_systems(world_of(1, 2500)), 3);
    weft_world *world = with_all_systems(world_of(thread_counts[_i], 2500));
    play(world, 1);
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    ck_assert_uint_eq(play(world, 2), expected);
    assert_ok(weft_snapshot_restore(snapshot, world));
    assert_ok(weft_world_trim(world));
    ck_assert_uint_eq(play(world, 2), expected);

    weft_world *loaded = game_world_create(&(weft_config){.threads = 2, .min_handoff_ns = 1});
    assert_ok(weft_load_memory(loaded, save.bytes, save.size));
    ck_assert_uint_eq(play_out(loaded, 2), expected);
    weft_save_buffer_free(&save);
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(world);
}

TEST(sync_test_passes_and_leaves_the_result_alone) {
    weft_world *world = with_all_systems(world_of(2, 700));
    assert_ok(weft_sync_test_enable(world, true));
    ck_assert_uint_eq(play_out(world, 2), play_out(with_all_systems(world_of(1, 700)), 2));
}

/* A frame either has the right result or says that it lacked memory, and nothing of it reaches the next. */
TEST_LOOP(refused_allocation_is_reported_and_leaves_a_sound_world, 0, 2) {
    uint64_t expected = play_out(with_all_systems(world_of(1, 600)), 1);
    size_t nth = 1;
    for (bool refused = true; refused; nth += 1 + nth / 16) {
        test_heap heap = {0};
        weft_config config = {.threads = thread_counts[_i], .allocator = test_allocator(&heap)};
        weft_world *world = with_all_systems(populate(config, 600));
        weft_snapshot *start = weft_snapshot_create(world);
        test_heap_fail_at(&heap, nth);
        weft_status status = weft_update(world, 0);
        refused = heap.refusals != 0;
        test_heap_recover(&heap);
        ck_assert_int_eq(status, refused ? WEFT_NO_MEMORY : WEFT_OK);
        ck_assert_pstr_eq(weft_world_verify(world), NULL);
        assert_ok(weft_snapshot_restore(start, world));
        weft_snapshot_destroy(start);
        ck_assert_uint_eq(play_out(world, 1), expected);
        assert_no_leaks(&heap);
    }
    ck_assert_uint_gt(nth, 30);
}
