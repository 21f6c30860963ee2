/* Assigning with `=` to a string, a list or a struct that is in a world. */
#include "fixture.h"

FIXTURE(open_world, close_world)

static game_Bag source;

static void assign_source(weft_heap unused, weft_entity entity, game_Bag *bag) {
    (void)unused;
    if (weft_entity_equal(entity, bob)) {
        *bag = source;
    }
}

static void assign_by_store_pointer(const reach *ctx) {
#ifdef VARIANT_FIELDS
    game_Bag_fields bag = game_Bag_store_pointer(ctx->store, bob);
    *bag.label = source.label;
    *bag.items = source.items;
    *bag.pages = source.pages;
#else
    *game_Bag_store_pointer(ctx->store, bob) = source;
#endif
}

static void assign_by_host_row(void) {
    BAG(bob, label) = source.label;
    BAG(bob, items) = source.items;
    BAG(bob, pages) = source.pages;
}

static void assign_by_host_loop(void) {
    WEFT_EACH(game_bags, row, world) {
        if (weft_entity_equal(row.entity, bob)) {
            FIELD(row.bag, label) = source.label;
            FIELD(row.bag, items) = source.items;
            FIELD(row.bag, pages) = source.pages;
        }
    }
}

static void assign_by_host_pointer(void) {
#ifdef VARIANT_FIELDS
    game_bags_batch batch;
    weft_cursor cursor = game_bags_begin(world);
    ck_assert(game_bags_next_batch(&cursor, &batch) && weft_entity_equal(batch.entities[1], bob));
    batch.bag.label[1] = source.label;
    batch.bag.items[1] = source.items;
    batch.bag.pages[1] = source.pages;
#else
    *game_Bag_pointer(world, bob) = source;
#endif
}

enum {
    BY_ROW,
    BY_OPTIONAL_ROW,
    BY_STORE_POINTER,
    BY_HOOK,
    BY_EXCLUSIVE,
    BY_HOST_ROW,
    BY_HOST_LOOP,
    BY_HOST_POINTER,
    ROUTES
};

/* Assigns `source` to Bob's bag, and runs a frame. */
static void assign_by(int route) {
    if (route == BY_ROW) {
        play(row, assign_source);
    } else if (route == BY_OPTIONAL_ROW) {
        assert_ok(game_Link_set(world, bob, (game_Link){ann}));
        play(optional_row, assign_source);
    } else if (route == BY_STORE_POINTER) {
        play(reach, assign_by_store_pointer);
    } else if (route == BY_HOOK) {
        assert_ok(game_Bag_remove(world, bob));
        the_script.hook = assign_source;
        assert_ok(game_Bag_set(world, bob, bag_of("bob", 5)));
        play(hook, NULL);
    } else if (route == BY_EXCLUSIVE) {
        play(alone, assign_by_host_row);
    } else {
        (route == BY_HOST_ROW    ? assign_by_host_row
         : route == BY_HOST_LOOP ? assign_by_host_loop
                                 : assign_by_host_pointer)();
        play(row, NULL);
    }
}

/* A frame's first commit ends the life of the host's copies, but not that of the world's own values. */
TEST_LOOP(assigned_struct_becomes_a_copy_of_its_own, 0, ROUTES) {
    source = bag_in(ann);
    assign_by(_i);
    ck_assert_uint_eq(the_script.changed_bags, 1);
    assert_ok(game_i32_list_put(heap, &BAG(ann, items), 0, 9));
    assert_ok(weft_string_set(heap, &BAG(bob, label), "rob"));
    assert_bag(ann, "ann 9 2 3 (ann 1 2 3)");
    assert_ok(weft_entity_destroy(world, ann));
    play(row, NULL);
    assert_bag(bob, "rob 1 2 3 (ann 1 2 3)");
}

TEST_LOOP(zeroed_or_default_struct_may_be_assigned, 0, ROUTES) {
    source = game_Bag_default();
    assign_by(_i);
    assert_ok(weft_string_append(heap, &BAG(bob, label), "!"));
    assert_bag(bob, "a plain bag!");
    source = (game_Bag){0};
    assign_by(_i);
    assert_bag(bob, "");
}

TEST_LOOP(assigned_view_of_the_programs_memory_is_named, 0, ROUTES) {
    source = (game_Bag){.label = weft_string_of("on the stack, for all that Weft knows")};
    assign_by(_i);
    assert_mistake(&mistakes, "left Bag.label of entity 2v1 with text or items that the world does not own");
    assert_bag(bob, "");
}

TEST_LOOP(assigned_stale_copy_is_named, 0, ROUTES) {
    source = bag_in(ann);
    assert_ok(weft_entity_destroy(world, ann));
    play(row, NULL);
    ann = spawn_bag("another ann", 3);
    assert_ok(game_Bag_remove(world, bob));
    assert_ok(game_Bag_set(world, bob, bag_of("bob", 5)));
    assign_by(_i);
    assert_mistake(&mistakes, "left Bag.label of entity 2v1 with a stale copy");
    assert_bag(bob, "");
    assert_bag(ann, "another ann 1 2 3 (another ann 1 2 3)");
}

TEST_LOOP(values_that_are_assigned_over_are_freed_as_play_goes_on, 0, ROUTES) {
    size_t most = 0;
    for (int frame = 0; frame < 400; frame++) {
        source = bag_in(ann);
        assign_by(_i);
        most = frame < 200 && allocator.bytes > most ? allocator.bytes : most;
    }
    ck_assert_uint_le(allocator.bytes, most);
    assert_bag(bob, ANN);
}

static void swap_labels(weft_heap unused, weft_string *first, weft_string *last) {
    (void)unused;
    weft_string kept = *first;
    *first = *last;
    *last = kept;
}

static void swap_and_edit(weft_heap its_heap, weft_string *first, weft_string *last) {
    swap_labels(its_heap, first, last);
    weft_string_append(its_heap, first, "by");
    weft_string_set(its_heap, last, last->text + 1);
}

TEST(two_rows_may_swap_their_values) {
    play(walk, swap_labels);
    assert_bag(ann, "bob 1 2 3 (ann 1 2 3)");
    assert_bag(bob, "ann 1 2 3 4 5 (bob 1 2 3 4 5)");
    play(walk, swap_and_edit);
    assert_bag(ann, "annby 1 2 3 (ann 1 2 3)");
    assert_bag(bob, "ob 1 2 3 4 5 (bob 1 2 3 4 5)");
}

TEST_LOOP(swap_is_found_among_more_pointers_than_are_worth_noting, 0, 2) {
    for (int i = 0; _i == 0 && i < 20; i++) {
        row_of(ann);
    }
    if (_i == 0) {
        swap_labels(heap, &BAG(ann, label), &BAG(bob, label));
    }
    the_script.idle_walks = 20;
    play(walk, _i == 0 ? NULL : swap_labels);
    assert_ok(weft_entity_destroy(world, bob));
    play(row, NULL);
    assert_bag(ann, "bob 1 2 3 (ann 1 2 3)");
}

static void share_and_append(weft_heap its_heap, weft_string *first, weft_string *last) {
    *last = *first;
    weft_string_append(its_heap, first, "a");
}

static void share_and_overwrite(weft_heap its_heap, weft_string *first, weft_string *last) {
    *last = *first;
    weft_string_set(its_heap, first, "eve");
}

TEST(original_may_grow_under_an_alias_but_overwriting_it_is_named) {
    play(walk, share_and_append);
    ck_assert_str_eq(bag_in(ann).label.text, "anna");
    ck_assert_str_eq(bag_in(bob).label.text, "ann");
    play(walk, share_and_overwrite);
    assert_mistake(&mistakes, "walk left Bag.label of entity 2v1 with a stale copy");
    ck_assert_str_eq(bag_in(ann).label.text, "eve");
}

static void undo_growth(weft_heap its_heap, weft_entity entity, game_Bag *bag) {
    game_Bag before = *bag;
    weft_string_append(its_heap, &bag->label, "x");
    for (uint32_t i = 0; i < 20 * entity.index - 19; i++) {
        game_i32_list_push(its_heap, &bag->items, 0);
        game_Page_list_push(its_heap, &bag->pages, before.pages.items[0]);
    }
    *bag = before;
}

TEST(earlier_copy_may_be_put_back_after_appending) {
    play(row, undo_growth);
    assert_bag(ann, ANN);
    assert_bag(bob, BOB);
}

static void undo_on_sign(weft_heap its_heap, weft_entity entity, game_Sign *sign) {
    game_Sign before = *sign;
    weft_string_append(its_heap, &sign->text,
                       weft_entity_equal(entity, ann) ? "!" : ", and far more than there is room for");
    *sign = before;
}

TEST(row_that_ends_with_the_bytes_that_it_began_with_is_settled_too) {
    assert_ok(game_Sign_set(world, ann, (game_Sign){weft_string_of("left")}));
    assert_ok(game_Sign_set(world, bob, (game_Sign){weft_string_of("right")}));
    play(sign, undo_on_sign);
    game_Sign sign;
    ck_assert(game_Sign_get(world, ann, &sign) && strcmp(sign.text.text, "left") == 0);
    ck_assert(game_Sign_get(world, bob, &sign) && strcmp(sign.text.text, "right") == 0);
}

static void shift_tags(weft_heap its_heap, weft_entity entity, game_Bag *bag) {
    (void)entity;
    bag->tags.count = 3;
    bag->tags.items[2] = bag->label;
    weft_string_set(its_heap, &bag->tags.items[1], "second");
    memmove(bag->tags.items, bag->tags.items + 1, 2 * sizeof(weft_string));
    bag->tags.count = 2;
    bag->pages.count--;
    bag->items.count--;
}

TEST(bounded_list_may_be_shifted_and_a_count_lowered_by_hand) {
    play(row, shift_tags);
    game_Bag bag = bag_in(ann);
    ck_assert_str_eq(bag.tags.items[0].text, "second");
    ck_assert_str_eq(bag.tags.items[1].text, "ann");
    assert_ok(game_Page_list_push(heap, &BAG(ann, pages), bag_in(bob).pages.items[0]));
    assert_bag(ann, "ann 1 2 (bob 1 2 3 4 5)");
}

static void share_with_singletons(const reach *ctx) {
    game_Bag bag = {0};
    game_Bag_lookup(ctx->lookup, ann, &bag);
    ctx->shelf->bag_label = bag.pages.items[0].title;
    *ctx->note = bag.label;
    game_Said_emit(ctx->emit, (game_Said){bag.label});
}

static void shelve_note_and_event(const reach *ctx) {
    game_string_list_push(ctx->heap, &ctx->shelf->lines, *ctx->note);
    *ctx->note = ctx->heard.items[0].text;
    weft_string_append(ctx->heap, ctx->note, " said");
    game_string_list_push(ctx->heap, &ctx->shelf->lines, *ctx->note);
    game_string_list_push(ctx->heap, &ctx->shelf->lines, ctx->heard.items[0].text);
}

TEST(resources_and_locals_take_copies_of_components_items_and_events) {
    play(reach, share_with_singletons);
    assert_ok(weft_entity_destroy(world, ann));
    play(reach, shelve_note_and_event);
    const game_Shelf *shelf = game_Shelf_read(world);
    ck_assert_str_eq(shelf->bag_label.text, "ann");
    ck_assert_str_eq(shelf->lines.items[0].text, "ann");
    ck_assert_str_eq(shelf->lines.items[1].text, "ann said");
    ck_assert_str_eq(shelf->lines.items[2].text, "ann");
}

TEST(host_may_assign_through_a_resource_pointer_that_it_took_long_ago) {
    game_Shelf *shelf = game_Shelf_resource(world);
    play(row, NULL);
    shelf->bag_label = bag_in(ann).label;
    assert_ok(weft_entity_destroy(world, ann));
    play(row, NULL);
    ck_assert_str_eq(shelf->bag_label.text, "ann");
    shelf->bag_label = weft_string_of("borrowed");
    play(row, NULL);
    assert_mistake(&mistakes, "the host left Shelf.bag_label with text or items");
}

TEST(alias_survives_moves_overwrites_and_deaths_before_the_next_update) {
    weft_entity eve = spawn_bag("eve", 1);
    BAG(bob, items) = BAG(eve, items) = BAG(ann, items);
    assert_ok(game_Moved_set(world, bob));
    assert_ok(game_Bag_set(world, eve, bag_of("eve", 2)));
    assert_ok(weft_entity_destroy(world, ann));
    for (int i = 0; i < 100; i++) {
        spawn_bag("filler", 5);
    }
    assert_ok(weft_world_trim(world));
    reuse_freed_memory();
    assert_bag(bob, "bob 1 2 3 (bob 1 2 3 4 5)");
    assert_bag(eve, "eve 1 2 (eve 1 2)");
}

TEST(snapshots_saves_and_clones_see_an_assignment_at_once) {
    weft_snapshot *before = weft_snapshot_create(world);
    source = bag_in(ann);
    assign_by_host_row();
    uint64_t hash = weft_world_hash(world);
    weft_snapshot *after = weft_snapshot_create(world);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    weft_entity twin = weft_entity_clone(world, bob);
    assert_bag(twin, ANN);

    assert_ok(weft_snapshot_restore(before, world));
    play(row, NULL);
    assert_bag(bob, BOB);
    for (int route = 0; route < 2; route++) {
        assert_ok(route == 0 ? weft_snapshot_restore(after, world) : weft_load_memory(world, save.bytes, save.size));
        ck_assert_uint_eq(weft_world_hash(world), hash);
        const int32_t *items = bag_in(bob).items.items;
        assert_ok(game_i32_list_put(heap, &BAG(bob, items), 0, 9));
        ck_assert_ptr_eq(bag_in(bob).items.items, items); /* so the restored value is an owner */
        play(row, NULL);
        assert_bag(ann, ANN);
        assert_bag(bob, "ann 9 2 3 (ann 1 2 3)");
    }
    weft_save_buffer_free(&save);
    weft_snapshot_destroy(before);
    weft_snapshot_destroy(after);
}

TEST(stale_copy_is_named_before_a_whole_world_is_read) {
    weft_save_buffer save = {0};
    source = bag_in(ann);
    assert_ok(weft_entity_destroy(world, ann));
    assert_ok(weft_world_trim(world));
    for (int reader = 0; reader < 4; reader++) {
        assign_by_host_row();
        if (reader == 0) {
            weft_world_hash(world);
        } else if (reader == 1) {
            weft_snapshot_destroy(weft_snapshot_create(world));
        } else if (reader == 2) {
            ck_assert_uint_eq(weft_world_diff(world, world, NULL, NULL), 0);
        } else {
            assert_ok(weft_save_memory(world, &save));
        }
        assert_mistake(&mistakes, "the host left Bag.label of entity 2v1 with a stale copy");
    }
    weft_save_buffer_free(&save);
}

TEST(value_of_another_world_is_copied) {
    weft_world *other = create_world(1);
    game_Shelf_resource(other)->bag_label = bag_in(ann).label;
    assert_ok(weft_update(other, 0));
    assert_ok(weft_entity_destroy(world, ann));
    play(row, NULL);
    assert_ok(game_Shelf_insert(world, *game_Shelf_read(other)));
    weft_world_destroy(other);
    ck_assert_str_eq(game_Shelf_read(world)->bag_label.text, "ann");
}

static void churn_bag(weft_heap its_heap, weft_entity entity, game_Bag *bag) {
    game_Bag copy = *bag;
    char text[32];
    snprintf(text, sizeof text, "%u", (unsigned)(entity.index * 31 + (uint32_t)bag->number++));
    game_i32_list_push(its_heap, &copy.items, bag->number);
    weft_string_set(its_heap, &bag->label, text);
    bag->items = entity.index % 3 == 0 ? (game_i32_list){0} : copy.items;
    bag->tags = (game_string_list3){.items = {bag->label, bag->tags.items[0]}, .count = 2};
}

static void churn_sign(weft_heap its_heap, weft_entity entity, game_Sign *sign) {
    game_Sign copy = *sign;
    weft_string_append(its_heap, &copy.text, entity.index % 2 == 0 ? "-even" : "-odd");
    *sign = copy;
}

static uint64_t hash_after_churn(uint32_t threads) {
    enum { COUNT = 5000 };
    static weft_entity entities[COUNT];
    weft_world *own = create_world(threads);
    size_t faults = 0;
    for (size_t i = 0; i < COUNT; i++) {
        weft_entity e = entities[i] = weft_entity_create(own);
        faults += game_Bag_set(own, e, bag_of("crowd", i % 5)) != WEFT_OK ||
                  game_Sign_set(own, e, (game_Sign){0}) != WEFT_OK ||
                  game_Link_set(own, e, (game_Link){entities[i / 7]}) != WEFT_OK ||
                  (i % 3 == 0 && game_Odd_set(own, e) != WEFT_OK);
    }
    the_script = (script){.copy_label = true, .row = churn_bag, .sign = churn_sign};
    for (int frame = 0; frame < 5; frame++) {
        faults += weft_update(own, 0) != WEFT_OK;
    }
    game_Sign sign;
    ck_assert(faults == 0 && game_Sign_get(own, entities[COUNT - 1], &sign));
    ck_assert_str_eq(sign.text.text, "22168-even"); /* the label of entity 715 in the frame before */
    uint64_t hash = weft_world_hash(own);
    weft_world_destroy(own);
    return hash;
}

TEST(assignments_give_one_result_at_any_thread_count) {
    uint64_t serial = hash_after_churn(1);
    ck_assert_uint_eq(hash_after_churn(2), serial);
    ck_assert_uint_eq(hash_after_churn(5), serial);
}

TEST_LOOP(assignment_that_is_refused_memory_says_so_and_harms_no_other_value, 1, 8) {
    assert_ok(weft_world_trim(world));
    source = bag_in(ann);
    the_script.row = assign_source;
    test_heap_fail_from(&allocator, (size_t)_i);
    ck_assert_int_eq(weft_update(world, 0), WEFT_NO_MEMORY);
    test_heap_recover(&allocator);
    play(row, assign_source);
    assert_bag(ann, ANN);
    assert_bag(bob, ANN);
}
