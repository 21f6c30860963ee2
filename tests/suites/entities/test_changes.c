/* What `changed` and `added` see. */
#include "fixture.h"

#include <math.h>

static void open_with_one_seen(void) {
    open_world();
    one = weft_entity_create(world);
    assert_ok(game_Padded_set(world, one, game_Padded_default()));
    run_action(NULL);
    ck_assert(seen.changed == 1 && seen.added == 1);
    seen.changed = seen.added = 0;
}

FIXTURE(open_with_one_seen, close_world)

static game_Padded next; /* the value to write */

static void write_by_query(const game_handles_param *handles) {
    WEFT_EACH(game_handles_padded, row, handles) {
        FIELD(row.padded, amount) = next.amount;
    }
}

static void write_by_lookup(const game_handles_param *handles) {
    ck_assert(game_Padded_store(handles->store.padded, one, next));
}

static void write_by_command(const game_handles_param *handles) {
    game_Padded_queue_add(handles->add.padded, one, next);
}

enum { ROUTES = 6 };

/* `notice` runs before the systems that write. */
static void write_by(int route) {
    static const action in_systems[] = {write_by_query, write_by_lookup, write_by_command};
    game_padded_row row;
    if (route < 3) {
        run_action(in_systems[route]);
    } else if (route == 3) {
        assert_ok(weft_component_set(world, &game_Padded_component, one, &next));
    } else if (route == 4) {
        ck_assert(game_padded_first(world, &row));
        FIELD(row.padded, amount) = next.amount;
    } else {
#ifdef VARIANT_FIELDS
        WEFT_EACH_BATCH(game_padded, batch, world) {
            batch.padded.amount[0] = next.amount;
        }
#else
        game_Padded_pointer(world, one)->amount = next.amount;
#endif
    }
}

static size_t changes_in_two_frames(void) {
    seen.changed = 0;
    run_action(NULL);
    run_action(NULL);
    return seen.changed;
}

TEST_LOOP(change_by_any_route_is_seen_once_and_the_same_value_is_none, 0, ROUTES) {
    next = (game_Padded){.amount = 3};
    write_by(_i);
    ck_assert_uint_eq(changes_in_two_frames(), 1);
    write_by(_i);
    ck_assert_uint_eq(changes_in_two_frames(), 0);
    ck_assert_uint_eq(seen.added, 0);
}

TEST_LOOP(reader_that_runs_every_tenth_frame_sees_a_change_once, 0, ROUTES) {
    for (int frame = 1; frame <= 30; frame++) {
        assert_ok(weft_system_enable(world, &game_notice_system, frame % 10 == 0));
        next = (game_Padded){.amount = frame};
        if (frame == 2 || frame == 3) {
            write_by(_i);
        }
        run_action(NULL);
        ck_assert_uint_eq(seen.changed, frame >= 10);
    }
}

TEST_LOOP(move_is_no_change_but_a_pending_change_survives_it, 0, ROUTES) {
    assert_ok(game_Total_set(world, one, game_Total_default()));
    ck_assert_uint_eq(changes_in_two_frames(), 0);
    next = (game_Padded){.amount = 3};
    write_by(_i);
    assert_ok(game_Total_remove(world, one));
    assert_ok(game_Wheel_set(world, one));
    assert_ok(weft_world_trim(world));
    ck_assert_uint_eq(changes_in_two_frames(), 1);
}

TEST_LOOP(padding_and_spare_items_are_no_change, 1, 4) {
    memset(&next, 0xAB, sizeof next);
    next.flag = 0;
    next.amount = 0;
    next.word[0] = 0;
    next.few.count = 0;
    write_by(_i);
    ck_assert_uint_eq(changes_in_two_frames(), 0);
}

TEST(loop_that_spans_updates_has_all_its_writes_seen) {
    other = weft_entity_clone(world, one);
    ck_assert_uint_eq(changes_in_two_frames(), 1);
    WEFT_EACH(game_padded, row, world) {
        FIELD(row.padded, amount) = 3;
        ck_assert_uint_eq(changes_in_two_frames(), 1);
    }
}

TEST(floats_are_compared_by_their_bits) {
    const double amounts[] = {-0.0, NAN, NAN};
    for (size_t i = 0; i < 3; i++) {
        assert_ok(game_Padded_set(world, one, (game_Padded){.amount = amounts[i]}));
        ck_assert_uint_eq(changes_in_two_frames(), i < 2);
    }
}

TEST(growable_values_are_compared_by_their_contents) {
    other = game_Thief_spawn(world, NULL);
    run_action(NULL);
    game_Kit kit = kit_of(other);
    assert_ok(game_Kit_set(world, other, kit));
    run_action(NULL);
    ck_assert_uint_eq(seen.kits, 1);
    kit = kit_of(other);
    kit.belt.items[0].label = weft_string_of("ripe");
    assert_ok(game_Kit_set(world, other, kit));
    run_action(NULL);
    ck_assert_uint_eq(seen.kits, 2);
}

TEST(system_does_not_see_its_own_writes_but_others_do) {
    assert_ok(weft_system_run(world, &game_settle_system, 0));
    assert_ok(weft_system_run(world, &game_settle_system, 0));
    ck_assert_uint_eq(seen.settled, 1);
    ck_assert_uint_eq(changes_in_two_frames(), 1);
}

/* A few rows are listed, more make the list grow, and many have the whole column compared. */
TEST(host_writes_to_any_number_of_rows_are_each_seen) {
    enum { ROWS = 2000 };
    static weft_entity entities[ROWS];
    size_t faults = 0;
    for (size_t i = 0; i < ROWS; i++) {
        entities[i] = weft_entity_create(world);
        faults += game_Padded_set(world, entities[i], game_Padded_default()) != WEFT_OK;
    }
    ck_assert_uint_eq(changes_in_two_frames(), ROWS);
    static const size_t counts[] = {64, 65, 100, 125, 500, 3};
    for (size_t round = 0; round < sizeof counts / sizeof *counts; round++) {
        for (size_t i = 0; i < counts[round]; i++) {
            game_padded_row row;
            ck_assert(game_padded_get(world, entities[3 * i], &row));
            FIELD(row.padded, amount) += 1;
        }
        ck_assert_uint_eq(changes_in_two_frames(), counts[round]);
    }
    ck_assert_uint_eq(faults, 0);
}
