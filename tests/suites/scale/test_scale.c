/* What must not grow with the number of prefabs, clones or readers, and limits that ordinary programs must not meet. */
#include "game.h"
#include "support/allocator.h"
#include "support/test.h"

#include <stdio.h>

static test_heap heap;
static weft_world *world;

static void open_world(void) {
    world =
        game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap), .max_hook_growth = 1024});
    ck_assert_ptr_nonnull(world);
}

static void close_world(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

FIXTURE(open_world, close_world)

enum { KINDS = 40, ITEMS = 400 };

static const weft_prefab *item_prefab(size_t i) {
    char name[16];
    (void)snprintf(name, sizeof name, "Item%u", (unsigned)(i % KINDS));
    return weft_schema_prefab(&game_schema, name);
}

static size_t count_wrong_items(const weft_entity *items) {
    size_t wrong = 0;
    for (uint32_t i = 0; i < ITEMS; i++) {
        bool alive = i % 5 != 0;
        size_t components = alive ? 1U + (i % 2 == 0) + (i % 3 == 0) : 0;
        wrong += weft_entity_prefab(world, items[i]) != (alive ? item_prefab(i) : NULL);
        wrong += weft_entity_components(world, items[i], NULL, 0) != components;
        wrong += game_Note_has(world, items[i]) != (alive && i % 2 == 0);
        wrong += game_Weight_enabled(world, items[i]) != (alive && i % 3 == 0 && i % 4 != 0);
    }
    return wrong;
}

TEST(entities_of_many_prefabs_in_one_table_keep_their_marks_and_flags) {
    weft_entity items[ITEMS];
    size_t faults = 0;
    for (uint32_t i = 0; i < ITEMS; i++) {
        items[i] = weft_prefab_spawn(world, item_prefab(i), NULL);
    }
    for (uint32_t i = 0; i < ITEMS; i++) {
        faults += i % 2 == 0 && game_Note_set(world, items[i], (game_Note){i}) != WEFT_OK;
        faults += i % 3 == 0 && game_Weight_set(world, items[i], (game_Weight){i}) != WEFT_OK;
        faults += i % 12 == 0 && game_Weight_enable(world, items[i], false) != WEFT_OK;
    }
    weft_snapshot *before = weft_snapshot_create(world);
    assert_ok(weft_world_clear(world));
    assert_ok(game_Tile_spawn_many(world, NULL, ITEMS, NULL));
    assert_ok(weft_snapshot_restore(before, world));
    weft_snapshot_destroy(before);
    for (uint32_t i = 0; i < ITEMS; i += 5) {
        faults += weft_entity_destroy_many(world, &items[i], 1) != WEFT_OK;
    }
    ck_assert_uint_eq(faults + count_wrong_items(items), 0);
    ck_assert_uint_eq(game_Item7_count(world), ITEMS / KINDS);
    ck_assert_uint_eq(game_Item5_count(world), 0);
    assert_ok(weft_world_trim(world));
    ck_assert_uint_eq(count_wrong_items(items), 0);
}

TEST(a_line_of_clones_keeps_short_names) {
    weft_entity first = weft_entity_create(world);
    assert_ok(weft_entity_set_name(world, first, "Slime"));
    weft_entity last = first;
    for (int i = 0; i < 100; i++) {
        last = weft_entity_clone(world, last);
    }
    ck_assert_str_eq(weft_entity_name(world, last), "Slime (100)");
    assert_ok(weft_entity_destroy(world, first));
    ck_assert_str_eq(weft_entity_name(world, weft_entity_clone(world, weft_entity_find(world, "Slime (7)"))),
                     "Slime (101)");
}

TEST(only_a_plain_number_in_a_name_is_replaced) {
    static const char *const names[][2] = {{"Room (2)", "Room (3)"},     {"Room (02)", "Room (02) (1)"},
                                           {"Room (a)", "Room (a) (1)"}, {"(4)", "(4) (1)"},
                                           {"Room(5)", "Room(5) (1)"},   {"Room (6) ", "Room (6)  (1)"}};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        weft_entity second = weft_entity_create(world);
        assert_ok(weft_entity_set_name(world, weft_entity_create(world), names[i][0]));
        assert_ok(weft_entity_set_name(world, second, names[i][0]));
        ck_assert_str_eq(weft_entity_name(world, second), names[i][1]);
    }
}

TEST(hooks_that_do_not_cause_themselves_may_queue_any_number_of_commands) {
    assert_ok(game_Map_set(world, weft_entity_create(world), (game_Map){.tiles = 5000}));
    ck_assert_uint_eq(game_Tile_count(world), 5000);
}

TEST(a_hook_that_causes_itself_may_grow_up_to_the_limit) {
    assert_ok(game_Quad_set(world, weft_entity_create(world), (game_Quad){.depth = 5}));
    ck_assert_uint_eq(game_Quad_count(world), 1 + 4 + 16 + 64 + 256 + 1024);
    assert_ok(weft_world_clear(world));
    ck_assert_int_eq(game_Quad_set(world, weft_entity_create(world), (game_Quad){.depth = 100}), WEFT_ENDLESS_HOOKS);
    ck_assert_ptr_nonnull(
        strstr(weft_world_error(world), "max_hook_growth, and their last commands were dropped: 'Quad_on_add'"));
}

static size_t bytes_for_tiles(bool undoable) {
    assert_ok(weft_world_clear(world));
    assert_ok(weft_world_trim(world));
    assert_ok(weft_lifecycle_reserve(world, undoable));
    assert_ok(game_Tile_spawn_many(world, NULL, 10000, NULL));
    assert_ok(weft_lifecycle_reserve(world, false));
    return heap.bytes;
}

/* A tile has a slot, a hint, a handle, a value and its shadow, which is 36 bytes. An event would be 8 more. */
TEST(entities_reserve_no_events_about_components_that_they_lack) {
    size_t empty = heap.bytes;
    ck_assert_uint_lt(bytes_for_tiles(false) - empty, 10000 * 40);
    ck_assert_uint_lt(bytes_for_tiles(true) - empty, 10000 * 60); /* the trim has kept the old slots */
}

TEST(what_a_loader_has_made_can_be_destroyed_without_memory) {
    weft_entity made[100];
    assert_ok(weft_lifecycle_reserve(world, true));
    assert_ok(game_Tile_spawn_many(world, NULL, 100, made));
    for (uint32_t i = 0; i < 100; i++) {
        game_Note_set(world, made[i], (game_Note){i});
    }
    test_heap_fail_from(&heap, 1);
    assert_ok(weft_entity_destroy_many(world, made, 100));
    test_heap_recover(&heap);
    ck_assert_uint_eq(weft_entity_count(world), 0);
}
