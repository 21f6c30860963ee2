/* Resting, sliding and pushing, with and without parents. */
#include "boxes.h"

FIXTURE(open_world_at_60_hz, close_world)

/* The tiles' edges are not exact in floats, and far from the origin they are not even level. */
TEST_LOOP(box_slides_over_the_seams_of_a_floor_or_a_wall, 0, 16) {
    float way = _i % 2 == 0 ? 3 : -3;
    bool wall = _i / 2 % 2 == 1;
    float origin = _i / 4 % 2 == 0 ? 0 : 700.3F;
    float sunk = _i / 8 == 0 ? 0 : 0.2F;
    weft_motion_Gravity_resource(world)->acceleration = wall ? weft_vec3(-9.81F, 0, 0) : weft_vec3(0, -9.81F, 0);
    for (int i = -12; i <= 12; i++) {
        float along = origin + 0.3F * (float)i;
        float thickness = 0.7F + 0.1F * (float)((i + 12) % 3);
        float across = origin - thickness / 2;
        box_at(wall ? across : along, wall ? along : across, wall ? thickness : 0.3F, wall ? 0.3F : thickness);
    }
    float resting = origin + 0.45F;
    weft_entity crate = weighing(box_at(wall ? resting - sunk : origin, wall ? origin : resting - sunk, 0.9F, 0.9F), 1);
    moving(crate, wall ? 0 : way, wall ? way : 0);
    play(60);
    weft_math_Vec2 end = pose(crate).position;
    ck_assert_float_eq_tol(wall ? end.y : end.x, origin + way, 0.005F);
    ck_assert_float_eq_tol(wall ? end.x : end.y, resting, 0.001F);
}

TEST(box_enters_a_corridor_of_its_own_height) {
    box_at(0, -0.5F, 40, 1);
    box_at(4, 1.2F, 4, 1);
    weft_entity crate = moving(weighing(box_at(0, 0.35F, 0.7F, 0.7F), 1), 8, 0);
    play(60);
    assert_vec2(pose(crate).position, 8, 0.35);
}

TEST(tall_stack_stands_whatever_its_masses_and_keeps_its_contacts) {
    enum { CRATES = 40 };
    box_at(0, -0.5F, 10, 1);
    weft_entity crates[CRATES];
    for (int i = 0; i < CRATES; i++) {
        int level = i * 7 % CRATES;
        crates[level] = weighing(box_at(0, 0.5F + (float)level, 1, 1), level % 2 == 0 ? 0.001F : 1000);
    }
    play(1);
    ck_assert_uint_eq(weft_collision_CollisionStarted_recent(world).count, CRATES);
    for (int step = 0; step < 60; step++) {
        play(1);
        ck_assert_uint_eq(
            weft_collision_CollisionStarted_recent(world).count + weft_collision_CollisionEnded_recent(world).count, 0);
    }
    for (int i = 0; i < CRATES; i++) {
        assert_vec2(pose(crates[i]).position, 0, 0.5 + i);
        assert_vec2(*velocity(crates[i]), 0, 0);
    }
}

TEST(stack_stands_on_the_edge_of_the_level) {
    weft_entity crates[3];
    for (int i = 0; i < 3; i++) {
        crates[i] = weighing(box_at(0, -9.5F + (float)i, 1, 1), 1 + 9 * (float)i);
        WITH(weft_collision_Confined, crates[i]);
    }
    play(60);
    for (int i = 0; i < 3; i++) {
        assert_vec2(pose(crates[i]).position, 0, -9.5 + i);
    }
}

TEST(row_of_boxes_shares_the_momentum_of_what_hits_it) {
    turn_gravity_off();
    weft_entity row[] = {moving(weighing(box_at(-3, 0, 1, 1), 60), 600, 0), weighing(box_at(0, 0, 1, 1), 0.01F),
                         weighing(box_at(1.5F, 0, 1, 1), 29.99F), weighing(box_at(3, 0, 1, 1), 10)};
    play(1);
    for (int i = 0; i < 4; i++) {
        assert_near(velocity(row[i])->x / 360, 1);
        assert_near(pose(row[i]).position.x - pose(row[0]).position.x, i);
    }
}

TEST(heavy_box_squeezes_no_light_one_through_a_wall) {
    turn_gravity_off();
    box_at(5, 0, 0.02F, 10);
    weft_entity light = weighing(box_at(2, 0, 0.2F, 0.2F), 0.001F);
    weft_entity heavy = moving(weighing(box_at(0, 0, 1, 1), 1e6F), 900, 0);
    play(3);
    assert_vec2(pose(light).position, 4.89, 0);
    assert_vec2(pose(heavy).position, 4.29, 0);
    assert_vec2(*velocity(heavy), 0, 0);
}

TEST(static_wins_against_a_crusher) {
    box_at(5, 0, 0.02F, 20);
    weft_entity victims[] = {moving(box_at(3, 0, 0.4F, 0.4F), 0, 0), moving(box_at(4, 0, 0.4F, 0.4F), 0, 0)};
    weft_entity crusher = weighing(moving(box_at(0, 0, 4, 8), 6, 0), 0);
    for (int step = 0; step < 90; step++) {
        velocity(crusher)->x = step < 32 ? 6 : 0;
        play(1);
        ck_assert(pose(victims[0]).position.x < 4.7901F && pose(victims[1]).position.x < 4.7901F);
    }
}

TEST(box_that_is_wedged_under_a_ceiling_is_not_pushed_through_it) {
    box_at(0, -0.5F, 9, 1);
    box_at(0, 2.01F, 9, 0.02F);
    box_at(-1, 0.95F, 2, 1.9F);
    weighing(box_at(1, 0.95F, 2, 1.9F), 1);
    weft_entity wedged = weighing(box_at(0, 1.95F, 3, 0.1F), 1);
    play(1);
    transform(wedged)->scale.y = 3;
    play(30);
    assert_vec2(pose(wedged).position, 0, 1.95);
}

TEST(rider_keeps_its_contact_with_a_lift) {
    weft_entity lift = weighing(moving(box_at(0, -0.5F, 4, 1), 0, 2), 0);
    weft_entity rider = weighing(box_at(0, 0.5F, 1, 1), 1);
    for (int step = 0; step < 30; step++) {
        play(1);
        ck_assert(collided(lift, rider, NULL));
    }
    assert_near(pose(rider).position.y, 1.5);
    assert_near(velocity(rider)->y, 2);
}

TEST(box_that_is_put_inside_a_mass_of_tiles_comes_out_the_nearest_way) {
    for (int i = 0; i < 81; i++) {
        int row = i / 9;
        box_at((float)(i % 9 - 4), -0.5F - (float)row, 1, 1);
    }
    weft_entity crate = weighing(box_at(0.1F, -2.4F, 0.5F, 0.5F), 1);
    play(1);
    assert_vec2(pose(crate).position, 0.1, 0.25);
}

TEST(body_lands_under_a_parent_that_is_turned_scaled_and_mirrored) {
    weft_entity room = entity_at(0, 0);
    *transform(room) = (weft_transform_Transform2D){{10, 3}, 30, {-2, 2}};
    box_at(10, -0.5F, 8, 1);
    weft_entity crate = under(room, weighing(box_at(0, 0, 0.5F, 0.5F), 1));
    play(60);
    assert_vec2(pose(crate).position, 10, 0.5);
    assert_vec2(*velocity(crate), 0, 0);
}

TEST(parts_of_one_body_do_not_collide_and_any_of_them_stops_it) {
    weft_entity wall = box_at(5, 0, 0.1F, 9);
    weft_entity ship = moving(box_at(0, 0, 1, 1), 30, 0);
    weft_entity shield = under(ship, box_at(0.6F, 0, 1, 1));
    weft_entity sensor = under(shield, as_trigger(box_at(0, 0, 0.5F, 0.5F)));
    weft_entity turret = box_at(0, 20, 1, 1);
    under(turret, box_at(0.5F, 0, 1, 1));
    size_t collisions = 0;
    for (int step = 0; step < 12; step++) {
        play(1);
        collisions += weft_collision_Collision_recent(world).count;
        ck_assert(weft_collision_Collision_recent(world).count == 0 || collided(shield, wall, NULL));
    }
    ck_assert_uint_eq(collisions, 1);
    assert_vec2(pose(ship).position, 3.85, 0);
    assert_vec2(transform(shield)->position, 0.6, 0);
    assert_near(WITH(weft_collision_Hitbox, sensor)->box.max.x, 4.7);
}

TEST(body_under_a_moving_parent_rests_on_its_floor_and_is_stopped_by_the_world) {
    weft_entity train = moving(entity_at(0, 0), 3, 1);
    under(train, box_at(0, -0.5F, 20, 1));
    weft_entity rider = under(train, weighing(box_at(0, 0.5F, 1, 1), 1));
    box_at(2.5F, 5.5F, 1, 10);
    play(60);
    assert_vec2(pose(train).position, 3, 1);
    assert_vec2(pose(rider).position, 1.5, 1.5);
    ck_assert_float_eq_tol(velocity(rider)->y, 0, 0.001F);
}

TEST(free_body_under_another_goes_with_it_when_that_is_stopped) {
    box_at(0, -0.5F, 10, 1);
    weft_entity ship = weighing(box_at(0, 1, 1, 1), 1);
    weft_entity drone = under(ship, moving(box_at(0, 2, 0.5F, 0.5F), 0, 0));
    play(60);
    assert_vec2(pose(drone).position, 0, 2.5);
    assert_vec2(*velocity(drone), 0, 0);
}

TEST(level_holds_a_child_in_by_its_place_in_the_world) {
    weft_entity room = entity_at(100, 0);
    transform(room)->rotation = 90;
    weft_entity ball = under(room, moving(box_at(0, 91, 1, 1), 60, 0));
    WITH(weft_collision_Confined, ball);
    play(1);
    assert_vec2(pose(ball).position, 9.5, 0);
    assert_vec2(*velocity(ball), -60, 0);
}
