/* Regions reach what one plain world does. */
#include "fixture.h"
#include "support/allocator.h"

#include <float.h>
#include <math.h>

static const uint32_t grids[][3] = {{1, 1, 1}, {2, 1, 1}, {2, 2, 2}, {3, 1, 2}, {1, 8, 1}, {5, 3, 4}};
enum { GRIDS = sizeof grids / sizeof *grids };

static size_t count_entities(const weft_regions *regions) {
    size_t count = 0;
    for (size_t i = 0; i < weft_regions_count(regions); i++) {
        count += weft_entity_count(weft_regions_at(regions, i)->world);
    }
    return count;
}

static weft_entity spawn_at(weft_world *world, uint32_t id, game_Place place) {
    game_Agent agent = game_Agent_default();
    agent.place = place;
    agent.who.id = id;
    return game_Agent_spawn(world, &agent);
}

static weft_regions *create_still(weft_regions_config config) {
    weft_regions *regions = create(config);
    model_set_rules(regions, (game_Rules){.side = SIDE, .period = config.periodic[0] ? SIDE : 0, .radius = 4});
    return regions;
}

TEST_LOOP(any_grid_reaches_the_state_of_a_plain_world, 0, 2 * GRIDS) {
    bool periodic = _i % 2;
    const uint32_t *grid = grids[_i / 2];
    weft_world *plain = game_world_create(&(weft_config){.threads = 1});
    weft_regions *regions = create(model_config(grid[0], grid[1], grid[2], periodic));
    *game_Rules_resource(plain) = model_rules(periodic);
    model_populate(regions, periodic, 300, _i % 3 == 0);
    for (uint32_t id = 0; id < 300; id++) {
        model_spawn(plain, id);
    }
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 4; i++) {
            assert_ok(weft_step(plain));
        }
        step(regions, 4);
        ck_assert_uint_eq(count_entities(regions), weft_entity_count(plain));
        ck_assert_uint_eq(model_regions_checksum(regions), model_checksum(plain, true));
    }
    ck_assert(game_Life_read(plain)->added > 300 && game_Life_read(plain)->removed > 0);
    for (size_t i = 0; i < weft_regions_count(regions); i++) {
        const weft_world *world = weft_regions_at(regions, i)->world;
        ck_assert_pstr_eq(weft_world_verify(world), NULL);
        ck_assert_float_eq_tol(game_Totals_read(world)->rough, game_Totals_read(plain)->rough, 0.01F);
    }
    weft_regions_stats stats = weft_regions_get_stats(regions);
    ck_assert((stats.ghosts > 0 && stats.migrations > 0) == (_i >= 2));
    weft_regions_destroy(regions);
    weft_world_destroy(plain);
}

TEST(threads_leave_the_hash_alone) {
    weft_regions_config config = model_config(3, 2, 2, true);
    weft_regions *serial = create_populated(config, 300);
    config.world = (weft_config){.threads = 3, .min_handoff_ns = 1};
    weft_regions *threaded = create_populated(config, 300);
    uint64_t before = weft_regions_hash(serial);
    step(serial, 5);
    step(threaded, 5);
    ck_assert_uint_ne(weft_regions_hash(serial), before);
    ck_assert_uint_eq(weft_regions_hash(serial), weft_regions_hash(threaded));
    weft_regions_destroy(serial);
    weft_regions_destroy(threaded);
}

TEST_LOOP(entity_on_a_corner_or_far_away_exists_once_in_the_region_of_its_place, 0, 2) {
    bool periodic = _i;
    const game_Place places[] = {
        {0, 0, 0}, {8, 16, 8}, {LOWER, LOWER, LOWER}, {24, 24, 24}, {-0x1p-60, 8, 0}, {1e300, -FLT_MAX, INT16_MIN},
    };
    const uint32_t cells[][2][3] = {
        {{1, 1, 1}, {1, 1, 1}}, {{2, 3, 2}, {2, 3, 2}}, {{0, 0, 0}, {0, 0, 0}},
        {{3, 3, 3}, {0, 0, 0}}, {{0, 2, 1}, {0, 2, 1}}, {{3, 0, 0}, {1, 1, 1}},
    };
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        weft_regions *regions = create_still(model_config(4, 4, 4, periodic));
        spawn_at(weft_regions_at(regions, 0)->world, 1, places[i]);
        step(regions, 2);
        const weft_region *home = weft_regions_find(regions, places[i].x, places[i].y, places[i].z);
        ck_assert_mem_eq(home->cell, cells[i][periodic], sizeof home->cell);
        ck_assert_uint_eq(game_Agent_count(home->world), 1);
        ck_assert_uint_eq(count_entities(regions), 1);
        ck_assert_uint_eq(game_Totals_read(home->world)->agents, 2);
        weft_regions_destroy(regions);
    }
}

TEST(entity_without_a_finite_place_stays_where_it_is) {
    weft_regions *regions = create_still(model_config(2, 2, 1, true));
    weft_world *world = weft_regions_at(regions, 3)->world;
    weft_entity lost = spawn_at(world, 1, (game_Place){NAN, 0, 0});
    weft_entity gone = spawn_at(world, 2, (game_Place){0, INFINITY, 0});
    weft_entity placeless = weft_entity_create(world);
    step(regions, 1);
    ck_assert(weft_entity_alive(world, lost) && weft_entity_alive(world, gone) && weft_entity_alive(world, placeless));
    ck_assert_ptr_null(weft_regions_find(regions, NAN, 0, 0));
    weft_regions_destroy(regions);
}

TEST(child_stays_with_its_parent_and_is_seen_at_its_own_place) {
    weft_regions_config config = model_config(2, 1, 1, false);
    config.reach = 7;
    weft_regions *regions = create_still(config);
    weft_world *first = weft_regions_at(regions, 0)->world;
    weft_world *second = weft_regions_at(regions, 1)->world;
    weft_entity child = spawn_at(first, 2, (game_Place){11, 0, 0});
    assert_ok(weft_entity_set_parent(first, child, spawn_at(first, 1, (game_Place){-7, 0, 0})));
    spawn_at(second, 3, (game_Place){14, 0, 0});
    step(regions, 1);
    game_Vigour vigour;
    ck_assert(game_Vigour_get(first, child, &vigour));
    ck_assert_float_eq(vigour.warmth, 1.5F);
    weft_regions_destroy(regions);
}

TEST(transient_handle_is_null_after_a_move) {
    weft_regions *regions = create_still(model_config(2, 1, 1, false));
    weft_world *first = weft_regions_at(regions, 0)->world;
    weft_world *second = weft_regions_at(regions, 1)->world;
    weft_entity agent = spawn_at(first, 1, (game_Place){20, 0, 0});
    assert_ok(game_Seen_set(first, agent, (game_Seen){7, agent}));
    step(regions, 1);
    const game_Seen *seen = game_Seen_pointer(second, weft_entity_first(second));
    ck_assert(seen->digest == 7 && weft_entity_is_null(seen->last));
    weft_regions_destroy(regions);
}

TEST(nearest_without_a_limit_is_found_among_the_ghosts) {
    weft_regions *regions = create(model_config(2, 1, 1, false));
    model_set_rules(regions, (game_Rules){.prank = GAME_PRANK_NEAREST_ONE});
    weft_world *first = weft_regions_at(regions, 0)->world;
    weft_entity agent = spawn_at(first, 1, (game_Place){7, 0, 0});
    spawn_at(first, 2, (game_Place){10, 0, 0});
    step(regions, 1);
    ck_assert_uint_eq(game_Seen_pointer(first, agent)->digest, 9);
    weft_regions_destroy(regions);
}

TEST(every_refusal_of_memory_is_reported_and_leaks_nothing) {
    test_heap heap = {0};
    weft_regions_config config = model_config(2, 1, 1, true);
    config.world.allocator = test_allocator(&heap);
    weft_regions *regions = NULL;
    for (size_t nth = 1; !regions; nth++) {
        char error[256];
        assert_no_leaks(&heap);
        test_heap_fail_from(&heap, nth);
        regions = weft_regions_create(&game_schema, &config, error, sizeof error);
        ck_assert_msg(regions || strstr(error, "no memory"), "%s", error);
    }
    weft_regions_destroy(regions);
    for (size_t nth = 1, refusals = 1; refusals != 0; nth++) {
        test_heap_recover(&heap);
        regions = create_populated(config, 15);
        test_heap_fail_at(&heap, nth);
        heap.refusals = 0;
        weft_status status = weft_regions_step(regions);
        refusals = heap.refusals;
        ck_assert_int_eq(status, refusals != 0 ? WEFT_NO_MEMORY : WEFT_OK);
        ck_assert(refusals == 0 || strstr(weft_regions_error(regions), "rank 0: no memory"));
        weft_regions_destroy(regions);
        assert_no_leaks(&heap);
    }
}

/* ---- Mistakes ---- */

static mistake_log mistakes;

/* Two agents face each other across the border at x = 8. */
static weft_regions *create_pair(game_Rules rules) {
    weft_regions_config config = model_config(4, 1, 1, false);
    config.world.on_mistake = record_mistake;
    config.world.user = &mistakes;
    mistakes.count = 0;
    weft_regions *regions = create(config);
    model_set_rules(regions, rules);
    spawn_at(weft_regions_at(regions, 1)->world, 1, (game_Place){7, 0, 0});
    spawn_at(weft_regions_at(regions, 2)->world, 2, (game_Place){9, 0, 0});
    return regions;
}

static void assert_step_is_mistake(weft_regions *regions, const char *words) {
    ck_assert_int_eq(weft_regions_step(regions), WEFT_MISTAKE);
    assert_mistake(&mistakes, words);
    for (int again = 0; again < 2; again++) {
        assert_contains(weft_regions_error(regions), words);
        ck_assert_int_eq(weft_regions_step(regions), WEFT_MISTAKE);
    }
    assert_no_mistake(&mistakes);
    weft_regions_destroy(regions);
}

static const struct {
    game_Rules rules;
    const char *words;
} broken_rules[] = {
    {{.radius = 5.01}, "'nearby' within 5.01 of x = 7, y = 0 passes the ghosts, which reach 4 beyond the region"},
    {{.prank = GAME_PRANK_NEAREST_MANY}, "within inf of x = 7, y = 0 passes the ghosts"},
    {{.radius = 4, .prank = GAME_PRANK_DESTROY_NEIGHBOURS}, "'meet' gave the command 'destroy' a ghost"},
    {{.radius = 4, .prank = GAME_PRANK_JOIN_NEIGHBOURS}, "'meet' gave the command 'reparent' a ghost"},
    {{.prank = GAME_PRANK_SPLIT_TOTALS}, "shared resource 'Totals' differ after the schedule 'closing'"},
    {{.period = SIDE}, "along x the index 'nearby' has the period 32 and the regions have 0"},
};

TEST_LOOP(broken_rule_is_a_named_mistake_that_stops_the_regions, 0, sizeof broken_rules / sizeof *broken_rules) {
    assert_step_is_mistake(create_pair(broken_rules[_i].rules), broken_rules[_i].words);
}

TEST(search_wider_than_the_reach_is_fine_while_it_stays_among_the_ghosts) {
    weft_regions *regions = create_pair((game_Rules){.radius = 5});
    step(regions, 1);
    assert_no_mistake(&mistakes);
    weft_regions_destroy(regions);
}

TEST(shared_resource_that_the_host_sets_in_one_region_is_a_mistake) {
    weft_regions *regions = create_pair((game_Rules){0});
    game_Rules_resource(weft_regions_at(regions, 3)->world)->stride = 1;
    assert_step_is_mistake(regions, "'Rules' differ as a step begins");
}

TEST(child_that_a_distant_region_could_see_is_a_mistake) {
    weft_regions *regions = create_pair((game_Rules){0});
    weft_world *world = weft_regions_at(regions, 0)->world;
    weft_entity parent = spawn_at(world, 3, (game_Place){-4, 0, 0});
    assert_ok(weft_entity_set_parent(world, spawn_at(world, 4, (game_Place){4.5, 0, 0}), parent));
    assert_step_is_mistake(regions, "a child at x = 4.5, y = 0 is too far");
}

TEST(host_may_search_only_inside_a_region) {
    weft_regions *regions = create_pair((game_Rules){0});
    weft_world *world = weft_regions_at(regions, 1)->world;
    weft_neighbour found[2];
    size_t count = 0;
    assert_ok(weft_index_nearest(world, &game_nearby_index, found, 2, 2, (double[]){6, 0, 0}, &count));
    ck_assert_uint_eq(count, 1);
    assert_no_mistake(&mistakes);
    weft_index_nearest(world, &game_nearby_index, found, 2, 3, (double[]){6, 0, 0}, &count);
    assert_mistake(&mistakes, "leaves its region, which has ghosts only during a step");
    step(regions, 1);
    weft_regions_destroy(regions);
}

static const struct {
    weft_regions_config config;
    const char *words;
} bad_configs[] = {
    {{.upper = {32}, .counts = {9}},
     "along x a region would be 3.55556 wide, which is less than the reach of 4: use at most 8"},
    {{.upper = {32}, .counts = {4}, .reach = 9}, "less than the reach of 9: use at most 3"},
    {{.counts = {1, 2}}, "along y the box goes from 0 to 0"},
    {{.periodic = {false, false, true}}, "along z the box goes from 0 to 0"},
    {{.upper = {NAN}}, "along x the box goes from 0 to nan"},
    {{.upper = {-1}}, "along x the box goes from 0 to -1"},
    {{.reach = -1}, "`reach` is -1"},
    {{.upper = {1e12, 1e12, 1e12}, .counts = {65536, 65536, 1}}, "more than 1048576 regions"},
};

TEST_LOOP(bad_configuration_is_refused_with_its_cause, 0, sizeof bad_configs / sizeof *bad_configs) {
    char error[256];
    ck_assert_ptr_null(weft_regions_create(&game_schema, &bad_configs[_i].config, error, sizeof error));
    assert_contains(error, bad_configs[_i].words);
    ck_assert_uint_eq(weft_regions_rank(NULL), 0);
}
