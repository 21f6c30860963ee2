/* Values that the program keeps for itself: in the host, in bodies across frames, and in tasks. */
#include "fixture.h"

#include <stdatomic.h>

FIXTURE(open_world, close_world)

static game_Bag kept;

static game_Bag deep_copy(weft_heap its_heap, game_Bag bag) {
    game_Bag copy = {0};
    weft_value_copy(its_heap, &game_Bag_type, &copy, &bag);
    return copy;
}

static void keep_a_copy(const reach *ctx) {
    kept = deep_copy(ctx->heap, bag_of("ann", 3));
}

static void push_onto_kept(const reach *ctx) {
    game_i32_list_push(ctx->heap, &kept.items, (int32_t)kept.items.count + 1);
}

TEST_LOOP(body_may_edit_a_moved_value_in_later_frames, 0, 2) {
    if (_i == 0) {
        play(reach, keep_a_copy);
    } else {
        kept = deep_copy(heap, bag_in(ann));
    }
    for (int frame = 0; frame < 3; frame++) {
        play(reach, push_onto_kept);
    }
    ck_assert_str_eq(describe(kept), "ann 1 2 3 4 5 6 (ann 1 2 3)");
}

TEST(freed_value_may_be_filled_again_by_a_body) {
    kept = deep_copy(heap, bag_in(ann));
    weft_value_free(heap, &game_Bag_type, &kept);
    play(reach, push_onto_kept);
    play(reach, push_onto_kept);
    ck_assert_str_eq(describe(kept), " 1 2");
}

static void assign_kept(weft_heap its_heap, weft_entity entity, game_Bag *bag) {
    *bag = kept;
    if (weft_entity_equal(entity, bob)) {
        game_i32_list_push(its_heap, &bag->items, 9);
    }
}

static void assign_new_copy(const reach *ctx) {
    keep_a_copy(ctx);
    ctx->shelf->bag_label = kept.label;
}

TEST(assigning_to_the_world_leaves_the_value_with_the_program) {
    kept = deep_copy(heap, bag_in(ann));
    BAG(bob, label) = kept.label;
    play(row, NULL);
    assert_ok(weft_string_set(heap, &BAG(bob, label), "eve"));
    BAG(ann, items) = kept.items;
    assert_ok(weft_entity_destroy(world, ann));
    play(row, assign_kept);
    assert_bag(bob, "ann 1 2 3 9 (ann 1 2 3)");
    ck_assert_str_eq(describe(kept), ANN);

    play(reach, assign_new_copy);
    assert_ok(game_Shelf_insert(world, (game_Shelf){0}));
    play(row, NULL);
    ck_assert_str_eq(describe(kept), ANN);
}

TEST(editing_a_shallow_copy_moves_the_value_there) {
    kept = deep_copy(heap, bag_in(ann));
    game_Bag moved = kept;
    assert_ok(game_i32_list_push(heap, &moved.items, 4));
    ck_assert_ptr_eq(moved.items.items, kept.items.items);
    ck_assert_int_eq(game_i32_list_push(heap, &kept.items, 5), WEFT_MISTAKE);
    assert_mistake(&mistakes, "a stale copy of a string or list was used");
    ck_assert_str_eq(describe(moved), "ann 1 2 3 4 (ann 1 2 3)");
}

/* As a search does, which tries each move on a copy of the position. */
static void try_on_copies(const reach *ctx) {
    for (int i = 0; i < 200; i++) {
        game_Bag copy = deep_copy(ctx->heap, bag_of("ann", 3));
        game_i32_list_resize(ctx->heap, &copy.items, 20);
        game_Page_list_put(ctx->heap, &copy.pages, 0, (game_Page){.title = copy.label});
        weft_value_free(ctx->heap, &game_Bag_type, &copy);
    }
}

TEST(freed_values_are_reused_without_a_commit) {
    size_t calls = allocator.calls;
    the_script.reach = try_on_copies;
    assert_ok(weft_update(world, 0));
    ck_assert_uint_lt(allocator.calls - calls, 30);
}

static atomic_bool task_began, frames_ended;

/* It holds enough values at once to make the world's index of blocks grow. */
static void *build_and_free(weft_tasks tasks, void *data) {
    (void)tasks;
    static game_Bag copies[300];
    game_i32_list *built = data;
    atomic_store(&task_began, true);
    do {
        for (size_t i = 0; i < 300; i++) {
            copies[i] = deep_copy(heap, kept);
        }
        for (size_t i = 0; i < 300; i++) {
            weft_value_free(heap, &game_Bag_type, &copies[i]);
        }
        game_i32_list_push(heap, built, (int32_t)built->count);
    } while (!atomic_load(&frames_ended));
    return NULL;
}

TEST(task_may_use_the_heap_while_frames_run) {
    kept = deep_copy(heap, bag_in(ann));
    atomic_store(&task_began, false);
    atomic_store(&frames_ended, false);
    game_i32_list built = {0};
    weft_future future;
    assert_ok(weft_task_start(weft_world_tasks(world), &(weft_task){.run = build_and_free, .data = &built}, &future));
    while (!atomic_load(&task_began)) {
    }
    for (int frame = 0; frame < 12; frame++) {
        play(row, assign_kept);
        assert_ok(weft_world_trim(world));
    }
    atomic_store(&frames_ended, true);
    assert_ok(weft_future_wait(weft_world_tasks(world), future, NULL));
    play(row, NULL);
    ck_assert_int_eq(built.items[built.count - 1], (int32_t)built.count - 1);
    assert_bag(bob, "ann 1 2 3 9 (ann 1 2 3)");
}

static void *write_label(weft_tasks tasks, void *label) {
    (void)tasks;
    weft_string_set(heap, label, "from a task");
    return NULL;
}

static void wait_for_a_label(const reach *ctx) {
    weft_future future;
    weft_task_start(ctx->tasks, &(weft_task){.run = write_label, .data = &kept.label}, &future);
    weft_future_wait(ctx->tasks, future, NULL);
}

TEST(what_a_task_builds_is_kept_even_if_bodies_are_running) {
    kept = (game_Bag){0};
    play(reach, wait_for_a_label);
    ck_assert_str_eq(kept.label.text, "from a task");
}
