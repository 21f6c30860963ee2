/* Terms and filters, what may change under a loop, what iteration costs, adapters and the read-only view. */
#include "fixture.h"

#include <pthread.h>

FIXTURE(open_world, close_world)

static void spawn_rocks(size_t count, weft_entity *out) {
    for (size_t i = 0; i < count; i++) {
        game_Rock rock = game_Rock_default();
        rock.position.x = (float)i;
        out[i] = game_Rock_spawn(world, &rock);
    }
}

static bool shows_body(const game_foes_row *row) {
#ifdef VARIANT_FIELDS
    return row->body.mass != NULL;
#else
    return row->body != NULL;
#endif
}

TEST(one_entity_goes_through_a_query_with_its_filters_and_optional_terms) {
    game_foes_row row;
    one = game_Bullet_spawn(world, NULL);
    ck_assert(!game_foes_get(world, one, &row) && !game_foes_first(world, &row));
    assert_ok(game_Shield_remove(world, one));
    ck_assert(game_foes_get(world, one, &row) && !shows_body(&row) && !row.wheel);
    assert_ok(game_Wheel_set(world, one));
    ck_assert(game_foes_first(world, &row) && FIELD(row.body, mass) == 2 && row.wheel);
    assert_ok(game_Body_enable(world, one, false));
    ck_assert(game_foes_get(world, one, &row) && !shows_body(&row));
    assert_ok(game_Enemy_remove(world, one));
    ck_assert_uint_eq(game_foes_count(world), 0);
}

TEST(flags_filter_rows_without_moving_them) {
    weft_entity rocks[200];
    spawn_rocks(200, rocks);
    for (size_t i = 0; i < 200; i++) {
        assert_ok(weft_entity_set_active(world, rocks[i], i % 2 == 0));
        assert_ok(game_Body_enable(world, rocks[i], i % 5 != 0));
    }
    ck_assert(game_bodies_count(world) == 80 && game_resting_count(world) == 20 && game_asleep_count(world) == 80);
    size_t at = 0;
    WEFT_EACH(game_any_body, row, world) {
        assert_same_entity(row.entity, rocks[at]);
        ck_assert(row.active == (at % 2 == 0) && row.enabled.body == (at % 5 != 0));
        at++;
    }
    ck_assert_uint_eq(at, 200);
    ck_assert_float_eq(body_of(rocks[5]).mass, 5);
}

static weft_status restructure(int how) {
    switch (how) {
    case 0:
        return game_Rock_spawn_many(world, NULL, 1000, NULL);
    case 1:
        return weft_entity_destroy(world, other);
    case 2:
        return game_Shield_set(world, other, (game_Shield){1});
    case 3:
        return game_Body_remove(world, other);
    case 4:
        return game_Enemy_set(world, other);
    case 5:
        return game_Rock_reserve(world, 1000);
    case 6:
        return weft_world_clear(world);
    default:
        return weft_world_trim(world);
    }
}

TEST_LOOP(change_of_structure_ends_a_loop_with_a_named_mistake, 0, 8) {
    weft_entity rocks[5];
    spawn_rocks(5, rocks);
    other = rocks[4];
    size_t visits = 0;
    WEFT_EACH(game_placed, row, world) {
        visits++;
        assert_ok(restructure(_i));
    }
    ck_assert_uint_eq(visits, 1);
    assert_mistake(&mistakes, "under a loop over the query 'placed'");
}

TEST(loop_that_is_left_after_a_change_is_no_mistake) {
    one = game_Rock_spawn(world, NULL);
    WEFT_EACH(game_placed, row, world) {
        assert_ok(game_Rock_spawn_many(world, NULL, 1000, NULL));
        ck_assert_float_eq(FIELD(row.position, x), 1);
        break;
    }
    ck_assert_uint_eq(game_placed_count(world), 1001);
}

TEST(values_names_parents_and_flags_may_change_under_a_loop) {
    weft_entity rocks[200];
    spawn_rocks(200, rocks);
    size_t visits = 0;
    WEFT_EACH(game_bodies, row, world) {
        assert_same_entity(row.entity, rocks[2 * visits]);
        weft_entity neighbour = rocks[2 * visits++ + 1];
        assert_ok(game_Position_set(world, neighbour, (game_Position){0, 0}));
        assert_ok(weft_entity_set_name(world, neighbour, "Rock"));
        assert_ok(weft_entity_set_parent(world, neighbour, row.entity));
        assert_ok(visits % 2 ? weft_entity_set_active(world, neighbour, false)
                             : game_Body_enable(world, neighbour, false));
    }
    ck_assert_uint_eq(visits, 100);
}

TEST(new_parent_ends_a_loop_that_goes_by_parents) {
    weft_entity rocks[3];
    spawn_rocks(3, rocks);
    size_t visits = 0;
    WEFT_EACH(game_lineage, row, world) {
        assert_ok(visits++ == 0 ? game_Body_enable(world, row.entity, false)
                                : weft_entity_set_parent(world, row.entity, rocks[0]));
    }
    ck_assert_uint_eq(visits, 2);
    assert_mistake(&mistakes, "a parent was changed under a loop over the query 'lineage'");
}

TEST(system_with_two_routes_sees_earlier_rows_and_its_own) {
    for (int i = 0; i < 3000; i++) {
        other = i == 0 ? weft_entity_null() : one;
        one = weft_entity_create(world);
        game_Total_set(world, one, (game_Total){.previous = other});
        game_SparseTotal_set(world, one, (game_SparseTotal){.previous = other});
    }
    assert_ok(weft_system_enable(world, &game_inherit_system, false));
    assert_ok(weft_schedule_run(world, &game_by_hand_schedule));
    ck_assert_int_eq(game_Total_pointer(world, one)->sum, 6000);
    ck_assert_int_eq(game_SparseTotal_pointer(world, one)->sum, 6000);
}

static void visit_every_set_of_parts(void) {
    const weft_component_value parts[] = {game_PartA_value(NULL), game_PartB_value(NULL), game_PartC_value(NULL),
                                          game_PartD_value(NULL), game_PartE_value(NULL), game_PartF_value(NULL),
                                          game_PartG_value(NULL), game_PartH_value(NULL), game_PartI_value(NULL),
                                          game_PartJ_value(NULL), game_PartK_value(NULL), game_PartL_value(NULL)};
    size_t faults = 0;
    for (unsigned set = 0; set < 4096; set++) {
        weft_component_value values[13] = {game_Total_value(NULL)};
        size_t count = 1;
        for (unsigned part = 0; part < 12; part++) {
            values[count] = parts[part];
            count += set >> part & 1;
        }
        faults += weft_entity_set_components(world, weft_entity_create(world), values, count) != WEFT_OK;
    }
    ck_assert_uint_eq(faults, 0);
}

/* Returns how many of its tables a cursor has visited by the end. */
static size_t walk_length(weft_cursor cursor) {
    for (size_t row = 0; weft_cursor_next(&cursor, &row);) {
    }
    return cursor.match;
}

TEST(iteration_does_not_visit_tables_that_it_cannot_match) {
    game_Bullet_spawn(world, NULL);
    size_t by_component = walk_length(game_shielded_begin(world));
    size_t by_mark = walk_length(game_loaded_begin(world));
    size_t of_all = walk_length(game_lineage_begin(world));
    visit_every_set_of_parts();
    ck_assert_uint_eq(walk_length(game_shielded_begin(world)), by_component);
    ck_assert_uint_eq(walk_length(game_loaded_begin(world)), by_mark);
    ck_assert_uint_gt(walk_length(game_lineage_begin(world)), of_all);
}

TEST(memory_and_tables_return_to_one_level_after_every_set_of_components) {
    size_t tables = weft_world_get_stats(world).tables;
    size_t level = 0;
    for (int round = 0; round < 20; round++) {
        visit_every_set_of_parts();
        ck_assert_uint_eq(game_parts_count(world), 1);
        size_t peak = heap.bytes;
        assert_ok(weft_world_clear(world));
        run_action(NULL);
        run_action(NULL);
        assert_ok(weft_world_trim(world));
        level = round == 0 ? heap.bytes : level;
        ck_assert_uint_eq(heap.bytes, level);
        ck_assert_uint_lt(level, peak / 2);
        ck_assert_uint_eq(weft_world_get_stats(world).tables, tables);
    }
}

static bool is_even(const void *row, void *user) {
    (void)user;
    return (int)FIELD(((const game_placed_row *)row)->position, x) % 2 == 0;
}

static void to_entity(const void *row, void *out, void *user) {
    (void)user;
    *(weft_entity *)out = ((const game_placed_row *)row)->entity;
}

static int by_falling_x(const void *a, const void *b, void *user) {
    (void)user;
    return (int)(FIELD(((const game_placed_row *)b)->position, x) - FIELD(((const game_placed_row *)a)->position, x));
}

TEST(adapters_run_over_rows_and_allocate_nothing) {
    weft_seq rows = game_placed_rows(world);
    ck_assert(weft_seq_all(&rows, sizeof(game_placed_row), is_even, NULL));
    weft_entity rocks[100];
    spawn_rocks(100, rocks);
    size_t calls = heap.calls;

    rows = game_placed_rows(world);
    weft_seq even = weft_seq_filter(&rows, sizeof(game_placed_row), is_even, NULL);
    weft_seq later = weft_seq_skip(&even, 40);
    weft_seq entities = weft_seq_map(&later, sizeof(game_placed_row), sizeof(weft_entity), to_entity, NULL);
    weft_entity found[20];
    ck_assert_uint_eq(weft_seq_collect(&entities, WEFT_SEQ_INTO(found, 20)), 10);
    assert_same_entity(found[9], rocks[98]);

    game_placed_row sorted[100];
    size_t count = 0;
    rows = game_placed_rows(world);
    assert_ok(weft_seq_sort_by(&rows, WEFT_SEQ_INTO(sorted, 100), by_falling_x, NULL, &count));
    assert_same_entity(sorted[0].entity, rocks[99]);
    ck_assert_uint_eq(heap.calls, calls);
}

TEST(adapters_run_over_an_event_reader) {
    assert_ok(game_Hit_send_many(world, (game_Hit[]){{3}, {10}, {9}, {25}}, 4));
    run_action(NULL);
    run_action(NULL);
    ck_assert_int_eq(seen.heavy_hits, 35);
}

static void *read_view(void *total) {
    weft_view *view = weft_world_view(world);
    for (int pass = 0; pass < 20; pass++) {
        WEFT_EACH(game_bodies, row, view) {
            game_Position position;
            bool agreed = game_Position_get(view, row.entity, &position) && game_Rock_is(view, row.entity) &&
                          weft_entity_equal(weft_entity_find(view, weft_entity_name(view, row.entity)), row.entity);
            *(size_t *)total += agreed ? (size_t)position.x : 0;
        }
        *(size_t *)total += game_bodies_count(view);
    }
    return NULL;
}

TEST(view_is_read_by_several_threads_at_once) {
    weft_entity rocks[300];
    spawn_rocks(300, rocks);
    for (size_t i = 0; i < 300; i++) {
        assert_ok(weft_entity_set_name(world, rocks[i], "Rock"));
    }
    pthread_t threads[4];
    size_t totals[4] = {0};
    for (size_t i = 0; i < 4; i++) {
        ck_assert_int_eq(pthread_create(&threads[i], NULL, read_view, &totals[i]), 0);
    }
    for (size_t i = 0; i < 4; i++) {
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
        ck_assert_uint_eq(totals[i], 20 * (299 * 300 / 2 + 300));
    }
}
