/* Several scenes in one world: the active one, switching, unloading, and going back in time. */
#include "fixture.h"

FIXTURE(open_world, close_world)

static weft_entity load(const char *name, const char *text) {
    weft_entity scene;
    assert_loaded(weft_scene_load(world, weft_scene_string(name, quoted(text)), &scene));
    return scene;
}

/* Like "cave* hud", with a star after the active one. */
static void assert_scenes(const char *expected) {
    char text[200] = "";
    for (weft_entity s = weft_scene_first(world); !weft_entity_is_null(s); s = weft_entity_next_sibling(world, s)) {
        size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, "%s%s%s", used != 0 ? " " : "", weft_scene_name(world, s),
                       weft_entity_equal(s, weft_scene_active(world)) ? "*" : "");
    }
    ck_assert_str_eq(text, expected);
}

TEST(the_first_scene_is_active_until_another_is_chosen) {
    weft_entity cave = load("cave", SCENE(""));
    weft_entity again = load("cave", SCENE("{`name`: `cave`}"));
    load(NULL, SCENE(""));
    assert_scenes("cave* cave (1) scene");
    ck_assert(weft_entity_active(world, named("cave")));
    assert_same_entity(weft_scene_find(world, "cave"), cave);
    assert_null_entity(weft_scene_find(world, "cav"));
    assert_ok(weft_scene_set_active(world, again));
    assert_ok(weft_scene_set_active(world, again));
    ck_assert_int_eq(weft_scene_set_active(world, named("cave")), WEFT_NOT_FOUND);
    assert_scenes("cave cave (1)* scene");
    assert_ok(weft_scene_set_active(world, weft_entity_null()));
    assert_scenes("cave cave (1) scene");
}

TEST(a_scene_is_found_by_the_name_that_it_has_now) {
    char long_name[400] = "";
    memset(long_name, 'a', sizeof long_name - 1);
    weft_entity first = load("cave", SCENE("{`name`: `hill`}, {`name`: `scene:hill`}"));
    weft_entity second = load("den", SCENE(""));
    weft_entity third = load(long_name, SCENE(""));
    assert_same_entity(weft_scene_find(world, long_name), third);
    assert_null_entity(weft_scene_find(world, "hill"));
    assert_null_entity(weft_scene_find(world, "scene:den"));
    assert_null_entity(weft_scene_find(world, NULL));

    assert_ok(weft_entity_set_name(world, first, "lair"));
    assert_same_entity(weft_scene_find(world, "lair"), first);
    assert_null_entity(weft_scene_find(world, "cave"));
    assert_ok(weft_entity_set_name(world, first, "den"));
    assert_same_entity(weft_scene_find(world, "den"), first);
    assert_ok(weft_entity_set_name(world, first, NULL));
    assert_same_entity(weft_scene_find(world, "den"), second);
    assert_same_entity(weft_scene_find(world, ""), first);
}

TEST(unloading_takes_the_members_that_a_scene_has_now) {
    weft_entity cave = load("cave", SCENE("{`name`: `Hero`}, {`name`: `Bat`, `children`: [{`name`: `Wing`}]}"));
    weft_entity hud = load("hud", SCENE("{`name`: `Map`}"));
    weft_entity arrow = weft_entity_create(world);
    assert_ok(weft_entity_set_parent(world, arrow, cave));
    assert_ok(weft_entity_set_parent(world, named("Hero"), weft_entity_null()));
    assert_same_entity(weft_scene_of(world, named("Wing")), cave);
    assert_null_entity(weft_scene_of(world, named("Hero")));
    ck_assert_ptr_null(weft_scene_name(world, named("Bat")));
    ck_assert_int_eq(weft_scene_unload(world, named("Bat")), WEFT_NOT_FOUND);

    assert_ok(weft_scene_unload(world, cave));
    ck_assert_int_eq(weft_scene_unload(world, cave), WEFT_STALE_ENTITY);
    ck_assert(!weft_entity_alive(world, arrow) && weft_entity_alive(world, named("Map")));
    assert_scenes("hud");
    assert_ok(weft_scene_unload(world, hud));
    ck_assert_uint_eq(weft_entity_count(world), 1);
    named("Hero");
}

TEST(a_switch_frees_the_old_scenes_names_and_pooled_entities_first) {
    static const char den[] = SCENE("{`name`: `Alpha`, `pool`: `wolves`}, {`pool`: `wolves`}");
    weft_entity first = load("den", den);
    load("hud", SCENE(""));
    weft_entity second;
    assert_loaded(weft_scene_switch(world, weft_scene_string(weft_scene_name(world, first), quoted(den)), &second));
    assert_scenes("hud den*");
    assert_same_entity(weft_scene_of(world, named("Alpha")), second);
    ck_assert(!weft_entity_alive(world, first));
}

/* Odd rounds go on refusing while the switch goes back. The last two switch from an exclusive system. */
TEST_LOOP(a_switch_that_runs_out_of_memory_leaves_the_world_as_it_was, 0, 4) {
    static const char den[] = "{`weft_scene`: 1, `entities`: [{`name`: `Alpha`, `pool`: `wolves`, `children`: ["
                              "{`components`: {`Bag`: {`items`: [{}]}}}]}, {`pool`: `wolves`}],"
                              "`resources`: {`Rules`: {`motto`: `old`, `hero`: `Alpha`}, `Night`: {}}}";
    static const char cave[] = "{`weft_scene`: 1, `entities`: [{`prefab`: `Rock`}, {`name`: `Alpha`, `pool`: `wolves`,"
                               "`components`: {`Bag`: {`items`: [{}, {}]}, `Numbers`: {}}}],"
                               "`resources`: {`Rules`: {`motto`: `new`}, `Night`: null, `Boss`: {`title`: `Ogre`}}}";
    size_t nth = 1;
    for (bool switched = false; !switched; nth++) {
        close_world();
        open_world();
        weft_entity old = load("den", den);
        weft_entity alpha = named("Alpha");
        assert_ok(weft_start(world));
        assert_ok(game_Request_insert(world, (game_Request){.next_level = weft_string_of(quoted(cave))}));
        uint64_t before = weft_world_hash(world);

        (_i % 2 == 0 ? test_heap_fail_at : test_heap_fail_from)(&heap, nth);
        weft_status status =
            _i < 2 ? weft_scene_switch(world, weft_scene_string("next", quoted(cave)), NULL) : weft_update(world, 1);
        test_heap_recover(&heap);
        switched = !weft_entity_alive(world, old);
        assert_scenes(switched ? "next*" : "den*");
        ck_assert(_i >= 2 ||
                  (switched ? status == WEFT_OK : status == WEFT_NO_MEMORY && weft_world_hash(world) == before));
        ck_assert(switched || weft_entity_equal(named("Alpha"), alpha));
        ck_assert_str_eq(game_Rules_read(world)->motto.text, switched ? "new" : "old");
        ck_assert_uint_eq(game_wolves_available(world), switched ? 1 : 0);
    }
    ck_assert_uint_gt(nth, 30);
}

TEST(a_query_matches_a_scene_only_by_a_component_that_it_was_given) {
    weft_entity cave = load("cave", SCENE("{`children`: [{}]}, {`prefab`: `Wolf`}"));
    load("hud", SCENE("{`active`: false}"));
    ck_assert_uint_eq(game_peaceful_count(world), 2);
    ck_assert_uint_eq(game_anybody_count(world), 4);
    size_t visited = 0;
    WEFT_EACH(game_anybody, row, world) {
        ck_assert_ptr_null(weft_scene_name(world, row.entity));
        visited++;
    }
    ck_assert_uint_eq(visited, 4);

    assert_ok(weft_component_set(world, &game_Bag_component, cave, NULL));
    assert_ok(weft_component_set(world, &game_Position_component, cave, NULL));
    ck_assert_uint_eq(game_carriers_count(world), 1);
    ck_assert_uint_eq(game_peaceful_count(world), 2);
}

TEST(a_component_that_is_left_out_is_never_added) {
    load("den", SCENE("{`components`: {`Cub`: {}, `Follower`: null}}, {`components`: {`Cub`: {}}}"));
    ck_assert_uint_eq(game_Follower_count(world), 1);
    ck_assert_uint_eq(game_Tally_read(world)->added, 1);
    ck_assert_uint_eq(game_Tally_read(world)->removed, 0);
}

TEST(an_exclusive_system_may_switch) {
    load("cave", SCENE("{}, {}"));
    assert_ok(game_Request_insert(world, (game_Request){.next_level = weft_string_of(quoted(SCENE("{`name`: `a`}")))}));
    assert_ok(weft_start(world));
    assert_ok(weft_update(world, 1));
    assert_ok(weft_update(world, 1));
    assert_scenes("next*");
    ck_assert_uint_eq(game_Request_read(world)->deaths, 4); /* the members, the scene and the scene root */
}

TEST(loading_inside_another_system_is_one_mistake) {
    assert_ok(weft_system_enable(world, &game_meddle_system, true));
    assert_ok(weft_start(world));
    assert_ok(weft_update(world, 1));
    ck_assert_uint_eq(mistakes.count, 1);
    assert_mistake(&mistakes, "make the system exclusive");
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST_LOOP(a_restore_or_a_load_brings_back_the_scenes_of_that_time, 0, 2) {
    weft_entity cave = load("cave", SCENE("{`name`: `Bat`}"));
    load("hud", SCENE(""));
    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_ok(weft_save_file(world, scratch_path()));
    assert_loaded(weft_scene_switch(world, level(SCENE("{`name`: `Crab`}")), NULL));
    assert_scenes("hud level*");

    assert_ok(_i == 0 ? weft_snapshot_restore(snapshot, world) : weft_load_file(world, scratch_path()));
    assert_scenes("cave* hud");
    assert_same_entity(weft_scene_of(world, named("Bat")), cave);
    assert_ok(weft_scene_unload(world, cave));
    assert_null_entity(weft_entity_find(world, "Bat"));
    weft_snapshot_destroy(snapshot);
    ck_assert_int_eq(remove(scratch_path()), 0);
}

TEST(clearing_the_world_unloads_every_scene) {
    load("cave", SCENE("{}"));
    assert_ok(weft_world_clear(world));
    assert_scenes("");
    load("cave", SCENE("{}"));
    assert_scenes("cave*");
}
