/* Fast things: nothing passes through a solid or skips a trigger. */
#include "boxes.h"

FIXTURE(open_world_at_60_hz, close_world)

TEST_LOOP(bullet_stops_at_the_first_wall_at_any_speed, 0, 5) {
    static const float speeds[] = {30, 120, 1e4F, 1e6F, 1e9F};
    weft_entity before = as_trigger(box_at(4.3F, 0, 0.01F, 4));
    weft_entity wall = box_at(5, 0, 0.02F, 4);
    weft_entity behind[] = {as_trigger(box_at(5.1F, 0, 0.1F, 4)), box_at(5.3F, 0, 0.02F, 4)};
    weft_entity bullet = moving(box_at(0.03F, 0, 0.1F, 0.1F), speeds[_i], 0);
    int triggered = 0;
    int stopped = 0;
    for (int step = 0; step < 12; step++) {
        play(1);
        weft_collision_Collision hit;
        triggered += collided(bullet, before, NULL);
        ck_assert(!collided(bullet, behind[0], NULL) && !collided(bullet, behind[1], NULL));
        if (collided(wall, bullet, &hit)) {
            assert_vec2(hit.normal, -1, 0);
            ck_assert_float_eq_tol(hit.point.x, 4.99F, 0.05F);
            stopped++;
        }
    }
    ck_assert(triggered == 1 && stopped == 1);
    assert_vec2(pose(bullet).position, 4.94, 0);
    assert_vec2(*velocity(bullet), 0, 0);
}

TEST_LOOP(bullet_under_a_still_parent_stops_at_the_wall_at_any_speed, 0, 4) {
    weft_entity room = entity_at(0, 0);
    *transform(room) = (weft_transform_Transform2D){{3.3F, -7}, _i % 2 == 0 ? 0 : 30, {-0.3F, 0.3F}};
    box_at(5, 0, 0.01F, 4);
    weft_entity bullet = moving(box_at(0.03F, 0, 0.02F, 0.02F), _i < 2 ? 1e5F : 1e7F, 0);
    assert_ok(weft_entity_reparent_in_place(world, bullet, room));
    for (int step = 0; step < 2; step++) {
        play(1);
        assert_near(pose(bullet).position.x, 4.985);
    }
}

TEST(trigger_reports_all_that_it_crosses_with_the_side_and_time_of_entry) {
    weft_entity walls[] = {box_at(3, 0, 1, 9), box_at(7, 0, 1, 9)};
    weft_entity missed = box_at(8, -1, 1, 1); /* in the rectangle round the path, but not on it */
    weft_entity bullet = as_trigger(moving(box_at(0, -1, 1, 1), 600, 180));
    play(1);
    for (int i = 0; i < 2; i++) {
        weft_collision_Collision hit;
        ck_assert(collided(walls[i], bullet, &hit));
        assert_vec2(hit.normal, -1, 0);
        assert_near(hit.time, 0.2 + 0.4 * i);
        assert_vec2(hit.point, 2.5 + 4 * i, -0.4 + 1.2 * i);
    }
    ck_assert(!collided(missed, bullet, NULL));
}

TEST(fast_boxes_meet_only_if_they_are_there_at_the_same_time) {
    weft_entity across = as_trigger(moving(box_at(-5, 0, 0.2F, 0.2F), 600, 0));
    weft_entity on_time = as_trigger(moving(box_at(0, -5, 0.2F, 0.2F), 0, 600));
    weft_entity late = as_trigger(moving(box_at(-2, -8, 0.2F, 0.2F), 0, 600));
    weft_entity head_on[] = {moving(box_at(-5, 20, 0.2F, 0.2F), 600, 0), moving(box_at(5, 20, 0.2F, 0.2F), -600, 0)};
    play(1);
    ck_assert(collided(across, on_time, NULL) && !collided(across, late, NULL));
    assert_near(pose(head_on[0]).position.x, -0.1);
    assert_near(pose(head_on[1]).position.x, 0.1);
}

TEST(slide_after_a_hit_is_swept_too) {
    box_at(0, -0.5F, 100, 1);
    weft_entity coin = as_trigger(box_at(4, 0.1F, 0.1F, 0.1F));
    weft_entity buried = as_trigger(box_at(4, -2.9F, 1, 1));
    box_at(6, 0.1F, 0.1F, 0.2F);
    weft_entity puck = moving(box_at(0, 1.1F, 0.2F, 0.2F), 600, -600);
    play(1);
    ck_assert(collided(puck, coin, NULL) && !collided(puck, buried, NULL));
    assert_vec2(pose(puck).position, 5.85, 0.1);
}

TEST(fast_wall_sweeps_a_body_along) {
    weft_entity ram = weighing(moving(box_at(-5, 0, 0.1F, 4), 600, 0), 0);
    weft_entity ball = moving(box_at(0, 0, 0.1F, 0.1F), 0, 0);
    play(1);
    assert_near(pose(ram).position.x, 5);
    assert_near(pose(ball).position.x, 5.1);
    assert_near(velocity(ball)->x / 600, 1);
}

TEST(shot_that_is_born_inside_its_target_is_reported_once) {
    weft_entity target = box_at(0, 0, 1, 1);
    weft_entity born_inside = as_trigger(moving(box_at(0, 0, 0.1F, 0.1F), 120, 0));
    weft_entity stops_inside = as_trigger(moving(box_at(-2, 0.3F, 0.1F, 0.1F), 120, 0));
    play(1);
    ck_assert(collided(target, born_inside, NULL) && collided(target, stops_inside, NULL));
    play(1);
    ck_assert_uint_eq(weft_collision_Collision_recent(world).count, 0);
}

TEST(teleport_and_wrap_are_not_swept) {
    box_at(0, 0, 1, 40);
    weft_entity jumper = moving(box_at(-5, 5, 1, 1), 0, 0);
    weft_entity wrappers[] = {moving(box_at(9.99F, 0, 1, 1), 6, 0), moving(box_at(9, 2, 1, 1), 120, 0)};
    WITH(weft_collision_Confined, wrappers[0])->edge = WEFT_COLLISION_EDGE_WRAP;
    WITH(weft_collision_Confined, wrappers[1])->edge = WEFT_COLLISION_EDGE_WRAP;
    for (int step = 0; step < 2; step++) {
        play(1);
        ck_assert_uint_eq(weft_collision_Collision_recent(world).count, 0);
        transform(jumper)->position.x = 5;
    }
    assert_near(pose(jumper).position.x, 5);
    assert_near(pose(wrappers[0]).position.x, -9.81);
    assert_near(pose(wrappers[1]).position.x, -7);
}

static void run_schedules(const char *const *names) {
    for (; *names; names++) {
        assert_ok(weft_schedule_run(world, weft_schedule_find(world, *names)));
    }
}

/* The writes stand for those of a system in fixed_update. */
TEST(position_that_is_set_within_a_step_is_swept_unless_it_is_a_teleport) {
    box_at(0, 0, 1, 40);
    weft_entity walker = moving(box_at(-5, 0, 1, 1), 0, 0);
    weft_entity jumper = moving(box_at(-5, 5, 1, 1), 0, 0);
    play(1);
    run_schedules((const char *[]){"step_start", NULL});
    transform(walker)->position.x = 5;
    weft_teleport_2d(transform(jumper), WITH(weft_transform_World2D, jumper), weft_vec2(5, 5));
    run_schedules((const char *[]){"movement_start", "movement", "placement", "detection", "response", NULL});
    assert_near(transform(walker)->position.x, -1);
    assert_near(transform(jumper)->position.x, 5);
}

TEST_LOOP(wall_before_the_edge_of_the_level_stops_a_bullet, 0, 4) {
    box_at(9, 0, 0.1F, 4);
    weft_entity bullet = moving(box_at(0, 0, 0.1F, 0.1F), 1200, 0);
    WITH(weft_collision_Confined, bullet)->edge = (weft_collision_Edge)_i;
    play(1);
    ck_assert(weft_entity_alive(world, bullet));
    assert_near(pose(bullet).position.x, 8.9);
    assert_vec2(*velocity(bullet), 0, 0);
}

TEST(crate_that_lands_on_a_floor_just_above_the_edge_of_the_level_does_not_bounce) {
    box_at(0, -9.95F, 8, 0.1F);
    weft_entity crate = moving(weighing(box_at(0, -9.3F, 1, 1), 1), 0, -20);
    WITH(weft_collision_Confined, crate);
    play(1);
    assert_vec2(pose(crate).position, 0, -9.4);
    assert_vec2(*velocity(crate), 0, 0);
}

/* The ball heads for (100, 8). It meets the edge at a height of 0.76, and goes up along it from there. */
TEST_LOOP(path_bends_at_the_edge_of_the_level, 0, 4) {
    weft_entity on_the_way = as_trigger(box_at(6, 0.5F, 0.1F, 0.1F));
    weft_entity along_the_edge = as_trigger(box_at(9.5F, 3, 0.1F, 0.1F));
    weft_entity on_the_chord = box_at(4.75F, 4, 0.1F, 0.1F);
    weft_entity ball = moving(box_at(0, 0, 1, 1), 6000, 480);
    weft_entity drone = under(ball, moving(box_at(-20, 0, 1, 1), 0, 0));
    collider_of(ball)->response = collider_of(drone)->response =
        _i % 2 == 0 ? WEFT_COLLISION_RESPONSE_SOLID : WEFT_COLLISION_RESPONSE_TRIGGER;
    WITH(weft_collision_Confined, ball)->edge = _i / 2 == 0 ? WEFT_COLLISION_EDGE_BOUNCE : WEFT_COLLISION_EDGE_CLAMP;
    play(1);
    ck_assert(collided(ball, on_the_way, NULL) && collided(ball, along_the_edge, NULL));
    ck_assert(!collided(ball, on_the_chord, NULL));
    assert_vec2(pose(ball).position, 9.5, 8);
    assert_vec2(pose(drone).position, -10.5, 8);
    assert_vec2(*velocity(ball), _i / 2 == 0 ? -6000 : 0, 480);
}

TEST_LOOP(solid_on_the_way_to_the_edge_or_along_it_stops_a_ball, 0, 2) {
    box_at(_i == 0 ? 6.05F : 9.5F, _i == 0 ? 0.5F : 3.05F, 0.1F, 0.1F);
    weft_entity ball = moving(box_at(0, 0, 1, 1), 6000, _i == 0 ? 48 : 480);
    WITH(weft_collision_Confined, ball);
    play(1);
    assert_vec2(pose(ball).position, _i == 0 ? 5.5 : 9.5, _i == 0 ? 0.8 : 2.5);
    assert_vec2(*velocity(ball), _i == 0 ? 0 : -6000, _i == 0 ? 48 : 0);
}

TEST(without_separation_solids_pass_through_and_are_still_reported) {
    assert_ok(weft_set_enable(world, &weft_collision_separation_set, false));
    weft_entity walls[] = {box_at(3, 0, 0.1F, 4), box_at(6, 0, 0.1F, 4)};
    weft_entity bullet = moving(box_at(0, 0, 0.1F, 0.1F), 600, 0);
    play(1);
    ck_assert(collided(bullet, walls[0], NULL) && collided(bullet, walls[1], NULL));
    assert_near(pose(bullet).position.x, 10);
}

TEST(broken_and_endless_boxes_do_not_disturb_the_rest) {
    box_at(0, -0.5F, INFINITY, 1);
    weft_entity crate = weighing(box_at(0, 0.6F, 1, 1), 1);
    moving(box_at(5, 3, 1, 1), NAN, 0);
    moving(box_at(9, 3, 1, 1), INFINITY, 0);
    moving(box_at(20, 3, 1, 1), 3e38F, 0);
    moving(box_at(0, 50, INFINITY, 1), 0, 1);
    weighing(box_at(-9, 3, 1, 1), NAN);
    box_at(3e38F, 3, 1e38F, 1);
    play(30);
    assert_vec2(pose(crate).position, 0, 0.5);
}
