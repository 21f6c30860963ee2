/* Loading scenes as people write them. */
#include "fixture.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>

FIXTURE(open_world, close_world)

static void assert_shows(const char *name, const char *path, const char *expected) {
    _Alignas(game_Body) char value[512];
    char text[512];
    const weft_type *type = weft_path_type(&game_schema, path);
    assert_loaded(weft_path_get(world, weft_entity_find(world, name), path, type, value));
    weft_value_format(text, sizeof text, type, value);
    ck_assert_str_eq(text, quoted(expected));
}

static weft_entity leader_of(weft_entity entity) {
    game_Follower follower;
    ck_assert(game_Follower_get(world, entity, &follower));
    return follower.leader;
}

TEST(omitted_fields_take_the_prefabs_values_and_then_the_defaults) {
    spawn(SCENE("{`name`: `a`, `prefab`: `Wolf`, `components`: {`Body`: {`layers`: [`ground`, `air`]}}},"
                "{`name`: `b`, `components`: {`Body`: {`layers`: `air`}, `Bag`: {`slots`: [1],"
                "  `items`: [{}, {`count`: 3.0}], `belt`: [{`label`: `axe`}], `cache`: `0x10`}}}"));
    ck_assert(game_Wolf_is(world, named("a")) && game_Enemy_has(world, named("a")));
    assert_shows("a", "Body", "{mass: 40.0, team: blue, layers: ground | air}");
    assert_shows("b", "Body", "{mass: 1.0, team: red, layers: air}");
    assert_shows("b", "Position", "{x: 0.0, y: 2.0}");
    assert_shows("b", "Bag",
                 "{items: [{label: `rope`, count: 1, giver: null}, {label: `rope`, count: 3, giver: null}], "
                 "belt: [{label: `axe`, count: 1, giver: null}], code: ``, slots: [1, 9, 9], open: false, cache: 16, "
                 "log: <LogFile>}");
}

TEST(earlier_names_still_load) {
    spawn("{`weft_scene`: 1, `resources`: {`Laws`: {`gravity`: 3}}, `entities`: [{`name`: `a`, `prefab`: `Dog`,"
          "`components`: {`Place`: {`height`: 7}}}, {`name`: `b`, `components`: {`Body`: {`team`: `azure`}}}]}");
    ck_assert(game_Wolf_is(world, named("a")));
    assert_shows("a", "Position.y", "7.0");
    assert_shows("b", "Body.team", "blue");
    assert_shows(NULL, "Rules.gravity", "3.0");
}

TEST(null_leaves_out_what_a_prefab_or_a_requirement_brings) {
    spawn(SCENE("{`name`: `a`, `prefab`: `Wolf`, `components`: {`Follower`: null, `Position`: null}}"));
    ck_assert(game_Body_has(world, named("a")) && game_Enemy_has(world, named("a")));
    ck_assert(!game_Follower_has(world, named("a")) && !game_Position_has(world, named("a")));
    ck_assert_uint_eq(game_Tally_read(world)->added, 0);
}

TEST(each_load_refers_to_its_own_entities_and_then_to_the_world) {
    spawn(SCENE("{`name`: `King`}"));
    for (int i = 0; i < 3; i++) {
        weft_entity cub;
        assert_loaded(
            weft_scene_spawn(world,
                             level(SCENE("{`prefab`: `Wolf`, `components`: {`Follower`: {`leader`: `Alpha`}}},"
                                         "{`name`: `Alpha`, `components`: {`Follower`: {`leader`: 7}}},"
                                         "{`id`: 7, `components`: {`Follower`: {`leader`: `King`}}}")),
                             named("King"), &cub));
        assert_same_entity(leader_of(cub), named((const char *[]){"Alpha", "Alpha (1)", "Alpha (2)"}[i]));
        assert_same_entity(leader_of(leader_of(leader_of(cub))), named("King"));
        assert_same_entity(weft_entity_parent(world, cub), named("King"));
    }
    ck_assert_uint_eq(weft_entity_count(world), 10);
}

TEST(hooks_run_once_and_see_entities_that_come_later) {
    spawn(SCENE("{`name`: `a`, `pool`: `wolves`, `components`: {`Follower`: {`leader`: `b`}}},"
                "{`name`: `b`, `prefab`: `Wolf`, `components`: {`Follower`: {`leader`: `a`}}}"));
    assert_shows("a", "Follower.knew_leader", "true");
    assert_shows("b", "Follower.knew_leader", "true");
    assert_shows(NULL, "Tally", "{added: 2, removed: 0, acquired: 1}");
    ck_assert_uint_eq(game_wolves_available(world), 1);
    assert_ok(game_wolves_release(world, named("a")));
}

TEST(a_hook_may_destroy_what_is_being_loaded) {
    spawn(SCENE("{`active`: false, `components`: {`Doomed`: {}}, `children`: [{`prefab`: `Wolf`}]}, {`name`: `b`}"));
    ck_assert_uint_eq(weft_entity_count(world), 1);
    named("b");
}

TEST(children_keep_the_order_of_the_file) {
    spawn(SCENE("{`name`: `1`, `parent`: `p`}, {`name`: `p`, `children`: [{`name`: `2`}, {`name`: `3`}]},"
                "{`name`: `4`, `parent`: `p`}"));
    char order[8] = "";
    size_t count = 0;
    for (weft_entity e = weft_entity_first_child(world, named("p")); !weft_entity_is_null(e);
         e = weft_entity_next_sibling(world, e)) {
        order[count++] = weft_entity_name(world, e)[0];
    }
    ck_assert_str_eq(order, "1234");
}

TEST(resources_keep_the_fields_that_a_scene_leaves_out) {
    assert_ok(game_Rules_insert(world, (game_Rules){.motto = weft_string_of("onward"), .frames = 60}));
    assert_ok(weft_resource_insert(world, &game_Night_resource_info, NULL));
    spawn("{`weft_scene`: 1, `resources`: {`Rules`: {`hero`: `a`}, `Boss`: {`title`: `Ogre`}, `Night`: null},"
          "`entities`: [{`name`: `a`}]}");
    assert_shows(NULL, "Rules", "{gravity: 0.0, motto: `onward`, hero: 1v1, frames: 60}");
    assert_shows(NULL, "Boss.title", "`Ogre`");
    ck_assert_ptr_null(weft_resource_read(world, &game_Night_resource_info));
}

TEST(nulls_and_whole_numbers_with_a_point_load_as_tools_write_them) {
    spawn("{`weft_scene`: 1.0, `resources`: null, `entities`: [{`id`: 2.0, `name`: null, `parent`: null, `children`: "
          "null},"
          "{`name`: `a`, `prefab`: null, `active`: null, `parent`: 2, `components`: {`Follower`: {`leader`: 2e0}}}]}");
    ck_assert(weft_entity_active(world, named("a")) && weft_entity_alive(world, leader_of(named("a"))));
    assert_same_entity(leader_of(named("a")), weft_entity_parent(world, named("a")));
}

TEST(the_manuals_scene_loads) {
    static char manual[20000];
    FILE *file = fopen("docs/scenes.md", "rb");
    ck_assert_uint_gt(fread(manual, 1, sizeof manual - 1, file), 0);
    ck_assert_int_eq(fclose(file), 0);
    const char *text = strstr(manual, "```json") + strlen("```json");
    assert_loaded(weft_scene_load(world, (weft_scene_source){.text = text, .length = strcspn(text, "`")}, NULL));
    assert_same_entity(game_Rules_read(world)->hero, named("Alpha"));
    assert_shows("Alpha", "Body", "{mass: 40.0, team: red, layers: 0}");
}

TEST(a_dead_parent_is_refused) {
    weft_entity parent = weft_entity_create(world);
    assert_ok(weft_entity_destroy(world, parent));
    ck_assert_int_eq(weft_scene_spawn(world, level(SCENE("{}")), parent, NULL), WEFT_STALE_ENTITY);
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(utf8_with_a_byte_order_mark_and_crlf_loads) {
    spawn("\xEF\xBB\xBF{`weft_scene`: 1,\r\n\t`entities`: [{`name`: `\xC3\xA9`}]\r\n}\r\n");
    named("\xC3\xA9");
}

TEST_LOOP(utf16_loads_in_either_byte_order_with_or_without_a_mark, 0, 4) {
    static const uint_least16_t units[] =
        u"\uFEFF{\"weft_scene\":1,\"entities\":[{\"name\":\"\u00E9\u72FC\U0001F43A\"}]}";
    char bytes[sizeof units];
    size_t length = 0;
    for (const uint_least16_t *unit = units + _i / 2; *unit != 0; unit++) {
        bytes[length++] = (char)(*unit >> (_i % 2 == 0 ? 0 : 8));
        bytes[length++] = (char)(*unit >> (_i % 2 == 0 ? 8 : 0));
    }
    weft_scene_source source = {.text = bytes, .length = length};
    assert_loaded(weft_scene_load(world, source, NULL));
    named("\xC3\xA9\xE7\x8B\xBC\xF0\x9F\x90\xBA");
    source.length -= 11;
    ck_assert_int_eq(weft_scene_load(world, source, NULL), WEFT_BAD_FILE);
    ck_assert_str_eq(weft_world_error(world), "scene:1:40: error: the UTF-16 text has half a character here");
}

static const char hungry_scene[] =
    "{`weft_scene`: 1, `entities`: ["
    "{`name`: `a`, `pool`: `wolves`, `active`: false, `disabled`: [`Body`], `children`: ["
    "  {`id`: 1, `prefab`: `Rock`, `components`: {`Bag`: {`items`: [{`giver`: `King`}, {}]}}}, {}, {}, {}, {}, {},"
    "  {`name`: `King`, `prefab`: `Wolf`, `components`: {`Position`: null, `Numbers`: {}}}]}],"
    "`resources`: {`Night`: null, `Boss`: {`title`: `Ogre`}, `Rules`: {`motto`: `new`}, `Request`: {`next_level`: "
    "`x`}}}";

/* Odd rounds go on refusing while the load rolls back. */
TEST_LOOP(running_out_of_memory_leaves_nothing_behind, 0, 4) {
    size_t nth = 1;
    for (weft_status status = WEFT_NO_MEMORY; status != WEFT_OK; nth++) {
        close_world();
        open_world();
        spawn(
            "{`weft_scene`: 1, `entities`: [{`name`: `King`}], `resources`: {`Rules`: {`motto`: `old`}, `Night`: {}}}");
        (_i % 2 == 0 ? test_heap_fail_at : test_heap_fail_from)(&heap, nth);
        status = _i < 2 ? weft_scene_load(world, level(hungry_scene), NULL)
                        : weft_scene_spawn(world, level(hungry_scene), named("King"), NULL);
        test_heap_recover(&heap);
        if (status != WEFT_OK) {
            ck_assert_int_eq(status, WEFT_NO_MEMORY);
            ck_assert_str_eq(weft_world_error(world), "level: error: no memory");
            ck_assert_uint_eq(weft_entity_count(world), 1);
            ck_assert_str_eq(game_Rules_read(world)->motto.text, "old");
            ck_assert(!game_Boss_read(world) && weft_resource_read(world, &game_Night_resource_info));
            ck_assert_uint_eq(game_wolves_available(world), 2);
            ck_assert_uint_eq(game_Tally_read(world)->added, game_Tally_read(world)->removed);
        }
    }
    ck_assert_uint_gt(nth, 30);
    assert_shows(NULL, "Rules.motto", "`new`");
}

static size_t json_calls_left;

static void *refusing_malloc(size_t size) {
    if (json_calls_left-- != 0) {
        return malloc(size);
    }
    errno = ENOMEM;
    return NULL;
}

TEST(jansson_running_out_of_memory_changes_nothing) {
    json_set_alloc_funcs(refusing_malloc, free);
    size_t nth = 0;
    for (weft_status status = WEFT_NO_MEMORY; status != WEFT_OK; nth++) {
        ck_assert_int_eq(status, WEFT_NO_MEMORY);
        ck_assert_uint_eq(weft_entity_count(world), 0);
        json_calls_left = nth;
        status = weft_scene_load(world, level(SCENE("{`name`: `a`, `id`: 1}")), NULL);
    }
    json_set_alloc_funcs(malloc, free);
    ck_assert_uint_gt(nth, 15);
}
