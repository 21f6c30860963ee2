/* Spawners and guns use their whole pose, and a gun's cooldown runs while it holds fire. */
#include "fixture.h"

FIXTURE(open_default_world, close_world)

static weft_entity gun_at(float x, float cooldown) {
    weft_entity entity = entity_at(x, 0);
    weft_shooter_Shoot *gun = WITH(weft_shooter_Shoot, entity);
    gun->projectile = (weft_spawn_Profile){.source = "Mote", .placer.offset = {2, 1}, .initialiser.lifetime.min = 99};
    gun->cooldown.interval = cooldown;
    return entity;
}

static size_t shots_in(int count, weft_entity gun, float intensity) {
    size_t before = game_Mote_count(world);
    WITH(weft_shooter_Shoot, gun)->intensity = intensity;
    steps(count);
    return game_Mote_count(world) - before;
}

TEST_LOOP(spawn_starts_where_a_child_would_be_and_flies_the_way_that_it_would_face, 0, 4) {
    weft_entity base = entity_at(10, 0);
    *transform(base) = (weft_transform_Transform2D){{10, 0}, 30, {_i % 2 == 0 ? 2 : -2, _i / 2 == 0 ? 2 : -2}};
    weft_entity cannon = entity_at(1, 1);
    weft_entity muzzle = entity_at(2, 1);
    transform(muzzle)->rotation = 20;
    assert_ok(weft_entity_set_parent(world, cannon, base));
    assert_ok(weft_entity_set_parent(world, muzzle, cannon));
    WITH(weft_spawn_Spawner, cannon)->profile =
        (weft_spawn_Profile){.source = "Mote", .placer.offset = {2, 1}, .initialiser = {.angle = 20, .speed.min = 2}};
    steps(2);
    weft_entity mote = game_Mote_first(world);
    weft_math_Vec2 ahead = weft_vec2_sub(weft_pose_apply(pose(muzzle), weft_vec2(1, 0)), pose(muzzle).position);
    assert_vec2(pose(mote).position, pose(muzzle).position.x, pose(muzzle).position.y);
    assert_vec2(*velocity(mote), ahead.x, ahead.y);
    assert_vec2(weft_forward_2d(transform(mote)), ahead.x / 2, ahead.y / 2);
    assert_vec2(pose(mote).scale, 1, 1);
}

TEST(flipped_gun_fires_from_the_mirrored_muzzle) {
    weft_entity gun = gun_at(10, 0.5F);
    transform(gun)->scale = weft_vec2(-2, 2);
    WITH(weft_shooter_Aim2D, gun)->direction = weft_vec2(-1, 0);
    WITH(weft_shooter_Shoot, gun)->projectile.initialiser.angle = 30;
    ck_assert_uint_eq(shots_in(1, gun, 1), 1);
    assert_vec2(pose(game_Mote_first(world)).position, 6, 2);
    assert_vec2(*velocity(game_Mote_first(world)), -17.32051, 10);
}

TEST_LOOP(turret_on_a_mirrored_hull_points_along_its_aim, 0, 4) {
    weft_entity hull = entity_at(0, 0);
    *transform(hull) = (weft_transform_Transform2D){{0, 0}, 25, {_i % 2 == 0 ? 1 : -1, _i / 2 == 0 ? 1 : -1}};
    weft_entity turret = gun_at(0, 0.5F);
    WITH(weft_motion_Heading, turret);
    WITH(weft_shooter_Aim2D, turret)->direction = weft_vec2(0.6F, 0.8F);
    assert_ok(weft_entity_set_parent(world, turret, hull));
    ck_assert_uint_eq(shots_in(1, turret, 1), 1);
    assert_vec2(weft_pose_apply(pose(turret), weft_vec2(1, 0)), 0.6, 0.8);
    weft_math_Vec2 muzzle = weft_pose_apply(pose(turret), weft_vec2(2, 1));
    assert_vec2(pose(game_Mote_first(world)).position, muzzle.x, muzzle.y);
}

TEST(spawned_by_names_the_profile_or_else_its_source) {
    weft_spawn_SpawnRequest request = {.profile = {.source = "motes", .name = "sparks"}, .amount = 1};
    assert_ok(weft_spawn_SpawnRequest_send(world, request));
    assert_ok(weft_spawn_SpawnRequest_send(world, (weft_spawn_SpawnRequest){.profile.source = "Rock", .amount = 1}));
    steps(1);
    ck_assert_str_eq(weft_spawn_SpawnedBy_pointer(world, game_Mote_first(world))->profile, "sparks");
    ck_assert_str_eq(weft_spawn_SpawnedBy_pointer(world, game_Rock_first(world))->profile, "Rock");
}

TEST(rested_gun_fires_at_once_and_has_only_one_shot_in_hand) {
    weft_entity gun = gun_at(0, 2);
    ck_assert_uint_eq(shots_in(40, gun, 0), 0);
    ck_assert_uint_eq(shots_in(1, gun, 0.01F), 1);
    ck_assert_uint_eq(shots_in(3, gun, 1), 0);
    ck_assert_uint_eq(shots_in(1, gun, 1), 1);
    ck_assert_uint_eq(shots_in(3, gun, 0), 0);
    ck_assert_uint_eq(shots_in(1, gun, 1), 1);
}

TEST(shot_in_hand_does_not_add_to_a_step_that_holds_several) {
    weft_entity gun = gun_at(0, 0.125F);
    ck_assert_uint_eq(shots_in(3, gun, 0), 0);
    ck_assert_uint_eq(shots_in(1, gun, 1), 4);
    WITH(weft_shooter_Shoot, gun)->cooldown = weft_timer(0);
    ck_assert_uint_eq(shots_in(3, gun, 0), 0);
    ck_assert_uint_eq(shots_in(2, gun, 1), 2);
}

TEST_LOOP(no_tapping_beats_the_cooldown_or_loses_a_ready_shot, 0, 4) {
    weft_math_Random random = weft_random((uint64_t)_i);
    weft_entity gun = gun_at(0, 1.5F);
    int since = 0;
    for (int step = 0; step < 100; step++) {
        bool pressed = weft_random_below(&random, 3) == 0;
        size_t shots = shots_in(1, gun, pressed ? 1 : 0);
        ck_assert_uint_eq(shots, pressed && since >= 2 ? 1 : 0);
        since = shots != 0 ? 0 : since + 1;
    }
}

static void pull_trigger(float fire, int frames, float dt) {
    weft_shooter_TwinStick_resource(world)->pads[0].fire = fire;
    for (int i = 0; i < frames; i++) {
        assert_ok(weft_update(world, dt));
    }
}

/* A frame is a quarter of a step, and the gun is ready in every step. */
TEST_LOOP(tap_between_two_steps_fires_once_unless_the_game_is_paused, 0, 4) {
    WITH(weft_shooter_Controlled, gun_at(0, 0.5F));
    pull_trigger(0, 4 + _i, 0.125F);
    pull_trigger(1, 1, 0.125F);
    pull_trigger(0, 11 - _i, 0.125F);
    ck_assert_uint_eq(game_Mote_count(world), 1);
    pull_trigger(1, 5, 0.125F); /* held through one step, and a little beyond */
    pull_trigger(0, 11, 0.125F);
    ck_assert_uint_eq(game_Mote_count(world), 2);
    pull_trigger(1, 3, 0);
    pull_trigger(0, 8, 0.125F);
    ck_assert_uint_eq(game_Mote_count(world), 2);
}

TEST(tapping_is_no_change_to_controlled) {
    weft_entity gun = gun_at(0, 0.5F);
    WITH(weft_shooter_Controlled, gun);
    WITH(game_Dented, gun);
    assert_ok(weft_system_enable(world, &game_count_new_pads_system, true));
    for (int tap = 0; tap < 4; tap++) {
        pull_trigger(0, 4, 0.125F);
        pull_trigger(1, 1, 0.125F);
    }
    ck_assert_uint_eq(game_Dented_pointer(world, gun)->hits, 1);
}

TEST(gun_that_is_pushed_out_of_a_wall_fires_from_outside_it) {
    weft_entity gun = gun_at(0, 0.5F);
    WITH(weft_collision_Collider, gun);
    velocity(gun)->x = 3;
    WITH(weft_collision_Collider, entity_at(2, 0));
    ck_assert_uint_eq(shots_in(1, gun, 1), 1);
    ck_assert_float_eq_tol(pose(gun).position.x, 1, 0.02F);
    assert_near(pose(game_Mote_first(world)).position.x, pose(gun).position.x + 2);
}

TEST(child_of_a_ship_that_wraps_is_drawn_on_the_ship) {
    weft_entity ship = entity_at(7, 0);
    weft_entity turret = entity_at(0, 1);
    velocity(ship)->x = 4;
    WITH(weft_collision_Confined, ship)->edge = WEFT_COLLISION_EDGE_WRAP;
    WITH(weft_transform_Smooth2D, turret);
    assert_ok(weft_entity_set_parent(world, turret, ship));
    assert_ok(weft_update(world, 0.75F));
    assert_vec2(weft_transform_Smooth2D_pointer(world, turret)->pose.position, 8, 1);
    assert_ok(weft_update(world, 0.5F));
    assert_vec2(weft_transform_Smooth2D_pointer(world, turret)->pose.position, -9, 1);
}
