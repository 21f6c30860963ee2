/* Whichever of Jansson's allocations is refused, a call gives the right result or WEFT_NO_MEMORY. */
#include "fixture.h"

#include <jansson.h>
#include <stdlib.h>

typedef enum refusal { REFUSE_ONE, REFUSE_FROM, REFUSE_LARGER, REFUSAL_COUNT } refusal;

static refusal how;
static size_t limit;
static size_t calls;
static size_t refusals;

/* Like many allocators of games, it does not set errno. */
static void *refusing_malloc(size_t size) {
    size_t call = calls++;
    if ((how == REFUSE_ONE && call == limit) || (how == REFUSE_FROM && call >= limit) ||
        (how == REFUSE_LARGER && size > 8 * limit)) {
        refusals++;
        return NULL;
    }
    return malloc(size);
}

static void start_refusing(int kind, size_t nth) {
    how = (refusal)kind;
    limit = nth;
    calls = refusals = 0;
    json_set_alloc_funcs(refusing_malloc, free);
}

static void close_world_and_stop_refusing(void) {
    json_set_alloc_funcs(malloc, free);
    close_world();
}

FIXTURE(open_world, close_world_and_stop_refusing)

/* With a name of 14, 30, 62... bytes, the closing quote is the byte for which the lexer's buffer grows. */
static const int lengths[] = {1, 14, 20, 30, 62, 254, 510, 700};

TEST_LOOP(long_strings_and_numbers_load_whole_or_not_at_all, 0, REFUSAL_COUNT * sizeof lengths / sizeof lengths[0]) {
    char name[800] = "";
    char text[2000];
    for (int i = 0; i < lengths[_i / REFUSAL_COUNT]; i++) {
        name[i] = (char)('a' + i % 26);
    }
    (void)snprintf(text, sizeof text, SCENE("{`name`: `%s`, `components`: {`Numbers`: {`low`: -1234567890123456789}}}"),
                   name);
    size_t nth = 0;
    do {
        start_refusing(_i % REFUSAL_COUNT, nth++);
        weft_status status = weft_scene_spawn(world, level(text), weft_entity_null(), NULL);
        if (status == WEFT_OK) {
            ck_assert_int_eq(game_Numbers_pointer(world, named(name))->low, -1234567890123456789);
            assert_ok(weft_entity_destroy(world, named(name)));
        } else {
            ck_assert_str_eq(weft_world_error(world), "level: error: no memory");
            ck_assert_int_eq(status, WEFT_NO_MEMORY);
            ck_assert_uint_ne(refusals, 0);
        }
        ck_assert_uint_eq(weft_entity_count(world), 0);
    } while (refusals != 0);
    ck_assert_uint_gt(nth, 20);
}

TEST_LOOP(a_syntax_error_is_reported_only_where_it_is, 0, REFUSAL_COUNT) {
    size_t nth = 0;
    do {
        start_refusing(_i, nth++);
        weft_status status = weft_scene_load(world, level(SCENE("{`name`: `a rather long name` `id`: 1}")), NULL);
        if (status != WEFT_NO_MEMORY || refusals == 0) {
            ck_assert_str_eq(
                weft_world_error(world),
                "level:1:62: error: '}' expected near '\"id\"'; a comma or a colon may be missing before it");
        }
    } while (refusals != 0);
    ck_assert_uint_gt(nth, 10);
}

TEST(good_text_is_never_called_bad_by_an_export) {
    spawn(SCENE("{`name`: `caf\xC3\xA9`}"));
    size_t nth = 0;
    do {
        weft_scene_json json;
        start_refusing(REFUSE_ONE, nth++);
        weft_status status = weft_scene_export_memory(world, &json, NULL);
        ck_assert_int_eq(status, refusals != 0 ? WEFT_NO_MEMORY : WEFT_OK);
        weft_scene_json_free(&json);
    } while (refusals != 0);
    ck_assert_uint_gt(nth, 1);
}
