/* Arithmetic, large resources and sorted queries, which came after release 1.0. */
#include "support/test.h"
#include "tiles.h"

TEST(constants_hold_what_their_arithmetic_comes_to) {
    ck_assert_int_eq(TILES_CELLS, 1048576);
    ck_assert_float_eq(TILES_TICK, 1.0F / 60);
}

TEST(large_resource_is_inserted_by_pointer) {
    weft_world *world = tiles_world_create(NULL);
    tiles_Map_resource(world)->cells[1023][1023] = 0;
    assert_ok(tiles_Map_insert(world, NULL));
    ck_assert_uint_eq(tiles_Map_read(world)->cells[1023][1023], 511);
    weft_world_destroy(world);
}

TEST(sorted_query_goes_by_its_first_field_and_then_its_second) {
    weft_world *world = tiles_world_create(NULL);
    const tiles_Sprite sprites[] = {{1, 5}, {0, 2}, {1, 7}};
    for (size_t i = 0; i < 3; i++) {
        assert_ok(tiles_Sprite_set(world, weft_entity_create(world), sprites[i]));
    }
    assert_ok(tiles_drawn_sort(world));
    float digits = 0;
    WEFT_EACH(tiles_drawn, row, world) {
        digits = 10 * digits + row.sprite->y;
    }
    ck_assert_float_eq(digits, 275);

    assert_ok(weft_update(world, 1));
    tiles_drawn_row first;
    ck_assert(tiles_drawn_first(world, &first) && first.sprite->layer == -2 && first.sprite->y == 7);
    weft_world_destroy(world);
}
