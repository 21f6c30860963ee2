/* Long columns and lists take other paths through the hash, the diff and saves than short ones do. */
#include "../saves/seal.h"
#include "game.h"
#include "support/test.h"

#include <stdlib.h>

/* Four tiles of rows, and a few more. */
enum { COUNT = 131, TILES = 1045 };

static weft_world *world;
static weft_world *twin;
static weft_entity all[COUNT];
static uint8_t tiles[TILES];
static float heights[COUNT];
static weft_save_buffer save;

static game_Wide wide_of(int i, int rubbish) {
    game_Wide wide;
    memset(&wide, rubbish, sizeof wide);
    wide.tiny = (uint8_t)i;
    wide.mood = GAME_MOOD_ANGRY;
    wide.target = all[i];
    wide.exact = i;
    for (int k = 0; k < 20; k++) {
        wide.samples[k] = (float)(i + k);
    }
    for (int k = 0; k < 2; k++) {
        wide.switches[k].lit = i % 2 == k;
        wide.switches[k].level = (uint16_t)(i * k);
    }
    return wide;
}

static void set_map(weft_world *into, uint32_t tile_count) {
    game_Map map = {game_u8_list_of(tiles, tile_count), game_f32_list_of(heights, COUNT)};
    assert_ok(weft_resource_insert(into, &game_Map_resource_info, &map));
}

static weft_world *new_world(int rubbish) {
    weft_world *made = game_world_create(&(weft_config){.threads = 1});
    for (int i = 0; i < COUNT; i++) {
        all[i] = weft_entity_create(made);
        game_Point_set(made, all[i], (game_Point){(float)i, -i, 0});
        game_Wide wide = wide_of(i, rubbish);
        weft_component_set(made, &game_Wide_component, all[i], &wide);
    }
    set_map(made, TILES);
    return made;
}

static void set_up(void) {
    for (int i = 0; i < TILES; i++) {
        tiles[i] = (uint8_t)(i * 7);
    }
    world = new_world(0x11);
    twin = new_world(0xEE);
}

static void tear_down(void) {
    weft_save_buffer_free(&save);
    weft_world_destroy(world);
    weft_world_destroy(twin);
}

FIXTURE(set_up, tear_down)

static bool are_equal(void) {
    return weft_world_hash(world) == weft_world_hash(twin) && weft_world_diff(world, twin, NULL, NULL) == 0;
}

static bool differ_once(void) {
    return weft_world_hash(world) != weft_world_hash(twin) && weft_world_diff(world, twin, NULL, NULL) == 1;
}

static float float_of(uint32_t bits) {
    float real = 0;
    memcpy(&real, &bits, sizeof real);
    return real;
}

TEST(hash_of_long_columns_is_the_same_in_both_layouts_and_ignores_padding) {
    ck_assert(are_equal());
#ifdef VARIANT_SPARSE
    ck_assert_uint_eq(weft_world_hash(world), 12758079425383367500U);
#else
    ck_assert_uint_eq(weft_world_hash(world), 5420664929640256044U);
#endif
}

TEST(every_row_and_every_field_counts) {
    static const char *const paths[] = {"Point.x",          "Point.y",          "Point.z",
                                        "Wide.tiny",        "Wide.mood",        "Wide.exact",
                                        "Wide.samples[0]",  "Wide.samples[7]",  "Wide.samples[8]",
                                        "Wide.samples[16]", "Wide.samples[19]", "Wide.switches[1].level"};
    int missed = 0;
    for (int i = 0; i < COUNT; i++) {
        const char *path = paths[(size_t)i % (sizeof paths / sizeof *paths)];
        double old = 0;
        weft_path_get(twin, all[i], path, &weft_f64_type, &old);
        weft_path_set(twin, all[i], path, &weft_f64_type, &(double){old + 1});
        missed += !differ_once();
        weft_path_set(twin, all[i], path, &weft_f64_type, &old);
    }
    ck_assert_int_eq(missed, 0);
    ck_assert(are_equal());
}

TEST(values_that_change_places_count) {
    for (int other = 1; other <= 64; other *= 2) {
        game_Point_set(twin, all[0], (game_Point){(float)other, -other, 0});
        game_Point_set(twin, all[other], (game_Point){0, 0, 0});
        ck_assert_uint_ne(weft_world_hash(world), weft_world_hash(twin));
        game_Point_set(twin, all[other], (game_Point){(float)other, -other, 0});
    }
}

TEST(nans_are_alike_in_long_columns_but_integers_with_their_bits_are_not) {
    for (int side = 0; side < 2; side++) {
        weft_world *into = side == 0 ? world : twin;
        float nan = float_of(side == 0 ? 0x7FC00000U : 0xFFC00123U);
        game_Wide wide = wide_of(5, 0);
        wide.samples[17] = heights[40] = nan;
        assert_ok(game_Wide_set(into, all[5], wide));
        assert_ok(game_Point_set(into, all[70], (game_Point){0, -1, nan}));
        set_map(into, TILES);
    }
    ck_assert(are_equal());
    assert_ok(game_Point_set(twin, all[70], (game_Point){0, -2, heights[40]}));
    ck_assert(differ_once());
    assert_ok(game_Point_set(twin, all[70], (game_Point){0, -1, float_of(0x7F800000U)}));
    ck_assert(differ_once());
}

TEST(every_byte_of_a_list_counts) {
    int missed = 0;
    for (int i = 0; i < TILES; i += i < 1000 ? 37 : 1) {
        tiles[i] ^= 0x80;
        set_map(twin, TILES);
        missed += !differ_once();
        tiles[i] ^= 0x80;
    }
    ck_assert_int_eq(missed, 0);
}

TEST(diff_finds_an_entity_that_only_one_side_has_beside_equal_tables) {
    weft_entity_create(twin);
    ck_assert_uint_eq(weft_world_diff(world, twin, NULL, NULL), 1);
    ck_assert_uint_eq(weft_world_diff(twin, world, NULL, NULL), 1);
}

TEST(columns_with_gaps_come_back_from_a_save) {
    for (int i = COUNT - 1; i >= 0; i -= 3) {
        assert_ok(game_Wide_remove(world, all[i]));
    }
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_load_memory(twin, save.bytes, save.size));
    ck_assert(are_equal());
    game_Wide wide;
    ck_assert(game_Wide_get(twin, all[9], &wide) && wide.cache == 0 && wide.samples[19] == 28);
    ck_assert(!wide.switches[0].lit && wide.switches[1].lit && wide.switches[1].level == 9);
}

TEST(checksum_of_a_long_save_is_the_standard_one_at_every_length) {
    enum { LONGEST = 12600 }; /* more than the checksum takes in one step */
    uint8_t *list = calloc(LONGEST, 1);
    int wrong = 0;
    for (uint32_t length = 0; length < LONGEST; length += 181) {
        list[length] = (uint8_t)length;
        weft_resource_insert(world, &game_Map_resource_info, &(game_Map){.tiles = game_u8_list_of(list, length)});
        weft_save_memory(world, &save);
        unsigned char written[SEAL_CHECKSUM_SIZE];
        memcpy(written, save.bytes + save.size - sizeof written, sizeof written);
        seal(save.bytes, save.size);
        wrong += memcmp(written, save.bytes + save.size - sizeof written, sizeof written) != 0;
    }
    free(list);
    ck_assert_int_eq(wrong, 0);
}

/* The values take 64 KiB each in memory, and four bytes in the save. */
TEST(save_of_large_and_nearly_empty_values_is_long_enough_for_the_default_limit) {
    enum { DIARIES = 600 };
    for (int i = 0; i < DIARIES; i++) {
        weft_component_set(world, &game_Diary_component, weft_entity_create(world), NULL);
    }
    assert_ok(weft_save_memory(world, &save));
    ck_assert_uint_ge((save.size + (1U << 20)) * 256, 8 * sizeof(game_Diary) * DIARIES);
    assert_ok(weft_load_memory(twin, save.bytes, save.size));
    ck_assert(are_equal());
}
