/* Editing, storing and keeping copies of values that have growable fields. */
#include "fixture.h"

FIXTURE(open_world, close_world)

static void edit_every_way(weft_heap its_heap, game_Bag *bag) {
    game_i32_list_edit(its_heap, &bag->items)[0] = 8;
    game_i32_list_push(its_heap, &bag->items, 7);
    weft_string_set(its_heap, &bag->label, "eve");
    game_Page_list_insert(its_heap, &bag->pages, 0, (game_Page){.title = bag->label});
}

#define EVE "eve 8 2 3 7 (eve) (ann 1 2 3)"

static void edit_and_forget(const reach *ctx) {
    game_Bag bag = {0};
    game_Bag_lookup(ctx->lookup, ann, &bag);
    edit_every_way(ctx->heap, &bag);
    game_Said said = {0};
    weft_string_append(ctx->heap, &said.text, "built from nothing");
    game_Said_emit(ctx->emit, said);
}

static void edit_and_store(const reach *ctx) {
    game_Bag bag = {0};
    game_Bag_lookup(ctx->lookup, ann, &bag);
    edit_every_way(ctx->heap, &bag);
    game_Bag_store(ctx->store, ann, bag);
    game_Bag_queue_add(ctx->add, bob, bag);
}

TEST(edited_copy_changes_nothing_until_it_is_stored) {
    play(reach, edit_and_forget);
    assert_bag(ann, ANN);
    ck_assert_uint_eq(the_script.changed_bags, 0);
    ck_assert_str_eq(game_Said_recent(world).items[0].text.text, "built from nothing");
    play(reach, edit_and_store);
    assert_bag(ann, EVE);
    assert_bag(bob, EVE);
    ck_assert_uint_eq(the_script.changed_bags, 2);
}

TEST(host_may_edit_a_copy_and_set_it) {
    game_Bag bag = bag_in(ann);
    edit_every_way(heap, &bag);
    assert_bag(ann, ANN);
    assert_ok(game_Bag_set(world, ann, bag));
    assert_ok(game_Bag_set(world, bob, bag));
    play(row, NULL);
    assert_bag(ann, EVE);
    assert_bag(bob, EVE);
}

static void swap_by_store(const reach *ctx) {
    game_Bag first = {0};
    game_Bag second = {0};
    game_Bag_lookup(ctx->lookup, ann, &first);
    game_Bag_lookup(ctx->lookup, bob, &second);
    game_Bag_store(ctx->store, ann, second);
    game_Bag_store(ctx->store, bob, first);
}

TEST(copy_outlives_an_overwrite_until_the_next_commit) {
    play(reach, swap_by_store);
    assert_bag(ann, BOB);
    assert_bag(bob, ANN);
    game_Bag copy = bag_in(bob);
    assert_ok(weft_entity_destroy(world, bob));
    reuse_freed_memory();
    assert_ok(game_Bag_set(world, ann, copy));
    assert_bag(ann, ANN);
}

static game_Bag stale;
static weft_status outcomes[4];

static void use_stale(const reach *ctx) {
    outcomes[0] = game_Bag_store(ctx->store, bob, stale) ? WEFT_OK : WEFT_MISTAKE;
    outcomes[1] = game_Bag_queue_add(ctx->add, bob, stale);
    outcomes[2] = game_Said_emit(ctx->emit, (game_Said){stale.label});
    outcomes[3] = game_Said_emit_many(ctx->emit, &(game_Said){stale.label}, 1);
}

#define assert_stale(call)                                                                                             \
    do {                                                                                                               \
        ck_assert_int_eq(call, WEFT_MISTAKE);                                                                          \
        assert_mistake(&mistakes, "a stale copy of a string or list was used");                                        \
    } while (0)

enum { OWNER_DIED, OWNER_GREW, OWNER_EDITED, WORLD_TRIMMED, WAYS_TO_GO_STALE };

static void make_stale(int way) {
    for (int i = 0; way == WORLD_TRIMMED && i < 10; i++) {
        ann = spawn_bag("crowd", 3);
    }
    stale = bag_in(ann);
    if (way == OWNER_DIED) {
        assert_ok(weft_entity_destroy(world, ann));
    } else if (way == OWNER_GREW) {
        assert_ok(weft_string_append(heap, &BAG(ann, label), ", who has a much longer name by now"));
        assert_ok(game_i32_list_resize(heap, &BAG(ann, items), 100));
    } else if (way == OWNER_EDITED) {
        assert_ok(weft_string_set(heap, &BAG(ann, label), "eve"));
        game_i32_list_edit(heap, &BAG(ann, items))[0] = 9;
    } else {
        assert_ok(weft_world_clear(world));
        assert_ok(weft_world_trim(world));
        bob = spawn_bag("bob", 5);
    }
    play(row, NULL);
}

TEST_LOOP(stale_copy_is_named_by_every_call_and_changes_nothing, 0, WAYS_TO_GO_STALE) {
    make_stale(_i);
    game_Bag copy = {0};
    assert_stale(game_Bag_set(world, bob, stale));
    assert_stale(game_Bag_set(world, weft_entity_create(world), stale));
    assert_stale(game_Shelf_insert(world, (game_Shelf){.bag_label = stale.label}));
    assert_stale(game_Said_send(world, (game_Said){stale.label}));
    assert_stale(weft_value_copy(heap, &game_Bag_type, &copy, &stale));
    assert_stale(game_i32_list_push(heap, &stale.items, 1));
    assert_stale(weft_string_append(heap, &stale.label, "x"));
    assert_stale(game_i32_list_edit(heap, &stale.items) ? WEFT_OK : WEFT_MISTAKE);
    assert_stale(game_Page_list_put(heap, &BAG(bob, pages), 0, (game_Page){.title = stale.label}));
    play(reach, use_stale);
    ck_assert_uint_eq(mistakes.count, 4);
    mistakes.count = 0;
    for (size_t i = 0; i < 4; i++) {
        ck_assert_int_eq(outcomes[i], WEFT_MISTAKE);
    }
    weft_value_free(heap, &game_Bag_type, &stale);
    assert_bag(bob, BOB);
}

TEST(copy_may_be_pointed_at_the_programs_own_items_long_after) {
    game_Bag bag = bag_in(ann);
    assert_ok(weft_entity_destroy(world, ann));
    play(row, NULL);
    bag.label.text = "eve";
    bag.items.items = (const int32_t[]){7, 8, 9};
    bag.pages.count = 0;
    assert_ok(game_Bag_set(world, bob, bag));
    assert_bag(bob, "eve 7 8 9");
}

TEST(freeing_a_borrowed_copy_frees_nothing) {
    game_Bag bag = bag_in(ann);
    weft_value_free(heap, &game_Bag_type, &bag);
    play(row, NULL);
    assert_bag(ann, ANN);
}

TEST(what_the_host_copies_or_builds_is_its_own_until_it_frees_it) {
    game_Bag moved[2];
    game_Bag bag = bag_in(ann);
    assert_ok(weft_value_copy(heap, &game_Bag_type, &bag, &(game_Bag){.label = bag.label}));
    game_Bag built = {0};
    assert_ok(weft_string_set(heap, &built.label, "built"));
    moved[0] = bag;
    moved[1] = built;
    for (int32_t i = 0; i < 6; i++) {
        assert_ok(game_i32_list_push(heap, &moved[i % 2].items, i));
        assert_ok(game_Bag_set(world, bob, moved[i % 2]));
        play(row, NULL);
        assert_ok(weft_world_trim(world));
    }
    ck_assert_str_eq(describe(moved[0]), "ann 0 2 4");
    ck_assert_str_eq(describe(moved[1]), "built 1 3 5");
    BAG(bob, items) = moved[0].items;
    play(row, NULL);
    weft_value_free(heap, &game_Bag_type, &moved[0]);
    play(row, NULL);
    assert_bag(bob, "built 0 2 4"); /* and the world frees moved[1], which the host forgets */
}

TEST(item_of_a_list_may_be_edited_in_place_after_the_list_has_grown) {
    assert_ok(game_Page_list_insert(heap, &BAG(ann, pages), 0, (game_Page){0}));
    for (int i = 0; i < 3; i++) {
        assert_ok(game_Page_list_insert(heap, &BAG(ann, pages), 0, (game_Page){0}));
        assert_ok(game_Page_list_erase(heap, &BAG(ann, pages), 1));
    }
    game_Page *pages = (game_Page *)BAG(ann, pages).items;
    assert_ok(weft_string_set(heap, &pages[0].title, "new"));
    assert_ok(game_i32_list_push(heap, &pages[1].marks, 4));
    play(row, NULL);
    assert_bag(ann, "ann 1 2 3 (new) (ann 1 2 3 4)");
}

TEST(erased_item_may_be_pushed_again) {
    game_Page page = BAG(ann, pages).items[0];
    assert_ok(game_Page_list_erase(heap, &BAG(ann, pages), 0));
    assert_ok(game_Page_list_push(heap, &BAG(bob, pages), page));
    play(row, NULL);
    assert_bag(bob, BOB " (ann 1 2 3)");
}

/* ---- Costs ---- */

TEST(put_replaces_one_item_and_moves_no_other) {
    game_string_list *lines = &game_Shelf_resource(world)->lines;
    for (int i = 0; i < 64; i++) {
        assert_ok(game_string_list_push(heap, lines, weft_string_of("unread")));
    }
    const weft_string *items = lines->items;
    const char *neighbour = items[8].text;
    assert_ok(game_string_list_put(heap, lines, 7, weft_string_of(items[7].text + 2)));
    ck_assert(lines->items == items && items[8].text == neighbour);
    ck_assert_str_eq(items[7].text, "read");
}

static void count_up(weft_heap unused, weft_entity entity, game_Bag *bag) {
    (void)unused, (void)entity;
    bag->number++;
}

static void rewrite_all(const reach *ctx) {
    edit_and_forget(ctx);
    swap_by_store(ctx);
    game_string_list_clear(ctx->heap, &ctx->shelf->lines);
    game_string_list_push(ctx->heap, &ctx->shelf->lines, weft_string_of("again"));
    game_Bag_queue_add(ctx->add, bob, bag_of("bob", 5));
}

TEST(steady_frames_allocate_nothing_for_strings_and_lists) {
    the_script = (script){.row = count_up, .reach = rewrite_all};
    size_t calls = 0;
    for (int frame = 0; frame < 40; frame++) {
        calls = frame == 10 ? allocator.calls : calls;
        assert_ok(weft_update(world, 0));
    }
    ck_assert_uint_eq(allocator.calls, calls);
    ck_assert_uint_eq(the_script.changed_bags, 2);
}

static void store_often(const reach *ctx) {
    for (int i = 0; i < 1000; i++) {
        game_Bag bag = {0};
        game_Bag_lookup(ctx->lookup, ann, &bag);
        bag.number++;
        game_Bag_store(ctx->store, ann, bag);
    }
}

TEST(store_keeps_the_strings_and_lists_that_it_does_not_change) {
    game_Bag before = bag_in(ann);
    play(reach, store_often);
    game_Bag after = bag_in(ann);
    ck_assert(after.number == 1000 && after.label.text == before.label.text && after.pages.items == before.pages.items);
}

TEST(memory_is_bounded_in_a_world_that_is_never_updated) {
    size_t faults = 0;
    for (int32_t i = 0; i < 4000; i++) {
        game_Bag bag = {0};
        faults += !game_Bag_get(world, ann, &bag) || game_i32_list_resize(heap, &bag.items, 4000) != WEFT_OK;
        game_i32_list_edit(heap, &bag.items)[0] = i;
        faults += game_Bag_set(world, ann, bag) != WEFT_OK || game_Bag_set(world, bob, bag) != WEFT_OK;
    }
    ck_assert_uint_eq(faults, 0);
    ck_assert_uint_lt(allocator.bytes, 4 << 20); /* of the 300 MiB that went through it */
}

TEST(owner_is_edited_in_place_after_its_row_has_moved) {
    const int32_t *items = bag_in(bob).items.items;
    for (int i = 0; i < 100; i++) {
        assert_ok(game_Moved_set(world, spawn_bag("filler", 1)));
    }
    assert_ok(weft_entity_destroy(world, ann));
    assert_ok(game_i32_list_put(heap, &BAG(bob, items), 0, 8));
    assert_ok(game_Moved_set(world, bob));
    play(row, count_up);
    assert_ok(weft_world_trim(world));
    assert_ok(game_i32_list_put(heap, &BAG(bob, items), 1, 9));
    ck_assert(bag_in(bob).items.items == items && items[0] == 8 && items[1] == 9);
}

static void note_labels(void *user, const game_Shelf *before, const game_Shelf *after) {
    sprintf(user, "%s to %s", before->bag_label.text, after->bag_label.text);
}

TEST(subscribers_copy_survives_a_trim) {
    char heard[64] = "";
    assert_ok(game_Shelf_insert(world, (game_Shelf){.bag_label = weft_string_of("old")}));
    game_Shelf_subscribe(world, NULL, note_labels, heard);
    assert_ok(weft_world_trim(world));
    reuse_freed_memory();
    game_Shelf_resource(world)->bag_label = bag_in(ann).label;
    play(row, NULL);
    ck_assert_str_eq(heard, "old to ann");
}
