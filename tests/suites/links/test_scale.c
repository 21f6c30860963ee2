/* Sizes at which recursion would overflow the stack, and quadratic work would take hours. */
#include "fixture.h"

#include <stdlib.h>

enum { HOLDERS = 100000, DEPTH = 1000000 };

static weft_entity *many;

static void open_with_room(void) {
    open_world();
    many = malloc(HOLDERS * sizeof *many);
}

static void close_with_room(void) {
    free(many);
    close_world();
}

FIXTURE(open_with_room, close_with_room)

/* An order that keeps away from both ends of a span. */
static size_t scattered(size_t i) {
    return i * 7919 % HOLDERS;
}

TEST(chain_a_million_deep_dies_with_its_head) {
    weft_entity head = weft_entity_create(world);
    weft_entity tail = head;
    for (size_t i = 0; i < DEPTH; i++) {
        tail = carried_by(tail);
    }
    ck_assert_uint_eq(game_Carried_count(world), DEPTH);
    assert_ok(weft_entity_destroy(world, head));
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(holders_of_one_target_change_it_and_die_one_by_one) {
    weft_entity first = weft_entity_create(world);
    weft_entity second = weft_entity_create(world);
    for (size_t i = 0; i < HOLDERS; i++) {
        many[i] = attacker_of(first);
    }
    size_t wrong = 0;
    for (size_t i = 0; i < HOLDERS; i++) {
        game_Target_set(world, many[i], (game_Target){.who = second});
        wrong += count_attackers(first) != HOLDERS - 1 - i || count_attackers(second) != i + 1;
    }
    for (size_t i = 0; i < HOLDERS - 1; i++) {
        wrong += weft_entity_destroy(world, many[scattered(i)]) != WEFT_OK || count_attackers(first) != 0;
    }
    ck_assert(wrong == 0 && count_attackers(second) == 1);
}

TEST(host_destroys_each_target_after_linking_to_it) {
    weft_entity *targets = malloc(HOLDERS * sizeof *targets);
    for (size_t i = 0; i < HOLDERS; i++) {
        targets[i] = weft_entity_create(world);
        many[i] = attacker_of(weft_entity_null());
    }
    size_t wrong = 0;
    for (size_t i = 0; i < HOLDERS; i++) {
        weft_entity holder = many[scattered(i)];
        game_targets_row row;
        if (i % 2 == 0) {
            game_Target_set(world, holder, (game_Target){.who = targets[i]});
        } else if (game_targets_get(world, holder, &row)) {
            FIELD(row.target, who) = targets[i];
        }
        wrong += weft_entity_is_null(target_of(holder)) || weft_entity_destroy(world, targets[i]) != WEFT_OK ||
                 !weft_entity_is_null(target_of(holder));
    }
    free(targets);
    ck_assert_uint_eq(wrong, 0);
}

enum { CROWD = 3000 };

/* Whether the spans of the targets list all the holders, each under its own target and in order. */
static bool spans_list_the_crowd(const weft_entity *targets, size_t target_count) {
    size_t total = 0;
    bool right = true;
    for (size_t t = 0; right && t < target_count; t++) {
        weft_entity_span span;
        right = game_attackers_find(world, targets[t], &span) == WEFT_OK;
        for (size_t i = 0; right && i < span.count; i++) {
            right = weft_entity_equal(target_of(span.items[i]), targets[t]) &&
                    (i == 0 || span.items[i - 1].index < span.items[i].index);
        }
        total += span.count;
    }
    return right && total == CROWD;
}

/* Few targets have long spans, whose changes are merged. Many have their buckets fetched ahead. */
TEST(batches_of_changes_keep_long_spans_and_many_spans_in_order) {
    static weft_entity targets[1000];
    static weft_entity holders[CROWD];
    uint32_t drawn = 1;
    for (size_t i = 0; i < 1000; i++) {
        targets[i] = weft_entity_create(world);
    }
    for (size_t i = 0; i < CROWD; i++) {
        holders[i] = attacker_of(targets[i % 3]);
    }
    for (size_t round = 0; round < 24; round++) {
        size_t target_count = round < 12 ? 3 : 1000;
        for (size_t change = 0; change < 1 + round * round; change++) {
            drawn = drawn * 1664525 + 1013904223;
            weft_entity *holder = &holders[(drawn >> 16) % CROWD];
            weft_entity target = targets[(drawn >> 4) % target_count];
            if (change % 8 == 7) {
                weft_entity_destroy(world, *holder);
                *holder = attacker_of(target);
            } else {
                game_Target_set(world, *holder, (game_Target){.who = target});
            }
        }
        ck_assert(spans_list_the_crowd(targets, target_count));
    }
}
