/* Values and entities as text. */
#include "fixture.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

FIXTURE(open_world, close_world)

static const char *shown(const weft_type *type, const void *value) {
    static char text[512];
    size_t length = weft_value_format(text, sizeof text, type, value);
    ck_assert_uint_eq(length, strlen(text));
    return text;
}

TEST(every_kind_of_value_is_printed) {
    game_Item item = {weft_string_of("a \"b\"\\\n\x01 \xC3\xA9"), 2};
    game_Kit kit = {.items = game_Item_list_of(&item, 1),
                    .grid = {{1, 2, 3}, {-4}},
                    .code = "ab",
                    .team = GAME_TEAM_NONE,
                    .layers = GAME_LAYER_GROUND | GAME_LAYER_WATER | 64,
                    .owner = {3, 7},
                    .open = true,
                    .serial = UINT64_MAX,
                    .debt = INT64_MIN,
                    .ratio = 0.1};
    ck_assert_str_eq(shown(&game_Kit_type, &kit),
                     "{items: [{label: \"a \\\"b\\\"\\\\\\n\\u0001 \xC3\xA9\", count: 2}], belt: [], racks: [], "
                     "grid: [[1, 2, 3], [-4, 0, 0]], code: \"ab\", team: none, layers: ground | water | 64, "
                     "owner: 3v7, open: true, serial: 18446744073709551615, debt: -9223372036854775808, ratio: 0.1}");
    ck_assert_str_eq(shown(&game_Team_type, &(game_Team){-7}), "-7");
    ck_assert_str_eq(shown(&game_Layer_type, &(game_Layer){0}), "0");
    ck_assert_str_eq(shown(&weft_string_type, &(weft_string){0}), "\"\"");
}

TEST_LOOP(floats_are_short_and_have_a_point_in_any_locale, 0, 2) {
    if (_i == 1) {
        ck_assert(setlocale(LC_NUMERIC, "comma") || setlocale(LC_NUMERIC, "de_DE.UTF-8"));
        ck_assert_str_eq(localeconv()->decimal_point, ",");
    }
    ck_assert_str_eq(shown(&weft_f32_type, &(float){0.1F}), "0.1");
    ck_assert_str_eq(shown(&weft_f32_type, &(float){16777216.0F}), "16777216.0");
    ck_assert_str_eq(shown(&weft_f32_type, &(float){-1.5e-20F}), "-1.5e-20");
    ck_assert_str_eq(shown(&weft_f64_type, &(double){1e100}), "1e+100");
    ck_assert_str_eq(shown(&weft_f64_type, &(double){0.30000000000000004}), "0.30000000000000004");
    ck_assert_str_eq(shown(&weft_f64_type, &(double){-0.0}), "-0.0");
    ck_assert_str_eq(shown(&weft_f32_type, &(float){-INFINITY}), "-inf");
    ck_assert_str_eq(shown(&weft_f64_type, &(double){NAN}), "nan");
    ck_assert(setlocale(LC_NUMERIC, "C"));
}

TEST(floats_read_back_exactly) {
    size_t wrong = 0;
    uint64_t bits = 1;
    for (int i = 0; i < 20000; i++) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        char text[40];
        double real = 0;
        float single = 7.038531e-26F; /* its shortest spelling goes wrong by way of a double */
        memcpy(&real, &bits, sizeof real);
        memcpy(&single, (char *)&bits + 4, i != 0 ? sizeof single : 0);
        weft_value_format(text, sizeof text, &weft_f64_type, &real);
        wrong += real == real && strtod(text, NULL) != real;
        weft_value_format(text, sizeof text, &weft_f32_type, &single);
        wrong += single == single && (strtof(text, NULL) != single || (float)strtod(text, NULL) != single);
    }
    ck_assert_uint_eq(wrong, 0);
}

TEST(a_short_buffer_gets_the_start_and_the_whole_length) {
    static const char whole[] = "{x: 1.5, y: -2.0}";
    const game_Position position = {1.5F, -2};
    ck_assert_uint_eq(weft_value_format(NULL, 0, &game_Position_type, &position), strlen(whole));
    for (size_t size = 1; size <= sizeof whole; size++) {
        char text[32];
        memset(text, '?', sizeof text);
        ck_assert_uint_eq(weft_value_format(text, size, &game_Position_type, &position), strlen(whole));
        ck_assert(strncmp(text, whole, size - 1) == 0 && text[size - 1] == 0 && text[size] == '?');
    }
}

TEST(an_entity_is_printed_alike_to_a_buffer_and_a_file) {
    weft_entity raider = game_raiders_acquire(world, &(game_Raider){.position = {1, 2}});
    weft_entity gone = weft_entity_create(world);
    assert_ok(weft_entity_destroy(world, gone));
    assert_ok(weft_entity_set_name(world, raider, "Olaf"));
    assert_ok(weft_entity_set_name(world, entity, "Ship"));
    assert_ok(weft_entity_set_parent(world, raider, entity));
    assert_ok(weft_entity_set_active(world, raider, false));
    assert_ok(game_Link_set(world, raider, (game_Link){.to = gone}));
    assert_ok(game_Link_enable(world, raider, false));
    assert_ok(my_lamps_Link_set(world, raider, (my_lamps_Link){0}));
    static const char expected[] = "2v1 \"Olaf\", prefab Raider, pool raiders, inactive, child of 1v1 \"Ship\"\n"
                                   "  Enemy\n"
                                   "  Link (disabled): {to: 3v1 (dead), handle: <Handle>}\n"
                                   "  my_lamps.Link: {lamp: null}\n"
                                   "  Position: {x: 1.0, y: 2.0}\n";
    char text[512] = "";
    FILE *file = tmpfile();
    assert_ok(weft_entity_print(file, world, raider));
    rewind(file);
    ck_assert_uint_gt(fread(text, 1, sizeof text - 1, file), 0);
    ck_assert_int_eq(fclose(file), 0);
    ck_assert_str_eq(text, expected);
    ck_assert_uint_eq(weft_entity_format(text, sizeof text, world, raider), strlen(expected));
    ck_assert_str_eq(text, expected);
    weft_entity_format(text, sizeof text, world, gone);
    ck_assert_str_eq(text, "3v1 (dead)\n");
}

TEST(a_file_that_cannot_be_written_is_reported) {
    FILE *file = fopen(__FILE__, "rb");
    ck_assert_int_eq(weft_value_print(file, &weft_i32_type, &(int32_t){1}), WEFT_IO_ERROR);
    ck_assert_int_eq(weft_entity_print(file, world, entity), WEFT_IO_ERROR);
    ck_assert_int_eq(fclose(file), 0);
}
