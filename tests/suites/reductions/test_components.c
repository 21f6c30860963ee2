#include "fixture.h"

enum { COUNT = 6000 };

TEST_LOOP(contributions_fold_in_row_order_and_then_call_order, 0, THREAD_COUNTS) {
    static game_Wound expected[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        expected[i] = game_Wound_default();
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        game_Source source = source_of(i, COUNT);
        game_Wound *wound = &expected[source.who.index - 1];
        wound->taken += source.amount;
        wound->taken += 0.1F;
        wound->hits = (uint8_t)(wound->hits + 7);
        wound->parts[source.slot % 3]--;
        wound->least = (int64_t)source.slot - 100 < wound->least ? (int64_t)source.slot - 100 : wound->least;
    }
    weft_world *world = world_of(thread_counts[_i], COUNT);
    run(world, &game_strike_system);
    size_t wrong = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        game_Wound wound = wound_of(world, unit(i));
        wrong += wound.taken != expected[i].taken || wound.hits != expected[i].hits ||
                 wound.least != expected[i].least || memcmp(wound.parts, expected[i].parts, sizeof wound.parts) != 0;
    }
    ck_assert_uint_eq(wrong, 0);
    weft_world_destroy(world);
}

TEST_LOOP(system_reads_old_values_and_its_row_writes_come_first, 0, THREAD_COUNTS) {
    static float expected[COUNT];
    memset(expected, 0, sizeof expected);
    for (uint32_t i = 0; i < COUNT; i++) {
        expected[source_of(i, COUNT).who.index - 1]++;
    }
    weft_world *world = world_of(thread_counts[_i], COUNT);
    run(world, &game_brawl_system);
    size_t wrong = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        wrong += wound_of(world, unit(i)).seen != 0 || wound_of(world, unit(i)).taken != 100 + expected[i];
    }
    ck_assert_uint_eq(wrong, 0);
    weft_world_destroy(world);
}

static void aim_all(weft_world *world, uint32_t count, game_Source source) {
    for (uint32_t i = 0; i < count; i++) {
        game_Source_set(world, unit(i), source);
    }
}

TEST_LOOP(entity_that_is_dead_or_lacks_the_component_takes_nothing, 0, 2) {
    weft_world *world = world_of(thread_counts[_i], 1200);
    weft_entity dead = game_Unit_spawn(world, NULL);
    assert_ok(weft_entity_destroy(world, dead));
    weft_entity heir = game_Unit_spawn(world, NULL);
    ck_assert_uint_eq(heir.index, dead.index);
    const weft_entity targets[] = {dead, weft_entity_create(world), weft_entity_null(), {4000000, 1}};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        aim_all(world, 1200, (game_Source){.amount = 1, .who = targets[i]});
        run(world, &game_strike_system);
    }
    size_t touched = 0;
    WEFT_EACH(game_sources, row, world) {
        touched += wound_of(world, row.entity).taken != 0;
    }
    ck_assert_uint_eq(touched, 0);
    ck_assert(!game_Wound_has(world, targets[1]));
    weft_world_destroy(world);
}

TEST_LOOP(list_takes_contributions_which_its_index_sees_and_its_copies_do_not, 0, 2) {
    weft_world *world = world_of(thread_counts[_i], 1200);
    aim_all(world, 1200, (game_Source){.who = unit(5), .slot = 40});
    assert_ok(game_Scars_set(world, unit(5), game_Scars_default()));
    weft_snapshot *before = weft_snapshot_create(world);
    weft_entity_span found;
    assert_ok(game_by_depth_find(world, 40, &found));
    ck_assert_uint_eq(found.count, 0);
    run(world, &game_strike_system);
    assert_ok(game_by_depth_find(world, 40, &found));
    ck_assert_uint_eq(found.count, 1);
    game_Scars scars;
    ck_assert(game_Scars_get(world, unit(5), &scars));
    ck_assert_uint_eq(scars.depths.items[0], 1);
    ck_assert_uint_eq(scars.depths.items[1], 40);
    ck_assert(game_Scars_get(weft_snapshot_view(before), unit(5), &scars));
    ck_assert_uint_eq(scars.depths.items[1], 2);
    ck_assert_uint_eq(game_Scars_default().depths.items[1], 2);
    weft_snapshot_destroy(before);
    weft_world_destroy(world);
}

TEST_LOOP(index_past_the_end_is_a_named_mistake, 0, 2) {
    mistake_log log = {0};
    weft_world *world =
        populate((weft_config){.threads = thread_counts[_i], .on_mistake = record_mistake, .user = &log}, 1200);
    assert_ok(game_Source_set(world, unit(1100), (game_Source){.who = unit(1), .slot = 200}));
    run(world, &game_strike_system);
    assert_mistake(&log, "the system 'strike' reduces into Wound.parts at index 3, but the length is 3");
    ck_assert_uint_eq(wound_of(world, unit(1)).hits, 7);
    ck_assert(wound_of(world, unit(1)).seen == 0);
    weft_world_destroy(world);
}

TEST_LOOP(changed_sees_the_entities_whose_value_a_reduction_changed, 0, THREAD_COUNTS) {
    weft_world *world = world_of(thread_counts[_i], COUNT);
    static bool hit[COUNT];
    uint32_t expected = 0;
    memset(hit, 0, sizeof hit);
    for (uint32_t i = 0; i < COUNT; i++) {
        game_Source source = source_of(i, COUNT);
        expected += source.amount > 0 && !hit[source.who.index - 1];
        hit[source.who.index - 1] |= source.amount > 0;
    }
    run(world, &game_watch_system);
    game_Seen_resource(world)->changed = 0;
    run(world, &game_nudge_system);
    run(world, &game_watch_system);
    ck_assert_uint_eq(game_Seen_read(world)->changed, expected);
    run(world, &game_watch_system);
    ck_assert_uint_eq(game_Seen_read(world)->changed, expected);
    weft_world_destroy(world);
}

TEST_LOOP(computed_param_contributes_before_the_rows_from_the_first_run, 0, THREAD_COUNTS) {
    weft_world *world = world_of(thread_counts[_i], COUNT);
    assert_ok(game_Bonus_insert(world, game_Bonus_default()));
    run(world, &game_follow_up_system);
    ck_assert(wound_of(world, unit(0)).taken == 1 << 24);
    ck_assert(game_Total_read(world)->value == 1 << 24);
    ck_assert_uint_eq(game_Bonus_read(world)->many[5], 1);
    weft_world_destroy(world);
}
