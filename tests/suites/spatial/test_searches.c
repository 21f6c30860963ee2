#include "fixture.h"
#include "support/mistakes.h"

#include <float.h>
#include <math.h>

static weft_world *world;
static mistake_log mistakes;

static void set_up(void) {
    world = space_world_create(&(weft_config){.threads = 1, .on_mistake = record_mistake, .user = &mistakes});
}

static void tear_down(void) {
    assert_no_mistake(&mistakes);
    weft_world_destroy(world);
}

FIXTURE(set_up, tear_down)

static const space_Box BOXES[] = {{0, 0, 0}, {20, 20, 20}, {20.3F, 0, 7}, {3, 1.5, 1}, {1e6F, 1e6, 60000}};
enum { BOX_COUNT = sizeof BOXES / sizeof *BOXES };

TEST_LOOP(search_finds_what_all_pairs_does, 0, BOX_COUNT) {
    *space_Box_resource(world) = BOXES[_i];
    ck_assert_uint_eq(check_search(world, 5, 0, 0, 0), 0);
    scatter_points(world, 300, 0, 20);
    const double radii[] = {0, 0.7, 2, 9.9, 10, 17, 1e20, INFINITY};
    for (size_t i = 0; i < sizeof radii / sizeof *radii; i++) {
        ck_assert_uint_gt(check_around_points(world, radii[i]), 0);
        check_search(world, radii[i], -0.5, 20.25, 1000);
    }
}

TEST_LOOP(points_outside_the_period_wrap_into_it, 0, BOX_COUNT) {
    *space_Box_resource(world) = BOXES[_i];
    scatter_points(world, 200, -10, 10);
    ck_assert_uint_gt(check_around_points(world, 3), 0);
    scatter_points(world, 200, -90, 90);
    ck_assert_uint_gt(check_around_points(world, 3), 0);
}

TEST_LOOP(strays_are_found_and_nan_is_near_nothing, 0, BOX_COUNT) {
    *space_Box_resource(world) = BOXES[_i];
    const double strays[] = {1e30, -1e30, FLT_MAX, -FLT_MAX, NAN, INFINITY, -INFINITY, 1e-42};
    for (size_t crowd = 0; crowd <= 200; crowd += 200) {
        scatter_points(world, crowd, 0, 20);
        for (size_t i = 0; i < sizeof strays / sizeof *strays; i++) {
            add_point(world, strays[i], strays[i], 1);
            add_point(world, 1, 1, strays[i]);
            size_t found = check_search(world, 2, strays[i], strays[i], 1);
            ck_assert(isfinite(strays[i]) ? found > 0 : found == 0);
        }
        check_around_points(world, 2);
        check_search(world, INFINITY, 0, 0, 0);
    }
    ck_assert_uint_eq(check_search(world, NAN, 1, 1, 1) + check_search(world, -1, 1, 1, 1), 0);
}

TEST_LOOP(points_in_one_spot_come_once_and_tie_by_handle, 0, BOX_COUNT) {
    *space_Box_resource(world) = BOXES[_i];
    for (int i = 0; i < 150; i++) {
        add_point(world, 1, 1, 0);
    }
    assert_ok(weft_entity_destroy(world, (weft_entity){1, 1})); /* the rows are no longer in the handles' order */
    ck_assert_uint_eq(check_search(world, 0, 1, 1, 0), 4 * 149);
}

TEST_LOOP(point_on_the_edge_of_the_radius_or_of_the_period_counts, 0, 2) {
    *space_Box_resource(world) = BOXES[_i];
    for (int i = 0; i < 21 * 21; i++) {
        add_point(world, i % 21, (int)(i / 21), i % 2 * 20);
    }
    for (int x = 0; x <= 20; x += 2) {
        ck_assert_uint_gt(check_search(world, 2, x, 20 - x, 0), check_search(world, 1.999, x, 20 - x, 0));
        ck_assert_uint_gt(check_search(world, 5, x, x, 20), check_search(world, 4.999, x, x, 20));
    }
    ck_assert_uint_gt(check_search(world, 10, 0, 0, 0), 0);
}

TEST_LOOP(sparse_points_and_distant_clusters_are_found, 0, BOX_COUNT) {
    *space_Box_resource(world) = BOXES[_i];
    scatter_points(world, 100, -30000, 30000);
    check_around_points(world, 9000);
    scatter_points(world, 150, 5, 15);
    scatter_points(world, 150, 29000, 29010);
    ck_assert_uint_gt(check_around_points(world, 2), 0);
    check_around_points(world, 70);
}

/* The batches of a search stand for its cost. */
static size_t batches_per_search(double from, double to) {
    space_flat_index_handle view;
    assert_ok(space_flat_view(world, &view));
    size_t batches = 0;
    for (int i = 0; i < 100; i++) {
        float x = (float)(from + (to - from) * i / 100);
        WEFT_EACH_BATCH_WITHIN(space_flat, batch, view, 2, x, x) {
            batches++;
        }
    }
    return batches / 100;
}

TEST(strays_and_distant_clusters_do_not_slow_the_rest) {
    scatter_points(world, 4000, 0, 100);
    ck_assert_uint_le(batches_per_search(0, 100), 4);
    add_point(world, 1e30, -1e30, 0);
    add_point(world, NAN, 0, 0);
    ck_assert_uint_le(batches_per_search(0, 100), 4);
    scatter_points(world, 4000, 1e6, 1e6 + 100);
    for (int i = 0; i < 1000; i++) {
        add_point(world, -1e30, -1e30, 0);
    }
    ck_assert_uint_le(batches_per_search(0, 100), 6);
    ck_assert_uint_le(batches_per_search(1e6, 1e6 + 100), 6);
}

TEST(points_along_a_diagonal_do_not_share_cells) {
    for (int i = 0; i < 4000; i++) {
        add_point(world, i * 2, i * 2, 0);
    }
    ck_assert_uint_le(batches_per_search(0, 8000), 6);
}

TEST(search_follows_every_change_to_the_world) {
    scatter_points(world, 100, 0, 10);
    weft_entity changed = add_point(world, 0, 0, 0);
    size_t all = check_search(world, 100, 0, 0, 0);
    assert_ok(space_Place_set(world, changed, (space_Place){.at = {500, 0, 0}}));
    ck_assert_uint_eq(check_search(world, 100, 0, 0, 0), all - 2);
    *space_Box_resource(world) = (space_Box){.x = 499};
    ck_assert_uint_eq(check_search(world, 100, 0, 0, 0), all);
    assert_ok(space_Load_set(world, changed, (space_Load){.number = 77}));
    ck_assert_uint_eq(check_search(world, 100, 0, 0, 0), all);
    assert_ok(space_Hidden_set(world, (weft_entity){1, 1}));
    assert_ok(weft_entity_set_active(world, (weft_entity){2, 1}, false));
    assert_ok(space_Place_enable(world, (weft_entity){3, 1}, false));
    assert_ok(space_Load_remove(world, (weft_entity){4, 1}));
    assert_ok(weft_entity_destroy(world, (weft_entity){5, 1}));
    ck_assert_uint_eq(check_search(world, 100, 0, 0, 0), all - 20);
    assert_ok(weft_world_trim(world));
    ck_assert_uint_eq(check_search(world, 100, 0, 0, 0), all - 20);
    assert_ok(weft_world_clear(world));
    ck_assert_uint_eq(check_search(world, 100, 0, 0, 0), 0);
}

TEST(period_that_is_not_positive_and_finite_is_none) {
    scatter_points(world, 50, -10, 10);
    *space_Box_resource(world) = (space_Box){.x = -5, .y = NAN};
    ck_assert_uint_gt(check_around_points(world, 4), 0);
}

TEST(break_ends_a_search_and_searches_nest) {
    scatter_points(world, 200, 0, 1);
    space_flat_index_handle view;
    assert_ok(space_flat_view(world, &view));
    size_t pairs = 0;
    WEFT_EACH_WITHIN(space_flat, first, view, 2, 0, 0) {
        WEFT_EACH_WITHIN(space_flat, second, view, 2, first.place->at.x, first.place->at.y) {
            if (++pairs % 100 == 0) {
                break;
            }
        }
    }
    ck_assert_uint_eq(pairs, 200 * 100);
}

TEST(rebuilding_an_index_under_a_search_is_a_mistake) {
    scatter_points(world, 100, 0, 1);
    space_flat_index_handle view;
    assert_ok(space_flat_view(world, &view));
    size_t seen = 0;
    WEFT_EACH_WITHIN(space_flat, hit, view, 2, 0, 0) {
        seen += weft_entity_destroy(world, hit.entity) == WEFT_OK;
        if (seen == 3) {
            assert_ok(weft_world_trim(world));
        }
    }
    ck_assert_uint_eq(seen, 3);
    assert_mistake(&mistakes, "the index 'flat' was rebuilt under a search");
}

TEST(index_of_the_other_kind_is_a_mistake) {
    weft_entity_span span;
    ck_assert_int_eq(weft_index_find(world, &space_flat_index, NULL, &span), WEFT_MISTAKE);
    assert_mistake(&mistakes, "'flat' is by place");
    size_t count = 1;
    ck_assert_int_eq(weft_index_nearest(world, &space_numbered_index, NULL, 0, 1, NULL, &count), WEFT_MISTAKE);
    assert_mistake(&mistakes, "'numbered' is by value");
    ck_assert_uint_eq(count, 0);
}
