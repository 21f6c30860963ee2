/* The rules, each tried in a level with no gates, so that only the test's own enemies appear. */
#include "game.h"
#include "support/test.h"

static weft_world *world;
static weft_entity ship;
static weft_entity hull;

static void run(int frames) {
    for (int i = 0; i < frames; i++) {
        assert_ok(game_advance(world, 1.0F / 60));
    }
}

static void press(arena_Button button) {
    assert_ok(arena_Pressed_send(world, (arena_Pressed){button}));
    run(1);
}

static void start(void) {
    world = arena_world_create(&(weft_config){.threads = 1});
    press(ARENA_BUTTON_CONFIRM);
    ship = arena_Ship_first(world);
    hull = arena_Hull_first(world);
}

static void stop(void) {
    weft_world_destroy(world);
}

FIXTURE(start, stop)

static weft_entity drifter_at(float x) {
    arena_Drifter drifter = arena_Drifter_default();
    drifter.transform2d.position.x = x;
    return arena_Drifter_spawn(world, &drifter);
}

static float hull_points(void) {
    return arena_Health_pointer(world, hull)->points;
}

TEST(bullet_kills_scores_and_returns_to_its_pool) {
    weft_entity enemy = drifter_at(5);
    weft_shooter_Pad *pad = &weft_shooter_TwinStick_resource(world)->pads[0];
    *pad = (weft_shooter_Pad){.aim = {1, 0}, .fire = 1};
    run(30);
    ck_assert(!weft_entity_alive(world, enemy));
    ck_assert_uint_eq(arena_Session_read(world)->score, 25);
    ck_assert_uint_gt(arena_Spark_count(world), 0);
    pad->fire = 0;
    run(90);
    ck_assert_uint_eq(arena_bullets_available(world), arena_bullets_pool.size);
    ck_assert_uint_eq(arena_Spark_count(world), 0);
}

TEST(bullet_hurts_only_the_first_thing_that_it_crosses_in_a_step) {
    weft_entity first = drifter_at(5);
    weft_entity second = drifter_at(7);
    arena_Bullet bullet = arena_Bullet_default();
    bullet.transform2d.position.x = 3;
    bullet.velocity2d.linear.x = 300;
    arena_Bullet_spawn(world, &bullet);
    run(1);
    ck_assert(!weft_entity_alive(world, first) && weft_entity_alive(world, second));
    ck_assert_uint_eq(arena_Bullet_count(world), 0);
}

TEST(hit_switches_the_collider_off_for_two_seconds) {
    drifter_at(0);
    run(1);
    ck_assert_float_eq(hull_points(), 4);
    ck_assert(!weft_collision_Collider_enabled(world, hull));
    drifter_at(0);
    run(115);
    ck_assert_float_eq(hull_points(), 4);
    run(10);
    ck_assert_float_eq(hull_points(), 3);
}

TEST(last_hit_ends_the_game_and_the_next_starts_clean) {
    weft_entity bystander = drifter_at(8);
    arena_Health_pointer(world, hull)->points = 1;
    drifter_at(0);
    run(2);
    ck_assert_int_eq(arena_Session_read(world)->mode, ARENA_MODE_OVER);
    ck_assert_uint_eq(arena_Drone_count(world), 0);
    press(ARENA_BUTTON_CONFIRM);
    ck_assert(!weft_entity_alive(world, bystander));
    ck_assert_uint_eq(arena_Ship_count(world), 1);
    ck_assert_uint_eq(arena_Session_read(world)->score, 0);
    ck_assert_uint_eq(arena_Session_read(world)->best, 25);
}

TEST(pause_stops_the_fixed_steps_and_keeps_the_ship) {
    press(ARENA_BUTTON_PAUSE);
    uint64_t tick = weft_world_time(world).tick;
    press(ARENA_BUTTON_USE);
    run(10);
    ck_assert_uint_eq(weft_world_time(world).tick, tick);
    press(ARENA_BUTTON_PAUSE);
    run(10);
    ck_assert_uint_eq(weft_world_time(world).tick, tick + 10);
    ck_assert_uint_eq(arena_Inventory_pointer(world, ship)->items.count, 1);
}

TEST(pickups_fill_the_inventory_and_the_rest_stay) {
    for (int i = 0; i < ARENA_SLOTS; i++) {
        arena_Drop_spawn(world, NULL);
    }
    run(2);
    ck_assert_uint_eq(arena_Hud_read(arena_render_app(world))->items.count, ARENA_SLOTS);
    ck_assert_uint_eq(arena_Drop_count(world), 1);
}

TEST(nova_reaches_only_what_is_near) {
    weft_collision_Level_resource(world)->bounds.max.x = 20;
    weft_entity inside = drifter_at(8);
    weft_entity outside = drifter_at(11);
    run(1);
    press(ARENA_BUTTON_USE);
    ck_assert(!weft_entity_alive(world, inside));
    ck_assert(weft_entity_alive(world, outside));
}

TEST(repair_stops_at_a_whole_hull_and_overdrive_runs_out) {
    arena_Inventory_pointer(world, ship)->items = (arena_Item_list5){{ARENA_ITEM_REPAIR, ARENA_ITEM_OVERDRIVE}, 2};
    arena_Health_pointer(world, hull)->points = 4;
    press(ARENA_BUTTON_USE);
    ck_assert_float_eq(hull_points(), ARENA_HULL_POINTS);
    press(ARENA_BUTTON_USE);
    ck_assert_uint_eq(weft_shooter_Shoot_pointer(world, ship)->pellets, 3);
    run(9 * 60 + 5);
    ck_assert_uint_eq(weft_shooter_Shoot_pointer(world, ship)->pellets, 1);
}

TEST(drone_keeps_its_distance_from_a_moving_ship) {
    weft_shooter_TwinStick_resource(world)->pads[0].move = weft_vec2(1, 0);
    run(30);
    weft_math_Vec2 centre = weft_transform_World2D_pointer(world, ship)->pose.position;
    weft_math_Vec2 drone = weft_transform_World2D_pointer(world, arena_Drone_first(world))->pose.position;
    ck_assert_float_gt(centre.x, 3);
    ck_assert_float_eq_tol(weft_vec2_length(weft_vec2_sub(drone, centre)), 1.7F, 0.001F);
}
