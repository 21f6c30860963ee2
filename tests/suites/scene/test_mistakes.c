/* Each mistake in a file gets an exact message, and leaves the world as it was. */
#include "fixture.h"

#include <stdlib.h>

FIXTURE(open_world, close_world)

/* The entity starts at line 2, column 1; the components at line 3. */
#define ENTITY(keys) SCENE("{`name`: `First`, `prefab`: `Wolf`},\n{" keys "}")
#define WITH(components) ENTITY("`components`: {\n" components "}")
#define RESOURCES(resources) "{`weft_scene`: 1, `resources`: {\n" resources "}}"

static const struct {
    const char *text;
    const char *message; /* after "level:" */
} cases[] = {
    {" \r\n", " error: the scene is empty; the least that one holds is {\"weft_scene\": 1}"},
    {"[]", "1:1: error: this is not a scene, which is an object with the key \"weft_scene\": 1"},
    {"{`weft_scene`: 2, `layers`: []}",
     "1:16: error: the scene has format version 2, but Weft " WEFT_VERSION " reads only 1"},
    {"{`weft_scene`: `1`}", "1:16: error: 'weft_scene' must be the format's version, such as 1, not a string"},
    {"{`weft_scene`: 1, `entites`: []}", "1:19: error: 'entites' is not a key of a scene; did you mean 'entities'?"},
    {"{`weft_scene`: 1,\r\n`doc`: `\303\251\347\213\274`,\r`entities`: {}}",
     "3:13: error: 'entities' must be an array of entities, not an object"},
    {"{`weft_scene`: 1, `doc`: `\303\251\\`[`, `entities`: [null]}",
     "1:47: error: 'entities' must be an array of objects, one for each entity, not null"},
    {"{`weft_scene`: 1", "1:17: error: the text ends early; is a closing bracket or quote missing?"},
    {"2024-01-01 notes", "1:1: error: this is not JSON; a scene starts with {\"weft_scene\": 1"},
    {"{`weft_scene`: 1}]",
     "1:18: error: end of file expected near ']'; a file holds one object, and this one has closed"},
    {"{`weft_scene`: 1} {}",
     "1:19: error: end of file expected near '{'; a file holds one object, and this one has closed"},
    {ENTITY("`name`: `a`, `name`: `b`"),
     "2:15: error: the key \"name\" is already in this object; keep one of the two"},
    {ENTITY("`name`: `a`,"), "2:14: error: string or '}' expected near '}'; remove the comma before it"},
    {ENTITY("`name`: `a` `id`: 1"),
     "2:14: error: '}' expected near '\"id\"'; a comma or a colon may be missing before it"},
    {ENTITY("// a wolf"), "2:2: error: string or '}' expected near '/'; JSON has no comments, but a scene and each "
                          "entity may have a \"doc\""},
    {ENTITY("'name': 'a'"), "2:2: error: string or '}' expected near '''; use straight double quotes"},
    {ENTITY("name: `a`"), "2:2: error: string or '}' expected near 'name'; keys and text go in double quotes"},
    {ENTITY("`active`: False"), "2:12: error: invalid token near 'False'; write true, false or null, in lower case"},
    {ENTITY("`doc`: `C:\\maps`"),
     "2:9: error: invalid escape near '\"C:\\m'; close the quotes on the same line, and write a backslash as \\\\"},
    {ENTITY("`doc`: `caf\351`"), "2:13: error: this byte is not UTF-8; save the file as UTF-8"},
    {ENTITY("`doc`: `\\u0000`"), "2:9: error: a string cannot hold \\u0000"},
    {ENTITY("`Position`: {}"), "2:2: error: 'Position' is a component; it goes under an entity's \"components\""},
    {ENTITY("`tags`: []"),
     "2:2: error: 'tags' is not a key of an entity; the choices are name, local_name, id, doc, prefab, pool, "
     "parent, active, components, disabled, children, template, inherit_children"},
    {ENTITY("`name`: `First`"),
     "2:10: error: an earlier entity in this scene has the name 'First'; change one of the two"},
    {ENTITY("`local_name`: `a`, `name`: `b`"), "2:2: error: an entity has one name; remove \"name\" or \"local_name\""},
    {ENTITY("`local_name`: `a/b`"),
     "2:16: error: a local name cannot be empty or have a '/', which parts the names in a path"},
    {ENTITY("`local_name`: `a`}, {`local_name`: `a`"),
     "2:37: error: an earlier sibling has the local_name 'a'; change one of the two"},
    {ENTITY("`id`: 4, `children`: [{`id`: 4}]"),
     "2:31: error: an earlier entity in this scene has the id '4'; change one of the two"},
    {ENTITY("`name`: `weft.scenes`"),
     "2:10: error: an entity cannot be named \"weft.scenes\"; choose another name, or leave the key out"},
    {ENTITY("`prefab`: `wofl`"), "2:12: error: 'wofl' is not a prefab of the schema; did you mean 'Wolf'?"},
    {ENTITY("`prefab`: `wolves`"), "2:12: error: 'wolves' is a pool, not a prefab; it goes under \"pool\""},
    {ENTITY("`pool`: `wolves`, `prefab`: `Rock`"), "2:30: error: the pool 'wolves' holds 'Wolf'; leave \"prefab\" out"},
    {ENTITY("`pool`: `wolves`}, {`pool`: `wolves`}, {`pool`: `wolves`"),
     "2:50: error: the pool 'wolves' has only 2 left; raise its size, or use \"prefab\""},
    {ENTITY("`parent`: `Leaving`"),
     "2:12: error: 'Leaving' is not the name of an entity in this scene, as a parent must be"},
    {ENTITY("`children`: [{`parent`: `First`}]"),
     "2:16: error: an entity under \"children\" has its parent; remove this key"},
    {ENTITY("`id`: 1, `parent`: 1"), "2:21: error: with this parent the entity would be its own ancestor"},
    {ENTITY("`parent`: 2}, {`parent`: 2, `children`: [{`id`: 2}]"),
     "2:27: error: with this parent the entity would be its own ancestor"},
    {ENTITY("`prefab`: `Wolf`, `disabled`: [`Body`, `Enemy`]"),
     "2:41: error: 'Enemy' cannot be disabled; give it `toggle: true` in the schema"},
    {ENTITY("`disabled`: [`Bag`]"), "2:15: error: the entity has no 'Bag' to disable; add it under \"components\""},
    {ENTITY("`disabled`: [true]"), "2:15: error: 'disabled' must be an array of component names, not true"},
    {WITH("`Postion`: {}"), "3:1: error: 'Postion' is not a component of the schema; did you mean 'Position'?"},
    {WITH("`Glow`: {}"), "3:1: error: several modules declare 'Glow'; say which, as in 'lamps.Glow'"},
    {WITH("`Rules`: {}"),
     "3:1: error: 'Rules' is a resource, not a component; it goes under the scene's \"resources\""},
    {WITH("`Position`: {}, `Place`: {}"), "3:17: error: 'Place' is another name for an earlier key here; keep one"},
    {WITH("`Enemy`: true"), "3:10: error: 'Enemy' is a tag; write {} to add it, or null to leave it out"},
    {WITH("`Position`: [1, 2]"), "3:13: error: 'Position' must be an object like {\"x\": ...}, not an array"},
    {WITH("`Position`: {`z`: 1}"), "3:14: error: 'z' is not a field of Position; the choices are x, y"},
    {WITH("`Position`: {`X`: 1}"), "3:14: error: 'X' is not a field of Position; did you mean 'x'?"},
    {WITH("`Position`: {`height`: 1, `y`: 1}"), "3:27: error: 'height' and 'y' are the same field; keep one"},
    {WITH("`Position`: {`x`: `1,5`}"),
     "3:19: error: 'x' must be a number without quotes, \"inf\", \"-inf\" or \"nan\", not a string"},
    {WITH("`Position`: {`x`: `nan(0x800000)`}"),
     "3:19: error: 'x' must be a number without quotes, \"inf\", \"-inf\" or \"nan\", not a string"},
    {WITH("`Position`: {`x`: NaN}"),
     "3:19: error: invalid token near 'NaN'; write \"inf\", \"-inf\" or \"nan\", with the quotes"},
    {WITH("`Position`: {`x`: .5}"),
     "3:19: error: invalid token near '.'; write a number like 12, -0.5 or 1e-3; keys and hexadecimal go in quotes"},
    {WITH("`Position`: {`x`: 1e39}"),
     "3:19: error: 'x' has the type f32, which holds at most 3.4e38; or write \"inf\""},
    {WITH("`Body`: {`team`: `bleu`}"), "3:18: error: 'bleu' is not a value of Team; did you mean 'blue'?"},
    {WITH("`Body`: {`team`: [`red`]}"), "3:18: error: 'team' must be a name in quotes, not an array"},
    {WITH("`Body`: {`layers`: `ground | air`}"), "3:20: error: write several flags as an array, like [\"a\", \"b\"]"},
    {WITH("`Body`: {`layers`: [`air`, `lava`]}"),
     "3:28: error: 'lava' is not a value of Layer; the choices are ground, air, deep"},
    {WITH("`Bag`: {`items`: [{}, {`count`: 256}]}"),
     "3:33: error: 'count' has the type u8, so it must be a whole number from 0 to 255"},
    {WITH("`Bag`: {`slots`: [1, 1.5]}"), "3:22: error: 'slots' has the type i16, so it must be a whole number from "
                                         "-32768 to 32767, without a point or an exponent"},
    {WITH("`Bag`: {`slots`: [null]}"), "3:19: error: 'slots' must be a whole number, not null"},
    {WITH("`Bag`: {`belt`: [{}, {}, {}]}"), "3:17: error: 'belt' holds at most 2 items, and this array has 3"},
    {WITH("`Bag`: {`items`: {}}"), "3:18: error: 'items' must be an array, not an object"},
    {WITH("`Bag`: {`code`: `caf\303\251`}"), "3:17: error: 'code' holds at most 4 bytes, and this text has 5"},
    {WITH("`Bag`: {`code`: 12}"), "3:17: error: 'code' must be a string, not a number"},
    {WITH("`Bag`: {`open`: 1}"), "3:17: error: 'open' must be true or false, not a number"},
    {WITH("`Bag`: {`log`: 0}"),
     "3:16: error: 'log' cannot be set, because the extern LogFile does not declare its fields"},
    {WITH("`Numbers`: {`big`: 18446744073709551615}"),
     "3:20: error: 18446744073709551615 is too large for JSON; put a u64 in quotes, and give a float an exponent"},
    {WITH("`Numbers`: {`big`: `18446744073709551616`}"),
     "3:20: error: 'big' has the type u64, so it must be a whole number from 0 to 18446744073709551615"},
    {WITH("`Numbers`: {`big`: `-1`}"),
     "3:20: error: 'big' has the type u64, so it must be a whole number from 0 to 18446744073709551615"},
    {WITH("`Numbers`: {`big`: 9007199254740993.0}"),
     "3:20: error: 'big' has the type u64, so it must be a whole number from 0 to 18446744073709551615, without a "
     "point or an exponent"},
    {WITH("`Follower`: {`leader`: `Frist`}"),
     "3:24: error: 'Frist' is not the name of an entity in this scene or in the world; did you mean 'First'?"},
    {WITH("`Follower`: {`leader`: 0}"), "3:24: error: no entity in this scene has \"id\": 0; write null for none"},
    {WITH("`Follower`: {`leader`: {}}"),
     "3:24: error: 'leader' must be an entity's name, its id or null, not an object"},
    {WITH("`Follower`: {`leader`: `Leaving`}"),
     "3:24: error: 'Leaving' belongs to the scene that this one replaces; detach it first"},
    {RESOURCES("`Boss`: {}, `Night`: null, `Rules`: null"),
     "2:37: error: 'Rules' cannot be removed; give it `optional: true` in the schema"},
    {RESOURCES("`Night`: true"), "2:10: error: 'Night' must be {}, not true"},
};

static void assert_refused(weft_scene_source source, weft_status status, const char *message) {
    uint64_t before = weft_world_hash(world);
    weft_entity scene = {1, 1};
    ck_assert_int_eq(weft_scene_switch(world, source, &scene), status);
    ck_assert_str_eq(weft_world_error(world), message);
    ck_assert_uint_eq(weft_world_hash(world), before);
    assert_null_entity(scene);
}

TEST_LOOP(a_mistake_is_located_and_explained, 0, sizeof cases / sizeof cases[0]) {
    char message[512];
    (void)snprintf(message, sizeof message, "level:%s", cases[_i].message);
    assert_loaded(weft_scene_load(world, level(SCENE("{`name`: `Leaving`}")), NULL));
    assert_refused(level(cases[_i].text), WEFT_BAD_FILE, message);
}

TEST(a_scene_cut_at_any_byte_is_refused) {
    weft_scene_source source = level(WITH("`Bag`: {`items`: [{`label`: `\\u00e9\xC3\xA9`}], `open`: true}"));
    while (source.length-- != 0) {
        ck_assert_int_eq(weft_scene_load(world, source, NULL), WEFT_BAD_FILE);
    }
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(what_is_not_a_scene_file_is_named) {
    assert_refused(weft_scene_file("no/such.json"), WEFT_IO_ERROR,
                   "no/such.json: error: cannot read the scene: No such file or directory");
    assert_refused(weft_scene_file("tests"), WEFT_IO_ERROR, "tests: error: cannot read the scene: Is a directory");
    assert_refused((weft_scene_source){.text = "\xFF\xFE\0\0{\0\0", .length = 8}, WEFT_BAD_FILE,
                   "scene: error: this is UTF-32 or not text at all; save a scene as UTF-8");
    assert_refused((weft_scene_source){.text = "{", .length = (size_t)1 << 30}, WEFT_BAD_FILE,
                   "scene: error: a scene holds at most 256 MiB");
    assert_refused((weft_scene_source){0}, WEFT_BAD_FILE,
                   "scene: error: the scene is empty; the least that one holds is {\"weft_scene\": 1}");
}

TEST(a_long_path_does_not_crowd_out_the_cause) {
    char path[1000] = "";
    memset(path, '/', 900);
    memcpy(path + 900, "missing.json", sizeof "missing.json");
    ck_assert_int_eq(weft_scene_load(world, weft_scene_file(path), NULL), WEFT_IO_ERROR);
    ck_assert(strstr(weft_world_error(world), "/missing.json: error: cannot read the scene: No such file"));
}

TEST(deep_nesting_is_refused_before_it_is_parsed) {
    static char text[1000000];
    memset(text, '[', sizeof text - 1);
    assert_refused(weft_scene_string("deep", text), WEFT_BAD_FILE,
                   "deep:1:201: error: brackets nest more than 200 deep; use \"parent\" in place of \"children\"");
}
