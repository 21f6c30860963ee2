/* The names that came with indexes by value, after release 1.0. */
#include "finder.h"
#include "support/test.h"

static weft_entity place_crate(weft_world *world) {
    weft_entity crate = weft_entity_create(world);
    assert_ok(finder_Tile_set(world, crate, (finder_Tile){3, 4}));
    assert_ok(finder_Crate_set(world, crate));
    return crate;
}

TEST(index_is_searched_by_the_host_and_by_every_kind_of_body) {
    weft_world *world = finder_world_create(NULL);
    weft_entity whole = place_crate(world);
    assert_ok(finder_Broken_set(world, place_crate(world)));
    weft_entity_span found;
    assert_ok(finder_crates_find(world, 3, 4, &found));
    ck_assert(found.count == 1 && weft_entity_equal(found.items[0], whole));
    assert_ok(weft_update(world, 0));
    ck_assert_uint_eq(finder_Found_read(world)->crates, 11);
    ck_assert_uint_eq(finder_Found_read(finder_view_app(world))->crates, 1);
    weft_world_destroy(world);
}

TEST(index_is_described_and_searched_by_reflection) {
    const weft_index *index = weft_schema_index(&finder_schema, "crates");
    ck_assert(index == &finder_crates_index && finder_module.index_count == 1 && finder_module.indexes[0] == index);
    ck_assert(index->component == &finder_Tile_component && index->field_count == 2);
    const weft_index_field *field = &index->fields[1];
    ck_assert_str_eq(index->label.name, "crates");
    ck_assert_str_eq(field->path, "y");
    ck_assert(field->type == &weft_i32_type && field->offset == offsetof(finder_Tile, y));

    weft_world *world = finder_world_create(NULL);
    place_crate(world);
    weft_entity_span found;
    assert_ok(weft_index_find(world, index, (const void *[]){&(int32_t){3}, &(int32_t){4}}, &found));
    ck_assert_uint_eq(found.count, 1);
    weft_world_destroy(world);
}
