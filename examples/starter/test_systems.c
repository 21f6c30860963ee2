/* A model for testing your own systems: put a few entities in a fresh world, run one system, and look. */
#include "game.h"

#include <check.h>
#include <stdlib.h>

static weft_world *world;

static void create_world(void) {
    world = game_world_create(NULL);
    ck_assert_ptr_nonnull(world);
}

static void destroy_world(void) {
    weft_world_destroy(world);
}

/* Runs one system alone, then applies its commands and publishes its events. */
static void run_system(const char *name, float dt) {
    ck_assert_int_eq(weft_system_run(world, weft_system_find(world, name), dt), WEFT_OK);
}

static weft_entity spawn_goblin(game_Position position, game_Velocity velocity) {
    game_Goblin goblin = game_Goblin_default();
    goblin.position = position;
    goblin.velocity = velocity;
    return game_Goblin_spawn(world, &goblin);
}

static game_Velocity velocity_of(weft_entity entity) {
    game_Velocity velocity;
    ck_assert(game_Velocity_get(world, entity, &velocity));
    return velocity;
}

static int health_of(weft_entity entity) {
    game_Health health;
    ck_assert(game_Health_get(world, entity, &health));
    return health.points;
}

START_TEST(gravity_pulls_only_what_is_in_the_air) {
    game_Physics_resource(world)->gravity = 8;
    weft_entity flying = spawn_goblin((game_Position){.y = 3}, (game_Velocity){.y = 1});
    weft_entity landed = spawn_goblin((game_Position){.y = 0}, (game_Velocity){.y = 0});
    run_system("fall", 0.5F);
    ck_assert_float_eq(velocity_of(flying).y, -3);
    ck_assert_float_eq(velocity_of(landed).y, 0);
}
END_TEST

START_TEST(friction_stops_a_skid_without_reversing_it) {
    game_Physics_resource(world)->friction = 2;
    weft_entity goblin = spawn_goblin((game_Position){.y = 0}, (game_Velocity){.x = -3});
    run_system("skid", 1);
    ck_assert_float_eq(velocity_of(goblin).x, -1);
    run_system("skid", 1);
    ck_assert_float_eq(velocity_of(goblin).x, 0);
}
END_TEST

START_TEST(nothing_moves_through_the_ground) {
    weft_entity goblin = spawn_goblin((game_Position){.y = 1}, (game_Velocity){.x = 2, .y = -5});
    run_system("move", 1);
    game_Position position;
    ck_assert(game_Position_get(world, goblin, &position));
    ck_assert_float_eq(position.x, 2);
    ck_assert_float_eq(position.y, 0);
    ck_assert_float_eq(velocity_of(goblin).y, 0);
}
END_TEST

START_TEST(guard_strikes_the_nearest_enemy_and_must_then_recover) {
    game_Guard guard = game_Guard_default();
    guard.weapon = (game_Weapon){.reach = 5, .damage = 3, .recovery = 1};
    game_Guard_spawn(world, &guard);
    weft_entity farther = spawn_goblin((game_Position){.x = 4}, game_Velocity_default());
    weft_entity nearer = spawn_goblin((game_Position){.x = -2}, game_Velocity_default());
    int full = health_of(nearer);

    run_system("strike", 0);
    run_system("strike", 0);
    run_system("take_hits", 0);
    ck_assert_int_eq(health_of(nearer), full - 3);
    ck_assert_int_eq(health_of(farther), full);
}
END_TEST

/* Whole frames show how the systems work together. */
START_TEST(slain_goblin_is_removed_and_counted) {
    weft_entity goblin = spawn_goblin((game_Position){.x = -100}, game_Velocity_default());
    game_Hit_send(world, (game_Hit){.target = goblin, .damage = health_of(goblin)});
    ck_assert_int_eq(weft_update(world, 0), WEFT_OK);
    ck_assert(!weft_entity_alive(world, goblin));
    ck_assert_int_eq(weft_update(world, 0), WEFT_OK);
    ck_assert_uint_eq(game_Statistics_resource(world)->slain, 1);
}
END_TEST

int main(void) {
    TCase *systems = tcase_create("systems");
    tcase_add_checked_fixture(systems, create_world, destroy_world);
    tcase_add_test(systems, gravity_pulls_only_what_is_in_the_air);
    tcase_add_test(systems, friction_stops_a_skid_without_reversing_it);
    tcase_add_test(systems, nothing_moves_through_the_ground);
    tcase_add_test(systems, guard_strikes_the_nearest_enemy_and_must_then_recover);
    tcase_add_test(systems, slain_goblin_is_removed_and_counted);

    Suite *suite = suite_create("starter");
    suite_add_tcase(suite, systems);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
