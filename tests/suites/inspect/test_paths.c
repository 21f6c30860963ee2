/* Reading and writing by path. Looped tests run on each storage and on a resource. */
#include "fixture.h"

#include <float.h>
#include <math.h>

FIXTURE(open_world, close_world)

static const char *const holders[] = {"InTable", "InSparse", "InFields", "Stash"};

static const char *in(int holder, const char *rest) {
    static char path[100];
    (void)snprintf(path, sizeof path, "%s%s", holders[holder], rest);
    return path;
}

static weft_status set_number(const char *path, double number) {
    return weft_path_set(world, entity, path, &weft_f64_type, &number);
}

static weft_status set_text(const char *path, const char *text) {
    weft_string string = weft_string_of(text);
    return weft_path_set(world, entity, path, &weft_string_type, &string);
}

static int64_t integer_at(const char *path) {
    int64_t number = 0;
    assert_ok(weft_path_get(world, entity, path, &weft_i64_type, &number));
    return number;
}

static const char *text_at(const char *path) {
    weft_string string;
    assert_ok(weft_path_get(world, entity, path, &weft_string_type, &string));
    return string.text;
}

/* This reads with the typed functions, which share no code with paths. */
static game_Kit kit_of(int holder) {
    game_InTable table;
    game_InSparse sparse;
    game_InFields fields;
    ck_assert(game_InTable_get(world, entity, &table) && game_InSparse_get(world, entity, &sparse) &&
              game_InFields_get(world, entity, &fields));
    return (game_Kit[]){table.kit, sparse.kit, fields.kit, game_Stash_read(world)->kit}[holder];
}

TEST_LOOP(every_kind_of_field_is_written_and_read, 0, 4) {
    assert_ok(set_number(in(_i, ".weight"), 7));
    assert_ok(set_number(in(_i, ".kit.items.count"), 3));
    assert_ok(set_number(in(_i, ".kit.items[2].amount"), 200));
    assert_ok(set_text(in(_i, ".kit.items[1].label"), "lantern"));
    assert_ok(set_number(in(_i, ".kit.grid[1][2]"), -300));
    assert_ok(set_text(in(_i, ".kit.code"), "abcd"));
    assert_ok(set_text(in(_i, ".kit.team"), "azure"));
    assert_ok(set_number(in(_i, ".kit.layers"), 5));
    assert_ok(weft_path_set(world, entity, in(_i, ".kit.owner"), &weft_entity_type, &entity));
    assert_ok(weft_path_set(world, entity, in(_i, ".kit.open"), &weft_bool_type, &(bool){true}));

    game_Kit kit = kit_of(_i);
    ck_assert(kit.items.count == 3 && kit.items.items[2].count == 200 && kit.grid[1][2] == -300 && kit.open);
    ck_assert(kit.team == GAME_TEAM_BLUE && kit.layers == (GAME_LAYER_GROUND | GAME_LAYER_WATER));
    ck_assert_str_eq(kit.items.items[1].label.text, "lantern");
    ck_assert_str_eq(kit.code, "abcd");
    assert_same_entity(kit.owner, entity);

    size_t calls = heap.calls;
    ck_assert_int_eq(integer_at(in(_i, ".weight")), 7);
    ck_assert_int_eq(integer_at(in(_i, ".kit.items.count")), 3);
    ck_assert_int_eq(integer_at(in(_i, ".kit.items[2].count")), 200);
    ck_assert_int_eq(integer_at(in(_i, ".kit.grid[1][2]")), -300);
    ck_assert_str_eq(text_at(in(_i, ".kit.items[1].label")), "lantern");
    ck_assert_str_eq(text_at(in(_i, ".kit.code")), "abcd");
    ck_assert_str_eq(text_at(in(_i, ".kit.team")), "blue");
    ck_assert_uint_eq(heap.calls, calls);
}

TEST_LOOP(lists_grow_with_defaults_and_shrink, 0, 4) {
    assert_ok(set_number(in(_i, ".kit.belt.count"), 2));
    assert_ok(set_text(in(_i, ".kit.belt[1].label"), "knife"));
    assert_ok(set_number(in(_i, ".kit.belt.count"), 1));
    assert_ok(set_number(in(_i, ".kit.belt.count"), 2));
    ck_assert_str_eq(text_at(in(_i, ".kit.belt[1].label")), "rope");
    ck_assert_int_eq(set_number(in(_i, ".kit.belt.count"), 3), WEFT_BAD_VALUE);
    assert_ok(set_number(in(_i, ".kit.racks.count"), 4));
    ck_assert_str_eq(text_at(in(_i, ".kit.racks[3][1].label")), "rope");
    assert_ok(set_number(in(_i, ".kit.racks.count"), 0));
    ck_assert_uint_eq(kit_of(_i).racks.count, 0);
}

TEST_LOOP(a_value_may_be_written_over_itself, 0, 4) {
    assert_ok(set_number(in(_i, ".kit.items.count"), 2));
    assert_ok(set_text(in(_i, ".kit.items[0].label"), "long sword"));
    assert_ok(set_text(in(_i, ".kit.items[0].label"), text_at(in(_i, ".kit.items[0].label")) + 5));
    _Alignas(game_Kit) char whole[sizeof(game_Stash)];
    const weft_type *type = weft_path_type(&game_schema, holders[_i]);
    assert_ok(weft_path_get(world, entity, holders[_i], type, whole));
    assert_ok(weft_path_set(world, entity, holders[_i], type, whole));
    ck_assert_str_eq(kit_of(_i).items.items[0].label.text, "sword");
    ck_assert_int_eq(weft_path_get(world, entity, holders[_i], &game_Kit_type, whole), WEFT_BAD_VALUE);
}

TEST_LOOP(a_write_is_a_change_unless_the_value_is_the_same, 0, 3) {
    assert_ok(weft_start(world));
    assert_ok(weft_update(world, 1));
    assert_ok(set_number(in(_i, ".kit.grid[0][0]"), 0));
    assert_ok(weft_update(world, 1));
    ck_assert_int_eq(integer_at("Seen.changes"), 1);
    assert_ok(set_number(in(_i, ".kit.grid[0][0]"), 4));
    assert_ok(weft_update(world, 1));
    assert_ok(weft_update(world, 1));
    ck_assert_int_eq(integer_at("Seen.changes"), 2);
}

TEST_LOOP(a_write_without_memory_changes_nothing, 0, 4) {
    assert_ok(set_number(in(_i, ".kit.items.count"), 2));
    uint64_t before = weft_world_hash(world);
    size_t nth = 1;
    for (;; nth++) {
        test_heap_fail_at(&heap, nth);
        weft_status status = set_number(in(_i, ".kit.items.count"), 4);
        test_heap_recover(&heap);
        if (status == WEFT_OK) {
            break;
        }
        ck_assert_int_eq(status, WEFT_NO_MEMORY);
        ck_assert_uint_eq(weft_world_hash(world), before);
    }
    ck_assert(nth > 5 && kit_of(_i).items.count == 4);
}

static const struct {
    const char *path;
    const char *message;
} lost[] = {
    {"", ": no single component or resource has this name"},
    {"Source.lumens", "Source: no single component or resource has this name"},
    {"Enemy", "Enemy: a tag has no value"},
    {"Position.x", "Position: the entity does not have this component"},
    {"Boss.title", "Boss: the resource is absent"},
    {"InFields.wieght.x", "InFields.wieght: there is no such field"},
    {"InFields[0]", "InFields[0]: only an array or a list has items"},
    {"InTable.kit.", "InTable.kit.: there is no such field"},
    {"InTable.kit.grid.count", "InTable.kit.grid.count: there is no such field"},
    {"InTable.kit.code[0]", "InTable.kit.code[0]: only an array or a list has items"},
    {"InSparse.kit.items[0].count", "InSparse.kit.items[0]: the index is past the last item"},
    {"Stash.kit.belt[0]", "Stash.kit.belt[0]: the index is past the last item"},
    {"Stash.kit.grid[18446744073709551616]", "Stash.kit.grid[18446744073709551616]: the index is past the last item"},
    {"Stash.kit.grid[-1]", "Stash.kit.grid[-: an index is a whole number in brackets"},
    {"Stash.kit.grid[1", "Stash.kit.grid[1: an index is a whole number in brackets"},
    {"Stash.kit.grid[1]x", "Stash.kit.grid[1]x: '.' or '[' must follow an index"},
};

TEST_LOOP(a_path_that_leads_nowhere_says_where_it_stopped, 0, sizeof lost / sizeof lost[0]) {
    ck_assert_int_eq(set_number(lost[_i].path, 1), WEFT_NOT_FOUND);
    ck_assert_str_eq(weft_world_error(world), lost[_i].message);
    ck_assert_int_eq(weft_path_get(world, entity, lost[_i].path, &weft_f64_type, &(double){0}), WEFT_NOT_FOUND);
    ck_assert_str_eq(weft_world_error(world), lost[_i].message);
}

TEST(only_a_component_needs_a_living_entity) {
    assert_ok(weft_entity_destroy(world, entity));
    ck_assert_int_eq(set_number("InTable.weight", 1), WEFT_STALE_ENTITY);
    assert_ok(set_number("Stash.weight", 1));
}

TEST(a_value_that_does_not_fit_is_refused) {
    uint64_t before = weft_world_hash(world);
    ck_assert_int_eq(set_number("Stash.kit.grid[0][0]", 32768), WEFT_BAD_VALUE);
    ck_assert_str_eq(weft_world_error(world), "Stash.kit.grid[0][0]: i16 cannot hold 32768.0");
    ck_assert_int_eq(set_text("InFields.kit.code", "abcde"), WEFT_BAD_VALUE);
    ck_assert_str_eq(weft_world_error(world), "InFields.kit.code: a bounded string cannot hold \"abcde\"");
    ck_assert_int_eq(set_text("InTable.kit.team", "green"), WEFT_BAD_VALUE);
    ck_assert_int_eq(set_text("InTable.weight", "1"), WEFT_BAD_VALUE);
    ck_assert_int_eq(set_number("InTable.kit.open", 1), WEFT_BAD_VALUE);
    ck_assert_int_eq(set_number("InTable.kit", 1), WEFT_BAD_VALUE);
    ck_assert_uint_eq(weft_world_hash(world), before);
}

static const struct {
    const weft_type *type;
    double lowest, highest; /* for 64 bits, the last that a double holds */
} ranges[] = {
    {&weft_i8_type, INT8_MIN, INT8_MAX},      {&weft_u8_type, 0, UINT8_MAX},
    {&weft_i16_type, INT16_MIN, INT16_MAX},   {&weft_u16_type, 0, UINT16_MAX},
    {&weft_i32_type, INT32_MIN, INT32_MAX},   {&weft_u32_type, 0, UINT32_MAX},
    {&weft_i64_type, -0x1p63, 0x1p63 - 1024}, {&weft_u64_type, 0, 0x1p64 - 2048},
    {&game_Team_type, INT8_MIN, INT8_MAX},
};

TEST_LOOP(integers_take_their_whole_range_and_nothing_else, 0, sizeof ranges / sizeof ranges[0]) {
    const weft_type *type = ranges[_i].type;
    const double ends[] = {ranges[_i].lowest, ranges[_i].highest};
    const double beyond[] = {floor(nextafter(ends[0], -DBL_MAX)), ceil(nextafter(ends[1], DBL_MAX)), 0.5, NAN,
                             INFINITY};
    uint64_t held = 0;
    for (size_t i = 0; i < 2; i++) {
        double back = 1;
        assert_ok(weft_value_convert(type, &held, &weft_f64_type, &ends[i]));
        assert_ok(weft_value_convert(&weft_f64_type, &back, type, &held));
        ck_assert_double_eq(back, ends[i]);
    }
    for (size_t i = 0; i < 5; i++) {
        ck_assert_int_eq(weft_value_convert(type, &held, &weft_f64_type, &beyond[i]), WEFT_BAD_VALUE);
    }
}

TEST(signs_and_floats_are_not_wrapped) {
    float single = 0;
    ck_assert_int_eq(weft_value_convert(&weft_i64_type, &(int64_t){0}, &weft_u64_type, &(uint64_t){UINT64_MAX}),
                     WEFT_BAD_VALUE);
    ck_assert_int_eq(weft_value_convert(&weft_u64_type, &(uint64_t){0}, &weft_i8_type, &(int8_t){-1}), WEFT_BAD_VALUE);
    ck_assert_int_eq(weft_value_convert(&weft_f32_type, &single, &weft_f64_type, &(double){3.5e38}), WEFT_BAD_VALUE);
    assert_ok(weft_value_convert(&weft_f32_type, &single, &weft_f64_type, &(double){3.4028235e38}));
    ck_assert_float_eq(single, FLT_MAX);
    assert_ok(weft_value_convert(&weft_f32_type, &single, &weft_f64_type, &(double){-INFINITY}));
    ck_assert(single < -FLT_MAX);
}
