/* Smoothing snaps for whatever is no motion. The ship flies 4 m in a step, and frames end halfway through one. */
#include "../modules/fixture.h"

static weft_entity ship, turret;

static void launch(void) {
    open_default_world();
    ship = entity_at(0, 0);
    turret = entity_at(1, 0);
    *velocity(ship) = weft_vec2(8, 0);
    WITH(weft_transform_Smooth2D, ship);
    WITH(weft_transform_Smooth2D, turret);
    weft_entity folder = weft_entity_create(world);
    assert_ok(weft_entity_set_parent(world, folder, ship));
    assert_ok(weft_entity_set_parent(world, turret, folder));
    assert_ok(weft_update(world, 0.75F));
}

FIXTURE(launch, close_world)

static weft_transform_Pose2D drawn(weft_entity entity) {
    return weft_transform_Smooth2D_pointer(world, entity)->pose;
}

static weft_math_Vec2 start_of(weft_entity entity) {
    return weft_transform_World2D_pointer(world, entity)->start.position;
}

static void play(game_Act act, weft_entity who, weft_entity other) {
    *game_Script_resource(world) = (game_Script){act, who, other};
    assert_ok(weft_update(world, 0.5F));
}

static void assert_drawn_at(float ship_x, float turret_x) {
    assert_vec2(drawn(ship).position, ship_x, 0);
    assert_vec2(drawn(turret).position, turret_x, 0);
}

TEST(what_a_fixed_system_moves_is_smoothed) {
    assert_drawn_at(2, 3);
    play(GAME_ACT_SLIDE, ship, ship);
    assert_drawn_at(8, 9);
    assert_vec2(start_of(ship), 4, 0);
}

TEST_LOOP(marked_teleport_snaps_with_the_descendants_and_motion_starts_there, 0, 2) {
    play(_i == 0 ? GAME_ACT_TELEPORT : GAME_ACT_TELEPORT_BY_SMOOTH, ship, ship);
    assert_drawn_at(104, 105);
    assert_vec2(start_of(ship), 100, 0);
    assert_vec2(start_of(turret), 101, 0);
    play(GAME_ACT_NOTHING, ship, ship);
    assert_drawn_at(106, 107);
}

TEST_LOOP(new_position_from_the_host_is_a_teleport, 0, 2) {
    transform(ship)->position.x = -50;
    assert_ok(weft_update(world, 0.5F * (float)_i));
    assert_drawn_at(-50 + 4 * (float)_i, -49 + 4 * (float)_i);
    assert_vec2(start_of(ship), -50, 0);
}

TEST(turn_from_the_host_shows_at_once_and_the_flight_stays_smooth) {
    transform(ship)->rotation = 180;
    assert_ok(weft_update(world, 0));
    assert_drawn_at(2, 1);
    assert_near(drawn(ship).rotation, 180);
    transform(ship)->rotation = 0;
    assert_ok(weft_update(world, 0.5F));
    assert_drawn_at(6, 7);
}

TEST_LOOP(flip_snaps_but_is_still_swept, 0, 2) {
    transform(ship)->scale.x = _i == 0 ? 1 : -1;
    play(_i == 0 ? GAME_ACT_FLIP : GAME_ACT_NOTHING, ship, ship);
    assert_drawn_at(8, 7);
    assert_vec2(drawn(turret).scale, -1, 1);
    assert_vec2(start_of(ship), 4, 0);
}

TEST(new_and_cloned_entities_are_drawn_where_they_are) {
    weft_entity copy = weft_entity_clone_tree(world, ship);
    weft_entity fresh = entity_at(30, 0);
    WITH(weft_transform_Smooth2D, fresh);
    assert_ok(weft_update(world, 0));
    assert_vec2(drawn(copy).position, 4, 0);
    assert_vec2(drawn(weft_entity_first_child(world, weft_entity_first_child(world, copy))).position, 5, 0);
    assert_vec2(drawn(fresh).position, 30, 0);
    play(GAME_ACT_CLONE, ship, ship);
    assert_vec2(drawn(game_Script_read(world)->other).position, 8, 0);
    assert_drawn_at(6, 7);
}

TEST(new_parent_is_a_jump_unless_the_pose_is_kept) {
    weft_entity room = entity_at(100, 0);
    play(GAME_ACT_REPARENT_IN_PLACE, ship, room);
    assert_drawn_at(6, 7);
    assert_ok(weft_entity_reparent_in_place(world, ship, entity_at(-0.1F, 0)));
    assert_ok(weft_entity_reparent_in_place(world, ship, room));
    assert_ok(weft_update(world, 0));
    assert_drawn_at(6, 7);
    play(GAME_ACT_REPARENT, ship, weft_entity_null());
    assert_drawn_at(-88, -87);
}

TEST(loaded_world_is_drawn_where_it_is) {
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_update(world, 2));
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    weft_save_buffer_free(&save);
    assert_ok(weft_update(world, 0));
    assert_drawn_at(4, 5);
}
