/* Queries with `order_by`, in the host and in bodies. */
#include "game.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

#include <math.h>

static test_heap heap;
static mistake_log mistakes;
static weft_world *world;
static char ids[200];

static void make_world(void) {
    weft_config config = {
        .threads = 4, .allocator = test_allocator(&heap), .on_mistake = record_mistake, .user = &mistakes};
    world = game_world_create(&config);
}

static void destroy_world(void) {
    assert_no_mistake(&mistakes);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

FIXTURE(make_world, destroy_world)

static weft_entity add(game_Card card) {
    weft_entity entity = weft_entity_create(world);
    game_Card_set(world, entity, card);
    return entity;
}

static weft_entity add_id(int32_t id) {
    return add(game_Card_with(.id = id));
}

static void note(int32_t id) {
    snprintf(ids + strlen(ids), sizeof ids - strlen(ids), "%s%d", ids[0] ? " " : "", (int)id);
}

#define assert_order(query, expected)                                                                                  \
    do {                                                                                                               \
        ids[0] = 0;                                                                                                    \
        WEFT_EACH(query, row, world) {                                                                                 \
            note(FIELD(row.card, id));                                                                                 \
        }                                                                                                              \
        ck_assert_str_eq(ids, expected);                                                                               \
    } while (0)

static const char *seen(void) {
    ids[0] = 0;
    for (uint32_t i = 0; i < game_Seen_read(world)->ids.count; i++) {
        note(game_Seen_read(world)->ids.items[i]);
    }
    return ids;
}

TEST(order_spans_tables_and_follows_every_change) {
    assert_order(game_by_id, "");
    weft_entity five = add_id(5);
    weft_entity least = add_id(INT32_MIN);
    weft_entity large = add_id(70000);
    assert_ok(game_Marked_set(world, add_id(-1)));
    assert_order(game_by_id, "-2147483648 -1 5 70000");
    assert_ok(game_Card_set(world, five, game_Card_with(.id = -2)));
    assert_ok(weft_entity_destroy(world, least));
    assert_order(game_by_id, "-2 -1 70000");
    assert_ok(game_Card_enable(world, large, false));
    assert_ok(weft_world_trim(world));
    assert_order(game_by_id, "-2 -1");
}

TEST(floats_sort_by_value_with_nan_above_all) {
    const double values[] = {NAN, 0.0, -INFINITY, -0.0, 1.5, -NAN, INFINITY, -1e-30, 0.0};
    for (int32_t i = 0; i < 9; i++) {
        add(game_Card_with(.id = i, .at.x = values[i], .at.y = (float)values[i]));
    }
    assert_order(game_by_x, "2 7 1 3 8 4 6 0 5");
    assert_order(game_by_y, "0 5 6 4 1 3 8 7 2");
}

TEST(strings_sort_by_their_bytes_and_entities_by_their_index) {
    weft_entity reused = weft_entity_create(world);
    weft_entity later = weft_entity_create(world);
    assert_ok(weft_entity_destroy(world, reused));
    reused = weft_entity_create(world);
    ck_assert(reused.index < later.index && reused.generation > later.generation);
    add(game_Card_with(.id = 0, .name = weft_string_of("\xC3\xA9"), .owner = later));
    add(game_Card_with(.id = 1, .name = weft_string_of("ab"), .code = "a", .owner = reused));
    add(game_Card_with(.id = 2, .name = weft_string_of("ab"), .code = "abc"));
    add(game_Card_with(.id = 3, .name = weft_string_of("a"), .owner = later));
    add_id(4);
    assert_order(game_by_name, "4 3 2 1 0");
    assert_order(game_by_owner, "2 4 1 0 3");
}

TEST(later_keys_break_ties_and_the_usual_order_breaks_the_rest) {
    enum { COUNT = 3000 };
    static size_t usual_place[COUNT];
    uint64_t random = 1;
    for (int32_t id = 0; id < COUNT; id++) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        weft_entity entity = add(game_Card_with(.id = id, .rank = (game_Rank)((int)(random >> 40 & 0xFF) % 3 - 1),
                                                .big = random & 0xC000010000300000));
        if (random >> 33 & 1) {
            game_Marked_set(world, entity);
        }
    }
    size_t count = 0;
    WEFT_EACH(game_unsorted, row, world) {
        usual_place[FIELD(row.card, id)] = count++;
    }
    size_t faults = 0;
    game_Card last = {.rank = INT8_MAX};
    WEFT_EACH(game_by_rank, row, world) {
        game_Card card;
        game_Card_get(world, row.entity, &card);
        bool follows = card.big != last.big ? card.big > last.big : usual_place[card.id] > usual_place[last.id];
        faults += card.rank != last.rank ? card.rank > last.rank : !follows;
        last = card;
        count--;
    }
    ck_assert(faults == 0 && count == 0);
}

TEST(batches_and_sequences_follow_the_order) {
    add_id(2), add_id(3), add_id(1);
    WEFT_EACH_BATCH(game_by_id, batch, world) {
        ck_assert_uint_eq(batch.count, 1);
        note(FIELD(batch.card, id));
    }
    weft_seq rows = game_by_id_rows(world);
    for (game_by_id_row row; weft_seq_next(&rows, sizeof row, &row);) {
        note(FIELD(row.card, id));
    }
    ck_assert_str_eq(ids, "1 2 3 1 2 3");
}

TEST(loop_keeps_its_order_while_it_writes_the_key_and_skips_what_stops_matching) {
    add_id(4), add_id(1), add_id(2);
    weft_entity three = add_id(3);
    WEFT_EACH(game_by_id, row, world) {
        note(FIELD(row.card, id));
        FIELD(row.card, id) = -FIELD(row.card, id);
        assert_ok(weft_entity_set_active(world, three, false));
    }
    ck_assert_str_eq(ids, "1 2 4");
    assert_order(game_by_id, "-4 -2 -1");
}

TEST(inner_loop_is_a_mistake_only_if_it_changes_the_order) {
    add_id(2), add_id(1);
    WEFT_EACH(game_by_id, outer, world) {
        WEFT_EACH(game_by_id, inner, world) {
            note(10 * FIELD(outer.card, id) + FIELD(inner.card, id));
        }
    }
    ck_assert_str_eq(ids, "11 12 21 22");
    WEFT_EACH(game_by_id, row, world) {
        FIELD(row.card, id) = 9;
        assert_ok(game_by_id_sort(world));
    }
    assert_mistake(&mistakes, "'by_id' was sorted into another order");
    WEFT_EACH(game_by_id, row, world) {
        add_id(0);
    }
    assert_mistake(&mistakes, "under a loop over the query 'by_id'");
}

TEST(each_runs_in_order_and_allocates_nothing_once_warm) {
    add_id(2), add_id(3), add_id(1);
    assert_ok(weft_system_enable(world, &game_deal_system, true));
    assert_ok(weft_update(world, 1));
    assert_order(game_by_id, "-3 -2 -1");
    size_t calls = heap.calls;
    assert_ok(weft_update(world, 1));
    ck_assert_str_eq(seen(), "3 2 1 -1 -2 -3");
    assert_order(game_by_id, "1 2 3");
    ck_assert_uint_eq(heap.calls, calls);
}

TEST(body_keeps_the_order_of_its_start_until_it_sorts) {
    add_id(2), add_id(7);
    assert_ok(weft_system_enable(world, &game_turn_over_system, true));
    assert_ok(weft_update(world, 1));
    ck_assert_str_eq(seen(), "");
    add_id(-1);
    assert_ok(weft_update(world, 1));
    ck_assert_str_eq(seen(), "-1 1 -7");
}

TEST(rows_on_several_threads_share_one_order) {
    add_id(8), add_id(6), add_id(7);
    weft_entity last = weft_entity_null();
    for (int i = 0; i < 3000; i++) {
        last = weft_entity_create(world);
        game_Least_set(world, last, game_Least_default());
    }
    assert_ok(weft_system_enable(world, &game_find_least_system, true));
    assert_ok(weft_update(world, 1));
    ck_assert_int_eq(game_Least_pointer(world, last)->id, 6);
}

TEST(order_is_no_state_and_follows_a_restore) {
    weft_entity moved = add_id(2);
    add_id(1);
    uint64_t hash = weft_world_hash(world);
    weft_snapshot *before = weft_snapshot_create(world);
    assert_order(game_by_id, "1 2");
    ck_assert(weft_world_hash(world) == hash);
    assert_ok(game_Card_set(world, moved, game_Card_default()));
    add_id(5);
    assert_order(game_by_id, "0 1 5");
    assert_ok(weft_snapshot_restore(before, world));
    assert_order(game_by_id, "1 2");
    weft_snapshot_destroy(before);
}

TEST_LOOP(refused_memory_skips_the_system_or_empties_the_loop_and_says_so, 1, 3) {
    add_id(1), add_id(2);
    assert_ok(weft_update(world, 1));
    assert_ok(weft_system_enable(world, &game_deal_system, true));
    test_heap_fail_at(&heap, (size_t)_i);
    ck_assert_int_eq(weft_update(world, 1), WEFT_NO_MEMORY);
    ck_assert_str_eq(seen(), "");
    assert_ok(weft_update(world, 1));
    ck_assert_str_eq(seen(), "2 1");

    test_heap_fail_from(&heap, (size_t)_i);
    ck_assert_int_eq(game_by_id_sort(world), WEFT_NO_MEMORY);
    assert_order(game_by_id, "");
    ck_assert_str_eq(weft_world_error(world), "no memory to sort the query 'by_id'");
    test_heap_recover(&heap);
    assert_order(game_by_id, "-2 -1");
}
