/* Resources and locals of more than 1 MiB. */
#include "game.h"
#include "smaller.h"
#include "support/allocator.h"
#include "support/test.h"
#include "weft/scene.h"

enum { LAST = GAME_SIDE - 1 };

static test_heap heap;
static weft_world *world;

static void make_world(void) {
    world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
}

static void destroy_world(void) {
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

FIXTURE(make_world, destroy_world)

static void assert_default(const game_Map *map) {
    size_t others = 0;
    for (size_t i = 0; i < (size_t)GAME_SIDE * GAME_SIDE; i++) {
        others += map->tiles[i / GAME_SIDE][i % GAME_SIDE] != 7;
    }
    ck_assert(others == 0 && map->seed == 5 && map->home.size == 4);
    ck_assert_str_eq(map->home.label, "camp");
    ck_assert_mem_eq(map->edges, ((uint8_t[]){1, 0, 2, 9, 9, 9}), 6);
    ck_assert(map->camps[GAME_LAYER_GROUND].size == 3 && map->camps[GAME_LAYER_AIR].size == 0);
    ck_assert(map->visits.count == 1 && map->visits.items[0].size == 8 && map->visits.items[1].size == 0);
}

TEST(default_is_there_at_first_and_comes_back) {
    game_Map *map = game_Map_resource(world);
    assert_default(map);
    memset(map, 1, sizeof *map);
    assert_ok(game_Map_insert(world, NULL));
    assert_ok(game_Map_insert(world, map));
    assert_default(map);
    memset(map, 1, sizeof *map);
    weft_value_default(&game_Map_type, map);
    assert_default(map);
}

TEST(body_inserts_the_default_or_a_value_and_has_a_large_local) {
    assert_ok(weft_system_enable(world, &game_take_notes_system, true));
    assert_ok(weft_system_enable(world, &game_visit_system, true));
    assert_ok(weft_update(world, 1));
    const game_Notes *notes = game_Notes_read(world);
    ck_assert_str_eq(notes->title.text, "untitled");
    ck_assert(notes->marks.count == 2 && notes->marks.items[1] == 2 && notes->bytes[sizeof notes->bytes - 1] == 1);
    assert_ok(weft_update(world, 1));
    ck_assert_str_eq(notes->title.text, "own");
    ck_assert(notes->marks.count == 0 && notes->bytes[0] == 0 && notes->bytes[sizeof notes->bytes - 1] == 2);
    ck_assert(game_Calls_read(world)->visited == 12 && game_Calls_read(world)->notes == 1);
}

TEST_LOOP(scope_brings_the_default_back_with_or_without_memory, 0, 2) {
    assert_ok(weft_start(world));
    game_Map *map = game_Map_resource(world);
    map->tiles[LAST][LAST] = 1;
    assert_ok(weft_string_set(weft_world_heap(world), &map->name, "hills"));
    test_heap_fail_from(&heap, _i == 0 ? 1 : 1000);
    game_Level_enter(world, GAME_LEVEL_FIRST);
    assert_default(map);
    ck_assert(_i == 0 || strcmp(map->name.text, "valley") == 0);
}

TEST(resource_without_strings_is_overwritten_in_place) {
    game_Heights *heights = game_Heights_resource(world);
    heights->cells[LAST][LAST] = 2;
    assert_ok(game_Heights_insert(world, heights));
    ck_assert_int_eq(heights->cells[LAST][LAST], 2);
    assert_ok(game_Heights_insert(world, NULL));
    ck_assert_int_eq(heights->cells[LAST][LAST], -1);
}

TEST(on_change_starts_from_the_default) {
    game_Map_resource(world)->tiles[0][0] = 1;
    assert_ok(weft_update(world, 1));
    ck_assert_uint_eq(game_Calls_read(world)->home, 0);
    game_Map_resource(world)->home.size = 3;
    assert_ok(weft_update(world, 1));
    ck_assert_uint_eq(game_Calls_read(world)->home, 1);
}

static bool keep_text(void *text, const weft_difference *difference) {
    memcpy(text, difference->text, sizeof difference->text);
    return true;
}

TEST(last_tile_is_hashed_compared_and_rolled_back) {
    uint64_t hash = weft_world_hash(world);
    weft_snapshot *before = weft_snapshot_create(world);
    game_Map_resource(world)->tiles[LAST][LAST] = 8;
    ck_assert(weft_world_hash(world) != hash);
    weft_difference found;
    ck_assert_uint_eq(weft_world_diff(weft_snapshot_view(before), world, keep_text, found.text), 1);
    ck_assert_str_eq(found.text, "resource Map.tiles[1023][1023]: 7 against 8");
    game_Heights_resource(world)->cells[LAST][LAST] = 9;
    assert_ok(weft_snapshot_restore(before, world));
    ck_assert(weft_world_hash(world) == hash);
    weft_snapshot_destroy(before);
}

TEST(load_hook_finds_the_defaults_in_transient_fields) {
    game_Chunks *chunks = game_Chunks_resource(world);
    chunks->all[0][0].mesh = chunks->all[15][31].mesh = 5;
    chunks->all[15][31].cells[0] = chunks->dirty[2] = 9;
    weft_snapshot *now = weft_snapshot_create(world);
    assert_ok(weft_snapshot_restore(now, world));
    ck_assert(chunks->all[0][0].mesh == -1 && chunks->all[15][31].mesh == -1 && chunks->all[15][31].cells[0] == 9);
    ck_assert_mem_eq(chunks->dirty, ((uint8_t[]){2, 1, 1}), 3);
    weft_snapshot_destroy(now);
}

TEST(save_keeps_every_tile) {
    game_Map_resource(world)->tiles[LAST][LAST] = 8;
    assert_ok(game_Notes_insert(world, NULL));
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    weft_world *loaded = game_world_create(NULL);
    assert_ok(weft_load_memory(loaded, save.bytes, save.size));
    ck_assert(weft_world_hash(loaded) == weft_world_hash(world) && game_Map_read(loaded)->tiles[LAST][LAST] == 8);
    weft_save_buffer_free(&save);
    weft_world_destroy(loaded);
}

TEST(save_of_a_smaller_map_loads_into_the_defaults) {
    weft_world *old = smaller_world_create(NULL);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(old, &save));
    game_Map_resource(world)->tiles[LAST][LAST] = 8;
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    const game_Map *map = game_Map_read(world);
    ck_assert(map->tiles[1][1] == 1 && map->tiles[1][2] == 7 && map->tiles[LAST][LAST] == 7 && map->seed == 5);
    weft_save_buffer_free(&save);
    weft_world_destroy(old);
}

TEST(scene_sets_some_tiles_and_keeps_the_rest) {
    const char *text =
        "{\"weft_scene\": 1, \"resources\": {\"Map\": {\"tiles\": [[], [1, 2]]}, \"Notes\": {\"bytes\": [4]}}}";
    assert_ok(weft_scene_spawn(world, weft_scene_string("map", text), weft_entity_null(), NULL));
    const game_Map *map = game_Map_read(world);
    ck_assert(map->tiles[0][1] == 7 && map->tiles[1][1] == 2 && map->tiles[LAST][LAST] == 7);
    ck_assert(game_Notes_read(world)->bytes[0] == 4 && game_Notes_read(world)->bytes[1] == 1);
    ck_assert_str_eq(game_Notes_read(world)->title.text, "untitled");
}
