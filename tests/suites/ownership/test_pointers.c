/* Reaching another entity's component in place, through a lookup. */
#include "fixture.h"

#ifdef VARIANT_FIELDS
#define FOUND(pointer, field) ((pointer).field != NULL)
#else
#define FOUND(pointer, field) ((pointer) != NULL)
#endif

static weft_entity dead;

static void open_world_with_scores(void) {
    open_world();
    dead = weft_entity_create(world);
    assert_ok(game_Score_set(world, dead, game_Score_default()));
    assert_ok(weft_entity_destroy(world, dead));
    assert_ok(game_Score_set(world, weft_entity_create(world), game_Score_default()));
    assert_ok(game_Score_set(world, ann, (game_Score){.points = 10}));
    assert_ok(game_Fuel_set(world, ann, (game_Fuel){1}));
    assert_ok(weft_update(world, 0));
}

FIXTURE(open_world_with_scores, close_world)

static void give(const reach *ctx) {
    FIELD(game_Score_store_pointer(ctx->store_score, ann), points) += 5;
    FIELD(game_Fuel_store_pointer(ctx->store_fuel, ann), litres) += 2;
    game_i32_list_push(ctx->heap, &FIELD(game_Bag_store_pointer(ctx->store, ann), items),
                       FIELD(game_Score_lookup_pointer(ctx->lookup_score, ann), points));
}

TEST(write_through_a_pointer_arrives_and_is_seen_once) {
    const int32_t *items = bag_in(ann).items.items;
    play(reach, give);
    game_Fuel fuel;
    ck_assert(game_Fuel_get(world, ann, &fuel) && fuel.litres == 3 && bag_in(ann).items.items == items);
    assert_bag(ann, "ann 1 2 3 15 (ann 1 2 3)");
    ck_assert(the_script.changed_scores == 1 && the_script.changed_bags == 1);
    play(reach, NULL);
    ck_assert(the_script.changed_scores == 0 && the_script.changed_bags == 0);
}

static void give_and_take_back(const reach *ctx) {
    for (int i = 0; i < 1000; i++) {
        FIELD(game_Score_store_pointer(ctx->store_score, ann), points) += i % 2 == 0 ? 1 : -1;
        weft_string_set(ctx->heap, &FIELD(game_Bag_store_pointer(ctx->store, i % 2 == 0 ? ann : bob), label),
                        i % 2 == 0 ? "ann" : "bob");
    }
}

TEST(pointer_that_leaves_the_same_value_is_no_change) {
    play(reach, give_and_take_back);
    ck_assert(the_script.changed_scores == 0 && the_script.changed_bags == 0);
}

static size_t found;

static void seek_the_absent(const reach *ctx) {
    const weft_entity sought[] = {bob, dead, weft_entity_null(), {1000, 1}, ann};
    for (size_t i = 0; i < sizeof sought / sizeof *sought; i++) {
        found = found * 10 + FOUND(game_Score_lookup_pointer(ctx->lookup_score, sought[i]), points) +
                FOUND(game_Score_store_pointer(ctx->store_score, sought[i]), rank);
    }
}

TEST(pointer_is_null_for_an_entity_that_is_dead_or_lacks_the_component) {
    found = 0;
    play(reach, seek_the_absent);
    ck_assert_uint_eq(found, 2);
}

TEST(change_is_seen_even_without_memory_to_note_the_pointer) {
    the_script.reach = give;
    test_heap_fail_from(&allocator, 1);
    ck_assert_int_eq(weft_update(world, 0), WEFT_NO_MEMORY);
    test_heap_recover(&allocator);
    ck_assert(the_script.changed_scores == 1 && the_script.changed_bags == 1);
}

static void number_items(void *list, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        game_i32_list_edit(heap, list)[i] = (int32_t)i;
    }
}

static void number_in_tasks(const reach *ctx) {
    game_i32_list *items = &FIELD(game_Bag_store_pointer(ctx->store, ann), items);
    game_i32_list_resize(ctx->heap, items, 10000);
    weft_parallel_for(ctx->tasks, items->count, 100, number_items, items);
}

TEST(tasks_may_all_edit_the_items_of_one_list) {
    play(reach, number_in_tasks);
    game_i32_list items = bag_in(ann).items;
    size_t right = 0;
    for (size_t i = 0; i < items.count; i++) {
        right += items.items[i] == (int32_t)i;
    }
    ck_assert_uint_eq(right, 10000);
}
