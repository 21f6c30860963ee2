/* What a platformer does to its bodies: lifts, crates to walk on and push, crouching, turning round and bouncing. */
#include "boxes.h"

FIXTURE(open_world_at_60_hz, close_world)

static void lay_tiles(float left, float top, int count, float size) {
    for (int i = 0; i < count; i++) {
        box_at(left + size * ((float)i + 0.5F), top - size / 2, size, size);
    }
}

/* The hero's controller sets its speed in every step. */
static void walk(weft_entity hero, float speed, int count) {
    for (int i = 0; i < count; i++) {
        velocity(hero)->x = speed;
        play(1);
    }
}

TEST_LOOP(hero_runs_over_the_seams_between_crates, 0, 2) {
    lay_tiles(-1, 0, 12, 1);
    weft_entity crates[10];
    for (int i = 0; i < 10; i++) {
        crates[i] = weighing(box_at(0.7F * (float)i, 0.35F, 0.7F, 0.7F), 1 + (float)i);
    }
    weft_entity hero = weighing(box_at(0, 1.2F - (_i == 0 ? 0 : 0.02F), 0.6F, 1), 70);
    walk(hero, 6, 60);
    assert_vec2(pose(hero).position, 6, 1.2);
    for (int i = 0; i < 10; i++) {
        assert_vec2(pose(crates[i]).position, 0.7 * i, 0.35);
    }
}

/* The lift is one entity with tiles for children, or each tile moves on its own. */
TEST_LOOP(hero_runs_over_the_seams_of_a_lift, 0, 8) {
    weft_math_Vec2 speed = weft_vec2(_i / 2 % 2 == 0 ? 0 : -1.3F, _i % 2 == 0 ? 2.1F : -2.1F);
    weft_entity lift = moving(entity_at(0.3F, 0), speed.x, speed.y);
    for (int i = -2; i < 30; i++) {
        weft_entity tile = box_at(0.3F * (float)i, -0.15F, 0.3F, 0.3F);
        (void)(_i / 4 == 0 ? under(lift, tile) : weighing(moving(tile, speed.x, speed.y), 0));
    }
    weft_entity hero = moving(weighing(box_at(0, 0.5F, 0.6F, 1), 70), 0, speed.y);
    walk(hero, 5, 60);
    assert_vec2(pose(hero).position, 5, 0.5F + speed.y);
}

TEST(lift_raises_a_stack_and_presses_none_of_it_through_the_ceiling) {
    lay_tiles(-2, 5.1F, 40, 0.1F);
    weighing(moving(box_at(0, -0.25F, 3, 0.5F), 0, 3), 0);
    weft_entity crates[3];
    for (int i = 0; i < 3; i++) {
        crates[i] = weighing(box_at(0, 0.5F + (float)i, 1, 1), 1);
    }
    play(30);
    assert_vec2(pose(crates[2]).position, 0, 4);
    for (int step = 0; step < 150; step++) {
        play(1);
        for (int i = 0; i < 3; i++) {
            ck_assert_msg(pose(crates[i]).position.y < 4.5001F, "step %d, crate %d", step, i);
        }
    }
}

TEST(hero_falls_down_a_tiled_wall_that_it_leans_on_and_lands_in_the_corner) {
    for (int i = 0; i < 20; i++) {
        box_at(1.25F, 0.25F + 0.5F * (float)i, 0.5F, 0.5F);
    }
    lay_tiles(-2, 0, 7, 0.5F);
    weft_entity hero = weighing(box_at(0, 9, 0.6F, 1), 70);
    weft_entity falling = weighing(box_at(-9, 9, 0.6F, 1), 70);
    walk(hero, 9, 60);
    assert_vec2(pose(hero).position, 0.7, pose(falling).position.y);
    walk(hero, 9, 60);
    assert_vec2(pose(hero).position, 0.7, 0.5);
}

TEST(hero_pushes_a_row_of_crates_up_to_a_wall) {
    lay_tiles(-2, 0, 14, 1);
    box_at(10.05F, 2, 0.1F, 4);
    weft_entity crates[4];
    for (int i = 0; i < 4; i++) {
        crates[i] = weighing(box_at(2 + 1.5F * (float)i, 0.5F, 1, 1), 5);
    }
    weft_entity hero = weighing(box_at(0, 0.9F, 0.6F, 1.8F), 70);
    walk(hero, 5, 180);
    assert_vec2(pose(hero).position, 5.7, 0.9);
    for (int i = 0; i < 4; i++) {
        assert_vec2(pose(crates[i]).position, 6.5 + i, 0.5);
    }
}

/* A game in pixels, a game of small things, and a level far from the origin. */
TEST_LOOP(runner_keeps_its_speed_and_its_footing_at_any_scale, 0, 3) {
    float unit = (const float[]){16, 0.01F, 1}[_i];
    float origin = (const float[]){3000, 0, 8000}[_i];
    weft_motion_Gravity_resource(world)->acceleration.y = -40 * unit;
    lay_tiles(origin - unit, origin, 14, unit);
    weft_entity hero = weighing(box_at(origin, origin + 0.7F * unit, 0.8F * unit, 1.4F * unit), 1);
    moving(hero, 10 * unit, 0);
    for (int step = 0; step < 60; step++) {
        play(1);
        ck_assert_msg(weft_collision_Contacts_read(world)->pairs.count > 0, "step %d", step);
    }
    assert_vec2(weft_vec2_scale(*velocity(hero), 1 / unit), 10, 0);
}

TEST_LOOP(hero_that_stands_up_in_a_low_tunnel_stays_in_it, 0, 2) {
    float thickness = _i == 0 ? 0.1F : 1;
    lay_tiles(-3, 0, (int)(6 / thickness), thickness);
    lay_tiles(-3, 1 + thickness, (int)(6 / thickness), thickness);
    weft_entity hero = weighing(box_at(0.2F, 0, 0.6F, 0.9F), 70);
    collider_of(hero)->offset.y = 0.45F;
    play(5);
    collider_of(hero)->half_size.y = collider_of(hero)->offset.y = 0.9F;
    play(30);
    assert_vec2(pose(hero).position, 0.2, -0.4);
    collider_of(hero)->half_size.y = collider_of(hero)->offset.y = 0.45F;
    play(60);
    assert_vec2(pose(hero).position, 0.2, 0);
}

TEST(hero_that_grows_about_its_centre_stays_on_a_thin_floor) {
    box_at(0, -0.01F, 10, 0.02F);
    weft_entity hero = weighing(box_at(0, 0.25F, 0.5F, 0.5F), 1);
    play(5);
    transform(hero)->scale = weft_vec2(1, 6);
    play(5);
    assert_vec2(pose(hero).position, 0, 1.5);
}

TEST_LOOP(hero_that_turns_round_beside_a_thin_wall_stays_on_its_side, 0, 2) {
    lay_tiles(-5, 0, 10, 1);
    box_at(1.05F, 5, 0.1F, 10);
    weft_entity hero = weighing(box_at(0, 0.9F, 0.6F, 1.8F), 70);
    if (_i == 0) {
        collider_of(hero)->offset.x = -0.25F;
    } else {
        under(hero, box_at(-0.6F, 0, 0.6F, 0.4F));
    }
    walk(hero, 5, 30);
    transform(hero)->scale.x = -1;
    walk(hero, 0, 5);
    assert_vec2(pose(hero).position, _i == 0 ? 0.45 : 0.1, 0.9);
}

TEST(spinning_plank_in_a_low_tunnel_stays_in_it) {
    lay_tiles(-5, 0, 20, 0.5F);
    lay_tiles(-5, 1.5F, 20, 0.5F);
    weft_entity plank = weighing(box_at(0.1F, 0.2F, 2, 0.2F), 1);
    collider_of(plank)->rotates = true;
    WITH(weft_motion_Spin, plank)->speed = 200;
    for (int step = 0; step < 120; step++) {
        play(1);
        ck_assert_msg(fabsf(pose(plank).position.y - 0.5F) < 0.5F, "step %d", step);
    }
}

TEST(rider_stays_on_a_gondola_of_a_wheel) {
    weft_entity wheel = entity_at(0, 0);
    WITH(weft_motion_Spin, wheel)->speed = 45;
    weft_entity gondola = under(wheel, box_at(3, 0, 14, 0.2F));
    weft_entity rider = weighing(box_at(0, 0.6F, 1, 1), 1);
    for (int step = 0; step < 480; step++) {
        play(1);
        ck_assert_msg(collided(gondola, rider, NULL), "step %d", step);
        assert_vec2(pose(rider).position, 0, pose(gondola).position.y + 0.6F);
    }
}

TEST(rider_that_is_a_platforms_child_is_carried_there_and_back) {
    weft_entity platform = weighing(moving(box_at(0, -0.25F, 3, 0.5F), 0, 0), 0);
    weft_entity rider = weighing(box_at(0.5F, 0.5F, 1, 1), 1);
    assert_ok(weft_entity_reparent_in_place(world, rider, platform));
    for (int step = 0; step < 120; step++) {
        *velocity(platform) = step / 30 % 2 == 0 ? weft_vec2(4, 3) : weft_vec2(-4, -3);
        play(1);
        ck_assert_msg(collided(platform, rider, NULL), "step %d", step);
        assert_vec2(transform(rider)->position, 0.5, 0.75);
    }
}

TEST(platform_that_the_host_moves_lifts_its_rider) {
    weft_entity platform = box_at(0, -0.1F, 3, 0.2F);
    weft_entity rider = weighing(box_at(0, 0.5F, 1, 1), 1);
    for (int step = 0; step < 60; step++) {
        transform(platform)->position.y += 0.05F;
        play(1);
    }
    assert_vec2(pose(rider).position, 0, 3.5);
}

TEST(ball_bounces_once_off_a_seam_and_comes_to_rest) {
    lay_tiles(-2, 0, 4, 1);
    weft_entity ball = moving(weighing(box_at(0, 0.3F, 0.5F, 0.5F), 1), 0, -10 + 9.81F / 60);
    collider_of(ball)->restitution = 0.5F;
    play(1);
    assert_vec2(*velocity(ball), 0, 5);
    play(240);
    for (int step = 0; step < 30; step++) {
        play(1);
        assert_vec2(pose(ball).position, 0, 0.25);
        ck_assert_uint_eq(weft_collision_CollisionEnded_recent(world).count, 0);
    }
}

TEST(elastic_ball_never_bounces_higher_than_it_was_dropped) {
    lay_tiles(-2, 0, 4, 1);
    weft_entity ball = weighing(box_at(0, 3, 0.5F, 0.5F), 1);
    collider_of(ball)->restitution = 1;
    float highest = 0;
    for (int step = 0; step < 1800; step++) {
        play(1);
        highest = step < 1500 ? 0 : weft_max(highest, pose(ball).position.y);
    }
    ck_assert_msg(highest > 2.5F && highest < 3.1F, "%g", (double)highest);
}

TEST(stack_of_bouncy_crates_stands) {
    lay_tiles(-2, 0, 4, 1);
    weft_entity crates[8];
    for (int i = 0; i < 8; i++) {
        crates[i] = weighing(box_at(0, 0.5F + 1.1F * (float)i, 1, 1), 1);
        collider_of(crates[i])->restitution = 0.5F;
    }
    play(400);
    for (int step = 0; step < 30; step++) {
        play(1);
        assert_vec2(pose(crates[7]).position, 0, 7.5);
    }
}

TEST(pyramid_stands_and_drops_a_row_when_its_floor_goes) {
    box_at(0, -1.5F, 30, 1);
    weft_entity trapdoor = box_at(0, -0.5F, 30, 1);
    weft_entity top = weft_entity_null();
    for (int row = 0; row < 10; row++) {
        for (int i = 0; i < 10 - row; i++) {
            top = weighing(box_at((float)i - (float)(9 - row) / 2, 0.5F + (float)row, 1, 1), 1);
        }
    }
    play(30);
    assert_vec2(pose(top).position, 0, 9.5);
    assert_ok(weft_entity_destroy(world, trapdoor));
    play(60);
    assert_vec2(pose(top).position, 0, 8.5);
}

TEST(foot_sensor_of_a_fast_faller_touches_nothing_under_the_floor) {
    weft_entity floor = box_at(0, -0.5F, 9, 1);
    weft_entity lava = as_trigger(box_at(0, -3, 9, 1));
    weft_entity coin = as_trigger(box_at(0, 4, 0.1F, 0.1F));
    weft_entity hero = moving(weighing(box_at(0, 9, 1, 1), 1), 0, -3000);
    weft_entity feet = under(hero, as_trigger(box_at(0, -0.5F, 0.8F, 0.2F)));
    play(1);
    ck_assert(collided(hero, coin, NULL) && collided(feet, floor, NULL));
    ck_assert(!collided(hero, lava, NULL) && !collided(feet, lava, NULL));
    play(1);
    ck_assert(collided(feet, floor, NULL));
    ck_assert_uint_eq(weft_collision_CollisionEnded_recent(world).count, 2);
}

TEST(door_that_closes_on_a_hero_does_not_put_it_under_the_floor) {
    lay_tiles(-4, 0, 80, 0.1F);
    weft_entity door = box_at(0, 2, 1, 4);
    assert_ok(weft_collision_Collider_enable(world, door, false));
    weft_entity hero = weighing(box_at(0.1F, 0.25F, 0.5F, 0.5F), 1);
    play(5);
    assert_ok(weft_collision_Collider_enable(world, door, true));
    play(5);
    assert_vec2(pose(hero).position, 0.75, 0.25);
}

TEST(crates_that_are_spawned_in_one_place_spread_out_above_the_floor) {
    lay_tiles(-15, 0, 30, 1);
    weft_entity crates[12];
    for (int i = 0; i < 12; i++) {
        crates[i] = weighing(box_at(0, 0.5F, 1, 1), 1);
    }
    play(120);
    for (int i = 0; i < 12; i++) {
        ck_assert(pose(crates[i]).position.y > 0.4999F);
        assert_vec2(*velocity(crates[i]), 0, 0);
        for (int j = 0; j < i; j++) {
            weft_math_Vec2 apart = weft_vec2_sub(pose(crates[i]).position, pose(crates[j]).position);
            ck_assert(weft_max(fabsf(apart.x), fabsf(apart.y)) > 0.999F);
        }
    }
}
