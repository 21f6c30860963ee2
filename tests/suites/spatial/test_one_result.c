#include "fixture.h"
#include "support/allocator.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MANY = 9000 }; /* enough for several jobs to build an index */

static weft_world *create(uint32_t threads) {
    return space_world_create(&(weft_config){.threads = threads, .min_handoff_ns = 1});
}

static void add_fish(weft_world *world, size_t count) {
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        space_Fish fish;
        fish.spot.x = (float)(128 * draw(&seed));
        fish.spot.y = (float)(128 * draw(&seed));
        fish.drift.x = (float)(draw(&seed) - 0.5);
        fish.drift.y = (float)(draw(&seed) - 0.5);
        space_Fish_spawn(world, &fish);
    }
}

/* A hash of the order in which a search of everything yields the points. */
static uint64_t order_of_points(weft_world *world) {
    space_solid_index_handle view;
    assert_ok(space_solid_view(world, &view));
    uint64_t order = 0;
    WEFT_EACH_WITHIN(space_solid, hit, view, INFINITY, 0, 0, 0) {
        order = order * 1000003 + hit.entity.index;
    }
    return order;
}

static uint64_t hash_after(weft_world *world, int steps) {
    for (int i = 0; i < steps; i++) {
        assert_ok(weft_step(world));
    }
    return weft_world_hash(world);
}

TEST(order_and_result_are_the_same_at_any_thread_count) {
    const uint32_t threads[] = {1, 2, 3, 32};
    uint64_t results[4];
    for (size_t i = 0; i < 4; i++) {
        weft_world *world = create(threads[i]);
        scatter_points(world, MANY, 0, 40);
        add_point(world, NAN, NAN, 0);
        for (uint32_t index = 1; index < MANY; index += 13) {
            space_Hidden_set(world, (weft_entity){index, 1});
        }
        add_fish(world, MANY);
        ck_assert_uint_gt(threads[i] == 3 ? check_around_points(world, 3) : 1, 0);
        results[i] = order_of_points(world) ^ hash_after(world, 2);
        ck_assert_uint_eq(results[i], results[0]);
        weft_world_destroy(world);
    }
}

/* The index hears nothing of a component that it does not hold, though gaining one moves a row. */
TEST(order_follows_from_the_state_and_not_from_when_it_was_searched) {
    uint64_t orders[2];
    for (int searched = 0; searched < 2; searched++) {
        weft_world *world = create(1);
        scatter_points(world, 100, 0, 1);
        uint64_t before = searched ? order_of_points(world) : 0;
        assert_ok(space_Extra_set(world, (weft_entity){7, 1}, space_Extra_default()));
        orders[searched] = order_of_points(world);
        ck_assert_uint_ne(orders[searched], before);
        weft_world_destroy(world);
    }
    ck_assert_uint_eq(orders[0], orders[1]);
}

TEST(world_goes_on_alike_from_a_snapshot_and_from_a_save) {
    weft_world *world = create(2);
    scatter_points(world, 100, 0, 10);
    add_fish(world, 300);
    hash_after(world, 25);
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_save_buffer saved = {0};
    assert_ok(weft_save_memory(world, &saved));
    uint64_t order = order_of_points(world);
    uint64_t later = hash_after(world, 12); /* the rows are sorted on the way */
    scatter_points(world, 10, 0, 10);
    check_around_points(world, 2);

    weft_world *loaded = create(1);
    assert_ok(weft_load_memory(loaded, saved.bytes, saved.size));
    assert_ok(weft_snapshot_restore(snapshot, world));
    for (weft_world *each = world; each; each = each == world ? loaded : NULL) {
        ck_assert_uint_gt(check_around_points(each, 2), 0);
        ck_assert_uint_eq(order_of_points(each), order);
        ck_assert_uint_eq(hash_after(each, 12), later);
    }
    weft_save_buffer_free(&saved);
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(loaded);
    weft_world_destroy(world);
}

TEST(system_reads_the_values_from_before_it_began) {
    weft_world *world = create(1);
    weft_entity first = space_Fish_spawn(world, &(space_Fish){.spot = {127.5F, 0}, .drift = {8, 0}});
    weft_entity second = space_Fish_spawn(world, &(space_Fish){.spot = {127.5F, 0}, .drift = {8, 0}});
    assert_ok(space_Drift_set(world, second, (space_Drift){-8, 0}));
    hash_after(world, 1);
    space_Drift drifts[2];
    ck_assert(space_Drift_get(world, first, &drifts[0]) && space_Drift_get(world, second, &drifts[1]));
    ck_assert_float_eq_tol(drifts[0].x, (8 * 0.9F + 0.8F) * 0.9F - 0.8F, 1e-5F);
    ck_assert_float_eq_tol(drifts[1].x, (-8 * 0.9F + 0.8F) * 0.9F - 0.8F, 1e-5F);
    weft_world_destroy(world);
}

/* The mean distance along y from each fish to the one in the next row. */
static double mean_stride(const weft_world *world) {
    double sum = 0;
    space_Spot last = {0};
    WEFT_EACH(space_fish, row, world) {
        space_Spot spot;
        space_Spot_get(world, row.entity, &spot);
        sum += fabs((double)(spot.y - last.y));
        last = spot;
    }
    return sum / (double)space_fish_count(world);
}

TEST(sort_brings_neighbours_together_and_each_entity_keeps_what_it_has) {
    weft_world *world = create(1);
    add_fish(world, 2000);
    assert_ok(weft_system_enable(world, &space_steer_system, false));
    assert_ok(weft_system_enable(world, &space_swim_system, false));
    static space_Spot spots[2001];
    uint64_t changed = 0;
    for (weft_entity fish = {1, 1}; fish.index <= 2000; fish.index++) {
        space_Spot_get(world, fish, &spots[fish.index]);
        if (fish.index % 3 == 0) {
            char text[16];
            (void)snprintf(text, sizeof text, "%u", (unsigned)fish.index);
            space_Extra_set(world, fish, (space_Extra){weft_string_of(text)});
            changed += fish.index % 50 != 0 ? fish.index : 0;
        }
        weft_entity_set_active(world, fish, fish.index % 50 != 0);
        if (fish.index % 7 == 0) {
            space_Hidden_set(world, fish);
        }
    }
    ck_assert_double_gt(mean_stride(world), 30);
    hash_after(world, 1);
    ck_assert_double_lt(mean_stride(world), 5);
    ck_assert_uint_eq(space_Tally_read(world)->moved, changed);
    size_t wrong = 0;
    for (weft_entity fish = {1, 1}; fish.index <= 2000; fish.index++) {
        space_Spot spot;
        space_Extra extra;
        wrong += !space_Spot_get(world, fish, &spot) || spot.x != spots[fish.index].x || spot.y != spots[fish.index].y;
        wrong += space_Extra_get(world, fish, &extra) && strtoul(extra.text.text, NULL, 10) != fish.index;
        wrong += weft_entity_active(world, fish) != (fish.index % 50 != 0);
        wrong += space_Hidden_has(world, fish) != (fish.index % 7 == 0);
    }
    ck_assert_uint_eq(wrong, 0);
    weft_world_destroy(world);
}

TEST(sort_does_not_depend_on_how_steps_fall_into_frames) {
    double strides[2];
    for (int i = 0; i < 2; i++) {
        weft_world *world = space_world_create(&(weft_config){.threads = 1, .fixed_dt = 1});
        add_fish(world, 200);
        for (int frame = 0; frame < (i == 0 ? 36 : 12); frame++) {
            assert_ok(weft_update(world, i == 0 ? 1.0F : 3.0F));
        }
        strides[i] = mean_stride(world);
        weft_world_destroy(world);
    }
    ck_assert_double_eq(strides[0], strides[1]);
}

TEST(refused_memory_skips_the_reader_and_loses_nothing) {
    size_t skipped = 0;
    uint64_t pairs = 0;
    for (size_t nth = 0, refusals = 1; nth == 1 || refusals != 0; nth++) {
        test_heap heap = {0};
        weft_world *world =
            space_world_create(&(weft_config){.threads = 1, .fixed_dt = 1, .allocator = test_allocator(&heap)});
        scatter_points(world, 40, 0, 8);
        add_fish(world, 40);
        assert_ok(weft_start(world));
        if (nth != 0) {
            test_heap_fail_at(&heap, nth);
        }
        weft_status status = weft_update(world, 1);
        refusals = heap.refusals;
        test_heap_recover(&heap);
        ck_assert_int_eq(status, refusals != 0 ? WEFT_NO_MEMORY : WEFT_OK);
        uint64_t counted = space_Tally_read(world)->pairs;
        pairs = nth == 0 ? counted : pairs;
        skipped += counted == 0;
        assert_ok(weft_update(world, 1));
        ck_assert(pairs > 40 && (counted == 0 || counted == pairs));
        ck_assert_uint_eq(space_Tally_read(world)->pairs, counted + pairs);
        ck_assert_uint_eq(space_fish_count(world), 40);
        weft_world_destroy(world);
        assert_no_leaks(&heap);
    }
    ck_assert_uint_gt(skipped, 0);
}

TEST(view_that_is_refused_memory_finds_nothing) {
    test_heap heap = {0};
    weft_world *world = space_world_create(&(weft_config){.allocator = test_allocator(&heap)});
    scatter_points(world, 40, 0, 8);
    space_flat_index_handle view;
    test_heap_fail_from(&heap, 1);
    ck_assert_int_eq(space_flat_view(world, &view), WEFT_NO_MEMORY);
    weft_neighbour nearest;
    size_t found = space_flat_nearest(view, &nearest, 1, 100, 0, 0);
    WEFT_EACH_WITHIN(space_flat, hit, view, 100, 0, 0) {
        found++;
    }
    ck_assert_uint_eq(found, 0);
    test_heap_recover(&heap);
    ck_assert_uint_eq(check_search(world, 100, 0, 0, 0), 4 * 40);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

TEST(index_that_nothing_wrote_is_not_built_again) {
    weft_world *world = create(1);
    scatter_points(world, 50, 0, 1);
    add_fish(world, 50);
    weft_entity others[50];
    for (size_t i = 0; i < 50; i++) {
        others[i] = weft_entity_create(world);
        assert_ok(space_Extra_set(world, others[i], space_Extra_default()));
    }
    space_flat_index_handle view;
    assert_ok(space_flat_view(world, &view));
    size_t seen = 0;
    WEFT_EACH_WITHIN(space_flat, hit, view, 2, 0, 0) {
        assert_ok(weft_entity_destroy(world, others[seen]));
        assert_ok(space_flat_view(world, &view)); /* a build would end the search with a mistake */
        seen++;
    }
    ck_assert_uint_eq(seen, 50);
    weft_world_destroy(world);
}
