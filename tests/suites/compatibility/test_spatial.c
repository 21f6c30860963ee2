/* The names that came with spatial indexes, after release 1.0. */
#include "radar.h"
#include "support/test.h"

static weft_entity place_mass(weft_world *world, float x, float y, int32_t grams) {
    weft_entity entity = weft_entity_create(world);
    assert_ok(radar_Position_set(world, entity, (radar_Position){x, y}));
    assert_ok(radar_Mass_set(world, entity, (radar_Mass){grams}));
    return entity;
}

TEST(spatial_index_is_searched_by_bodies_and_by_the_host) {
    weft_world *world = radar_world_create(NULL);
    place_mass(world, 5, 5, 100);
    weft_entity corner = place_mass(world, 19, 9, 7);
    assert_ok(weft_update(world, 0));
    ck_assert(radar_Weighed_read(world)->one_by_one == 7 && radar_Weighed_read(world)->in_batches == 7);

    radar_nearby_index_handle view;
    assert_ok(radar_nearby_view(world, &view));
    weft_neighbour nearest[3];
    ck_assert_uint_eq(radar_nearby_nearest(view, nearest, 3, 100, 0, 0), 2);
    ck_assert(weft_entity_equal(nearest[0].entity, corner) && nearest[0].offset[1] == -1 && nearest[1].distance2 == 50);
    size_t count = 0;
    assert_ok(weft_index_nearest(world, &radar_nearby_index, nearest, 3, 1, (const double[]){5, 4}, &count));
    ck_assert(count == 1 && nearest[0].offset[1] == 1);
    weft_world_destroy(world);
}

TEST(spatial_index_is_described_by_reflection) {
    const weft_index *index = weft_schema_index(&radar_schema, "nearby");
    ck_assert(index->radius == 2 && index->sort && index->field_count == 2);
    ck_assert(index->carried_count == 1 && index->carried[0] == &radar_Mass_component);
    const weft_period *wrap = index->wrap;
    ck_assert(wrap[0].length == 20 && !wrap[0].resource && wrap[1].resource == &radar_Box_resource_info);
    ck_assert_str_eq(wrap[1].field.path, "height");
}
