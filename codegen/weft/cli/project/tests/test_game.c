/* Tests of the systems, with the Check framework. Each tests/test_*.c is a program of its own. */
#include "game.h"

#include <check.h>
#include <stdlib.h>

START_TEST(ball_moves_by_its_velocity) {
    weft_world *world = game_world_create(NULL);
    game_Ball ball = {.position = {.x = 1, .y = 2}, .velocity = {.x = 4, .y = -2}};
    weft_entity entity = game_Ball_spawn(world, &ball);

    ck_assert_int_eq(weft_system_run(world, weft_system_find(world, "move"), 0.5F), WEFT_OK);

    ck_assert(game_Position_get(world, entity, &ball.position));
    ck_assert_float_eq(ball.position.x, 3);
    ck_assert_float_eq(ball.position.y, 1);
    weft_world_destroy(world);
}
END_TEST

int main(void) {
    TCase *tests = tcase_create("systems");
    tcase_add_test(tests, ball_moves_by_its_velocity);

    Suite *game = suite_create("game");
    suite_add_tcase(game, tests);
    SRunner *runner = srunner_create(game);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
