/* The collision module's rays, swept boxes and contacts. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

static weft_entity box_at(float x, uint32_t layer) {
    weft_entity entity = weft_entity_create(world);
    weft_collision_Collider collider = weft_collision_Collider_default();
    collider.layer = layer;
    assert_ok(weft_collision_Collider_set(world, entity, collider));
    weft_transform_Transform2D_pointer(world, entity)->position.x = x;
    return entity;
}

TEST(a_ray_and_a_swept_box_find_the_first_collider) {
    weft_entity own = box_at(0, 1);
    weft_entity wall = box_at(4.5F, 1);
    assert_ok(weft_update(world, 1));
    const weft_collision_Grid *grid = weft_collision_Grid_read(world);
    weft_grid_hit hit;
    ck_assert(weft_grid_first(weft_grid_ray(grid, weft_vec2(0, 0), weft_vec2(8, 0), 1), own, &hit));
    assert_same_entity(hit.found->entity, wall);
    ck_assert(hit.share == 0.5F && hit.point.x == 4 && hit.normal.x == -1);
    weft_math_Rect box = weft_rect(weft_vec2(1, 0), weft_vec2(2, 1));
    ck_assert(weft_grid_first(weft_grid_sweep(grid, box, weft_vec2(8, 0), 1), weft_entity_null(), &hit));
    ck_assert(hit.share == 0.25F);
}

TEST(a_contact_starts_and_ends) {
    weft_entity first = box_at(0, 1);
    weft_entity second = box_at(0.75F, 2);
    assert_ok(weft_update(world, 1));
    weft_collision_CollisionStarted_span started = weft_collision_CollisionStarted_recent(world);
    weft_collision_Collision hit;
    ck_assert(started.count == 1 && weft_collision_started_between(started.items, 2, 1, &hit));
    ck_assert(weft_entity_equal(hit.a, second) && hit.normal.x == -1 && hit.time == 0);
    ck_assert_uint_eq(weft_collision_Contacts_read(world)->pairs.count, 1);

    assert_ok(weft_entity_destroy(world, first));
    assert_ok(weft_update(world, 1));
    weft_collision_CollisionEnded_span ended = weft_collision_CollisionEnded_recent(world);
    weft_collision_CollisionEnded parted;
    ck_assert(ended.count == 1 && weft_collision_ended_between(ended.items, 2, 1, &parted));
    assert_same_entity(parted.b, first);
}
