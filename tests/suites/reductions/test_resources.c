#include "fixture.h"

#include <math.h>

/* What the rule gives for units in one table: a partial for each 128 rows, of those that are not left out. */
static float sum_by_partials(float total, uint32_t count, uint32_t every_nth_left_out) {
    for (uint32_t first = 0; first < count; first += 128) {
        float partial = 0;
        for (uint32_t i = first; i < count && i < first + 128; i++) {
            partial += every_nth_left_out != 0 && i % every_nth_left_out == 0 ? 0 : amount_of(i);
        }
        total += partial;
    }
    return total;
}

static void check_total(weft_world *world, float expected) {
    const weft_system *systems[] = {&game_add_tiled_system, &game_add_whole_system};
    assert_ok(weft_system_enable(world, &game_idle_system, true));
    for (size_t i = 0; i < 2; i++) {
        game_Total_resource(world)->value = 1;
        run(world, systems[i]);
        assert_same_bits(game_Total_read(world)->value, expected);
    }
    weft_world_destroy(world);
}

/* The storage of the source makes no difference to the fold, so one variant takes the time for a million. */
#ifdef VARIANT_TABLE
enum { MANY = 1000000 };
#else
enum { MANY = 40000 };
#endif

TEST_LOOP(sum_of_many_floats_has_the_same_bits_on_any_threads_tiled_or_not, 0, THREAD_COUNTS) {
    float in_row_order = 1;
    for (uint32_t i = 0; i < MANY; i++) {
        in_row_order += amount_of(i);
    }
    float expected = sum_by_partials(1, MANY, 0);
    ck_assert(expected != in_row_order);
    check_total(world_of(thread_counts[_i], MANY), expected);
}

TEST_LOOP(rows_that_a_filter_skips_still_count_towards_a_partial, 0, THREAD_COUNTS) {
    weft_world *world = world_of(thread_counts[_i], 3000);
    for (uint32_t i = 0; i < 3000; i += 97) {
        assert_ok(game_Quiet_set(world, unit(i)));
    }
    check_total(world, sum_by_partials(1, 3000, 97));
}

TEST_LOOP(each_table_starts_its_own_partials, 0, 2) {
    weft_world *world = world_of(thread_counts[_i], 1000);
    for (uint32_t i = 0; i < 1000; i += 3) {
        assert_ok(game_Glow_set(world, unit(i), game_Glow_default()));
    }
    float expected = 1;
    float partial = 0;
    size_t rows = 0;
    bool glows = true;
    WEFT_EACH(game_sources, row, world) {
        bool new_table = game_Glow_has(world, row.entity) != glows;
        if (new_table || rows == 128) {
            expected += partial;
            partial = 0;
            rows = 0;
        }
        glows = glows != new_table;
        partial += FIELD(row.source, amount);
        rows++;
    }
    check_total(world, expected + partial);
}

typedef struct float_sums {
    double wide;
    float bins[2][4];
    float grid[200];
    float masses[CELLS];
} float_sums;

static void add_partial(float_sums *total, uint32_t first, uint32_t count) {
    float_sums partial = {0};
    for (uint32_t i = first; i < count && i < first + 128; i++) {
        game_Source source = source_of(i, count);
        partial.wide += (double)source.amount / 3;
        partial.bins[source.slot % 2][source.slot % 4] += source.amount;
        partial.grid[source.slot] += source.amount;
        partial.masses[source.slot / 2] += source.amount;
    }
    total->wide += partial.wide;
    for (size_t i = 0; i < 8; i++) {
        total->bins[i / 4][i % 4] += partial.bins[i / 4][i % 4];
    }
    for (size_t i = 0; i < 200; i++) {
        total->grid[i] += partial.grid[i];
    }
    for (size_t i = 0; i < CELLS; i++) {
        total->masses[i] += partial.masses[i];
    }
}

TEST_LOOP(each_item_of_an_array_or_list_has_partials_of_its_own, 0, THREAD_COUNTS) {
    enum { COUNT = 12000 };
    float_sums expected = {0};
    for (uint32_t first = 0; first < COUNT; first += 128) {
        add_partial(&expected, first, COUNT);
    }
    uint32_t claims[CELLS];
    for (uint32_t i = COUNT; i-- != 0;) {
        claims[source_of(i, COUNT).slot / 2] = unit(i).index;
    }
    weft_world *world = world_of(thread_counts[_i], COUNT);
    run(world, &game_count_system);
    const game_Census *census = game_Census_read(world);
    assert_same_bits(census->wide, expected.wide);
    assert_same_bits(census->bins, expected.bins);
    assert_same_bits(census->grid, expected.grid);
    for (size_t i = 0; i < CELLS; i++) {
        assert_same_bits(census->cells.items[i].mass, expected.masses[i]);
        ck_assert_uint_eq(census->cells.items[i].claim, claims[i]);
    }
    weft_world_destroy(world);
}

TEST_LOOP(integers_wrap_and_nothing_resets_the_field, 0, 2) {
    weft_world *world = world_of(thread_counts[_i], 1100);
    run(world, &game_count_system);
    ck_assert_int_eq(game_Census_read(world)->count, 1100 - 4 * 256);
    run(world, &game_count_system);
    ck_assert_int_eq(game_Census_read(world)->count, 2200 - 9 * 256);
    weft_world_destroy(world);
}

/* The field starts as the first value, and two rows of different jobs give the next two. All other rows give NaN. */
TEST_LOOP(min_and_max_ignore_nan_and_put_negative_zero_lower, 0, 2) {
    const float cases[][5] = {
        /* start, first, last, min, max */
        {NAN, 3, -2, -2, 3},
        {1, NAN, NAN, 1, 1},
        {0.0F, -0.0F, 0.0F, -0.0F, 0.0F},
        {-0.0F, 0.0F, -0.0F, -0.0F, 0.0F},
        {NAN, 0.0F, -0.0F, -0.0F, 0.0F},
        {NAN, INFINITY, INFINITY, INFINITY, INFINITY},
        {5, -INFINITY, 7, -INFINITY, 7},
    };
    weft_world *world = world_of(thread_counts[_i], 1100);
    for (uint32_t i = 0; i < 1100; i++) {
        game_Source_set(world, unit(i), (game_Source){.amount = NAN});
    }
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        game_Census *census = game_Census_resource(world);
        census->low = cases[i][0];
        census->high = (double)cases[i][0];
        game_Source_set(world, unit(3), (game_Source){.amount = cases[i][1]});
        game_Source_set(world, unit(1090), (game_Source){.amount = cases[i][2]});
        run(world, &game_count_system);
        double high = (double)cases[i][4];
        assert_same_bits(game_Census_read(world)->low, cases[i][3]);
        assert_same_bits(game_Census_read(world)->high, high);
    }
    weft_world_destroy(world);
}

TEST_LOOP(absent_resource_takes_nothing_and_keeps_nothing_for_later, 0, 2) {
    weft_world *world = world_of(thread_counts[_i], 2000);
    run(world, &game_count_system);
    ck_assert_ptr_null(game_Bonus_read(world));
    assert_ok(game_Bonus_insert(world, (game_Bonus){.points = 1}));
    run(world, &game_count_system);
    uint32_t many = 0;
    for (size_t i = 0; i < 100; i++) {
        many += game_Bonus_read(world)->many[i];
    }
    ck_assert_uint_eq(game_Bonus_read(world)->points, 4001);
    ck_assert_uint_eq(many, 2000);
    weft_world_destroy(world);
}

TEST_LOOP(index_past_the_end_is_a_named_mistake, 0, 2) {
    mistake_log log = {0};
    weft_world *world =
        populate((weft_config){.threads = thread_counts[_i], .on_mistake = record_mistake, .user = &log}, 2000);
    assert_ok(game_Source_set(world, unit(1500), (game_Source){.slot = 200}));
    run(world, &game_count_system);
    ck_assert_uint_eq(log.count, 3);
    assert_mistake(&log, "the system 'count' reduces into Census.grid at index 200, but the length is 200");

    assert_ok(game_Source_set(world, unit(1500), (game_Source){0}));
    assert_ok(game_Cell_list_resize(weft_world_heap(world), &game_Census_resource(world)->cells, CELLS - 1));
    run(world, &game_count_system);
    assert_mistake(&log, "Census.cells.mass at index 99, but the length is 99");
    weft_world_destroy(world);
}

TEST(system_without_each_reads_the_old_value) {
    weft_world *world = world_of(1, 10);
    run(world, &game_watch_system);
    ck_assert_uint_eq(game_Seen_read(world)->changed, 10);
    ck_assert(game_Seen_read(world)->before == 0);
    weft_world_destroy(world);
}
