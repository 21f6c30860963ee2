/* What is exported loads as the same entities. */
#include "fixture.h"

#include <float.h>
#include <math.h>
#include <sys/stat.h>

FIXTURE(open_world, close_world)

static void assert_exports(weft_scene_selection selection, const char *expected) {
    weft_scene_json json;
    assert_loaded(weft_scene_export_memory(world, &json, &selection));
    ck_assert_str_eq(json.text, quoted(expected));
    ck_assert_uint_eq(json.length, strlen(expected));
    weft_scene_json_free(&json);
}

/* Replaces the world with a new one, loaded from its export, and returns the old one. */
static weft_world *reload(void) {
    weft_world *old = world;
    weft_scene_json json;
    assert_loaded(weft_scene_export_memory(old, &json, &(weft_scene_selection){.resources = true}));
    world = make_world();
    assert_loaded(weft_scene_spawn(world, weft_scene_string("copy", json.text), weft_entity_null(), NULL));
    weft_scene_json_free(&json);
    return old;
}

/* Made in the order of a file, so that a copy gets the same handles. */
static void fill_world(void) {
    weft_entity pack = game_Rock_spawn(world, NULL);
    weft_entity cub = game_wolves_acquire(world, NULL);
    weft_entity bare = weft_entity_create(world);
    weft_entity hero = weft_entity_create(world);
    assert_ok(weft_entity_set_parent(world, cub, pack));
    assert_ok(weft_entity_set_parent(world, bare, pack));
    assert_ok(weft_entity_set_name(world, hero, "H\xC3\xA9ro \"\\\n"));
    assert_ok(weft_entity_set_active(world, cub, false));
    assert_ok(game_Follower_set(world, cub, (game_Follower){.leader = bare}));
    assert_ok(weft_component_set(world, &game_Body_component, cub,
                                 &(game_Body){0.1F, 77, GAME_LAYER_AIR | GAME_LAYER_DEEP | 1ULL << 63}));
    assert_ok(game_Body_enable(world, cub, false));
    assert_ok(game_Enemy_remove(world, cub));
    assert_ok(weft_component_set(world, &game_Body_component, hero, NULL));
    assert_ok(game_Position_remove(world, hero));
    assert_ok(magic_Glow_set(world, hero));
    const game_Item items[] = {{weft_string_of("\t\x01"), 255, pack}, {weft_string_of(""), 0, hero}};
    game_Bag bag = {game_Item_list_of(items, 2), {{items[1]}, 1}, "abcd", {INT16_MIN, 0, INT16_MAX}, true, 5, NULL};
    assert_ok(game_Bag_set(world, hero, bag));
    assert_ok(game_Rules_insert(world, (game_Rules){.motto = weft_string_of("onward"), .hero = cub}));
    assert_ok(game_Boss_insert(world, (game_Boss){weft_string_of("Ogre")}));
}

TEST(a_world_loads_back_as_the_same_entities) {
    fill_world();
    weft_world *old = reload();
    ck_assert_uint_eq(weft_entity_count(world), 4);
    for (weft_entity e = weft_entity_first(old); !weft_entity_is_null(e); e = weft_entity_next(old, e)) {
        char before[1024];
        char after[1024];
        weft_entity_format(before, sizeof before, old, e);
        weft_entity_format(after, sizeof after, world, e);
        ck_assert_str_eq(after, before);
        assert_same_entity(weft_entity_next_sibling(world, e), weft_entity_next_sibling(old, e));
    }
    assert_same_entity(game_Rules_read(world)->hero, game_Rules_read(old)->hero);
    ck_assert_str_eq(game_Boss_read(world)->title.text, "Ogre");
    weft_world_destroy(old);
}

TEST(extreme_numbers_keep_their_bits) {
    game_Numbers numbers = {
        UINT64_MAX,
        INT64_MIN,
        {FLT_MAX, FLT_TRUE_MIN, -0.0F, INFINITY, -INFINITY, NAN, 7.038531e-26F},
        {-DBL_MAX, DBL_TRUE_MIN, -0.0, -INFINITY, -NAN, 1e22, 0x1p63},
    };
    memcpy(&numbers.singles[7], &(uint32_t){0xFFC12345}, sizeof(float));
    memcpy(&numbers.doubles[7], &(uint64_t){0x7FF8000000000001}, sizeof(double));
    weft_entity entity = weft_entity_create(world);
    assert_ok(game_Numbers_set(world, entity, numbers));
    weft_world_destroy(reload());
    ck_assert_mem_eq(game_Numbers_pointer(world, entity), &numbers, sizeof numbers);
}

TEST(a_subtree_is_laid_out_for_reading) {
    fill_world();
    weft_entity pack = game_Rock_first(world);
    assert_ok(weft_entity_set_parent(world, pack, weft_entity_create(world)));
    assert_exports((weft_scene_selection){.root = pack},
                   "{\n"
                   "  `weft_scene`: 1,\n"
                   "  `entities`: [\n"
                   "    {\n"
                   "      `prefab`: `Rock`,\n"
                   "      `components`: {\n"
                   "        `Position`: {`x`: 0.0, `y`: 2.0}\n"
                   "      },\n"
                   "      `children`: [\n"
                   "        {\n"
                   "          `pool`: `wolves`,\n"
                   "          `active`: false,\n"
                   "          `components`: {\n"
                   "            `Body`: {`mass`: 0.1, `team`: 77, `layers`: [`air`, `deep`, `9223372036854775808`]},\n"
                   "            `Follower`: {`leader`: 1},\n"
                   "            `Position`: {`x`: 0.0, `y`: 2.0},\n"
                   "            `Enemy`: null\n"
                   "          },\n"
                   "          `disabled`: [\n"
                   "            `Body`\n"
                   "          ]\n"
                   "        },\n"
                   "        {\n"
                   "          `id`: 1\n"
                   "        }\n"
                   "      ]\n"
                   "    }\n"
                   "  ]\n"
                   "}\n");
}

#define FOLLOWING(leader)                                                                                              \
    "{\n  `weft_scene`: 1,\n  `entities`: [\n    {\n      `components`: {\n        `Follower`: {`leader`: " leader     \
    "}\n      }\n    }\n  ]\n}\n"

TEST(a_reference_out_of_a_subtree_needs_a_name) {
    weft_entity leader = weft_entity_create(world);
    weft_scene_selection selection = {.root = weft_entity_create(world)};
    assert_ok(game_Follower_set(world, selection.root, (game_Follower){.leader = leader}));
    weft_scene_json json;
    ck_assert_int_eq(weft_scene_export_memory(world, &json, &selection), WEFT_BAD_VALUE);
    ck_assert_str_eq(weft_world_error(world), "cannot export 2v1: Follower.leader refers to an unnamed entity that is "
                                              "not exported; name that one, or set cut_dangling");
    ck_assert_ptr_null(json.text);
    assert_exports((weft_scene_selection){.root = selection.root, .cut_dangling = true}, FOLLOWING("null"));
    assert_ok(weft_entity_set_name(world, leader, "King"));
    assert_exports(selection, FOLLOWING("`King`"));
    assert_ok(weft_entity_destroy(world, leader));
    assert_exports(selection, FOLLOWING("null"));
    selection.root = leader;
    ck_assert_int_eq(weft_scene_export_memory(world, &json, &selection), WEFT_STALE_ENTITY);
}

TEST(a_scene_exports_as_its_members_in_their_order) {
    weft_entity scene;
    assert_exports((weft_scene_selection){0}, "{\n  `weft_scene`: 1\n}\n");
    assert_loaded(weft_scene_load(world, level(SCENE("{`name`: `a`}, {}")), &scene));
    assert_ok(weft_entity_set_parent(world, named("a"), weft_entity_null()));
    assert_ok(weft_entity_set_parent(world, named("a"), scene));
    static const char both[] =
        "{\n  `weft_scene`: 1,\n  `entities`: [\n    {},\n    {\n      `name`: `a`\n    }\n  ]\n}\n";
    assert_exports((weft_scene_selection){.root = scene}, both);
    assert_exports((weft_scene_selection){0}, both);
}

/* At 15 the members are the first to be written with "parent". */
TEST_LOOP(the_members_of_a_scene_go_under_the_entity_that_holds_the_scene_root, 0, 18) {
    assert_loaded(weft_scene_load(world, level(SCENE("{`name`: `a`}, {`name`: `b`}")), NULL));
    weft_entity top = weft_entity_create(world);
    assert_ok(weft_entity_set_name(world, top, "folder"));
    assert_ok(weft_entity_set_parent(world, named("weft.scenes"), top));
    for (int i = 0; i < _i; i++) {
        weft_entity above = weft_entity_create(world);
        assert_ok(weft_entity_set_parent(world, top, above));
        top = above;
    }
    weft_world_destroy(reload());
    ck_assert_uint_eq(weft_entity_count(world), 3 + (size_t)_i);
    assert_same_entity(weft_entity_first_child(world, named("folder")), named("a"));
    assert_same_entity(weft_entity_next_sibling(world, named("a")), named("b"));
}

TEST(an_entity_that_was_put_beside_the_scenes_is_exported) {
    assert_loaded(weft_scene_load(world, level(SCENE("{`name`: `a`}")), NULL));
    assert_loaded(weft_scene_spawn(world, level(SCENE("{`prefab`: `Rock`, `children`: [{`name`: `b`}]}, {}")),
                                   named("weft.scenes"), NULL));
    weft_world_destroy(reload());
    ck_assert_uint_eq(weft_entity_count(world), 4);
    ck_assert(game_Rock_is(world, weft_entity_parent(world, named("b"))));
    assert_null_entity(weft_entity_parent(world, named("a")));
}

TEST(the_scene_root_and_a_renamed_scene_export_as_their_members) {
    static const char member[] = "{\n  `weft_scene`: 1,\n  `entities`: [\n    {}\n  ]\n}\n";
    weft_entity scene;
    assert_loaded(weft_scene_load(world, level(SCENE("{}")), &scene));
    assert_ok(weft_entity_set_parent(world, named("weft.scenes"), weft_entity_create(world)));
    assert_exports((weft_scene_selection){.root = named("weft.scenes")}, member);
    assert_ok(weft_entity_set_name(world, scene, "renamed"));
    assert_exports((weft_scene_selection){.root = scene}, member);
}

TEST(a_small_export_from_a_large_world_takes_little_memory) {
    assert_ok(weft_prefab_spawn_many(world, &game_Rock_prefab, NULL, 100000, NULL));
    weft_scene_selection selection = {.root = weft_entity_create(world)};
    weft_scene_json json;
    largest_request = 0;
    assert_loaded(weft_scene_export_memory(world, &json, &selection));
    ck_assert_uint_lt(largest_request, 4096);
    weft_scene_json_free(&json);
}

TEST(a_component_that_is_implied_twice_is_omitted_once) {
    weft_entity wolf = game_Wolf_spawn(world, NULL);
    assert_ok(game_Position_remove(world, wolf));
    assert_ok(game_Enemy_remove(world, wolf));
    weft_world_destroy(reload());
    ck_assert(game_Wolf_is(world, wolf) && game_Body_has(world, wolf));
    ck_assert(!game_Position_has(world, wolf) && !game_Enemy_has(world, wolf));
}

TEST(a_chain_100000_deep_needs_no_recursion) {
    enum { DEPTH = 100000 };
    weft_entity top = weft_entity_create(world);
    size_t faults = 0;
    for (int i = 1; i < DEPTH; i++) {
        weft_entity above = weft_entity_create(world);
        faults += weft_entity_set_parent(world, top, above) != WEFT_OK;
        top = above;
    }
    ck_assert_uint_eq(faults, 0);
    assert_ok(weft_entity_set_name(world, top, "top"));
    weft_world_destroy(reload());
    size_t depth = 0;
    for (weft_entity e = named("top"); !weft_entity_is_null(e); e = weft_entity_first_child(world, e)) {
        depth++;
    }
    ck_assert_uint_eq(depth, DEPTH);
    ck_assert_uint_eq(weft_entity_count(world), DEPTH);
}

TEST(a_file_is_replaced_only_by_a_whole_one) {
    spawn(SCENE("{`name`: `a`}"));
    assert_loaded(weft_scene_export_file(world, scratch_path(), NULL));
    assert_ok(game_Boss_insert(world, (game_Boss){weft_string_of("caf\xE9")}));
    ck_assert_int_eq(weft_scene_export_file(world, scratch_path(), &(weft_scene_selection){.resources = true}),
                     WEFT_BAD_VALUE);
    ck_assert_str_eq(weft_world_error(world),
                     "cannot export the resource: Boss.title is not UTF-8 text, which is all that JSON holds");
    weft_entity scene;
    assert_loaded(weft_scene_load(world, weft_scene_file(scratch_path()), &scene));
    ck_assert_int_eq(remove(scratch_path()), 0);
    assert_same_entity(weft_scene_of(world, named("a (1)")), scene);

    ck_assert_int_eq(weft_scene_export_file(world, "no/such.json", NULL), WEFT_IO_ERROR);
    ck_assert_str_eq(weft_world_error(world), "no/such.json: error: cannot write the scene: No such file or directory");
}

TEST_LOOP(a_replaced_file_keeps_its_permissions, 0, 2) {
    mode_t mode = _i == 0 ? 0600 : 0664;
    assert_loaded(weft_scene_export_file(world, scratch_path(), NULL));
    ck_assert_int_eq(chmod(scratch_path(), mode), 0);
    spawn(SCENE("{`name`: `a`}"));
    assert_loaded(weft_scene_export_file(world, scratch_path(), NULL));
    struct stat status;
    ck_assert_int_eq(stat(scratch_path(), &status), 0);
    assert_loaded(weft_scene_load(world, weft_scene_file(scratch_path()), NULL));
    ck_assert_int_eq(remove(scratch_path()), 0);
    ck_assert_uint_eq(status.st_mode & 0777, mode);
    named("a (1)");
}

TEST(an_export_without_memory_fails_whole) {
    fill_world();
    weft_scene_json whole;
    weft_scene_json json;
    size_t before = heap.calls;
    assert_loaded(weft_scene_export_memory(world, &whole, NULL));
    size_t calls = heap.calls - before;
    ck_assert_uint_ge(calls, 3);
    for (size_t nth = 1; nth <= calls; nth++) {
        test_heap_fail_at(&heap, nth);
        ck_assert_int_eq(weft_scene_export_memory(world, &json, NULL), WEFT_NO_MEMORY);
        ck_assert_ptr_null(json.text);
    }
    weft_scene_json_free(&whole);
}

TEST(local_names_survive_an_export_and_are_referred_to_by_id) {
    weft_entity tank = weft_entity_create(world);
    weft_entity turret = weft_entity_create(world);
    assert_ok(weft_entity_set_name(world, tank, "tank"));
    assert_ok(weft_entity_set_parent(world, turret, tank));
    assert_ok(weft_entity_set_local_name(world, turret, "turret"));
    assert_ok(game_Follower_set(world, tank, (game_Follower){.leader = turret}));
    weft_entity_clone_tree(world, tank);
    weft_world_destroy(reload());

    turret = weft_entity_find_path(world, weft_entity_null(), "tank (1)/turret");
    game_Follower follower = {0};
    ck_assert(game_Follower_get(world, weft_entity_find(world, "tank (1)"), &follower) &&
              weft_entity_alive(world, turret));
    assert_same_entity(follower.leader, turret);
    ck_assert(weft_entity_is_null(weft_entity_find(world, "turret")));
}
