/* The gamepad, played through one of SDL's virtual devices. */
#include "game.h"
#include "input.h"
#include "support/test.h"

TEST(gamepad_starts_the_game_steers_fires_and_may_be_unplugged) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ck_assert_int_eq(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    weft_world *world = arena_world_create(&(weft_config){.threads = 1});
    input in = {.gamepad = SDL_GameControllerOpen(device)};
    SDL_Joystick *sticks = SDL_GameControllerGetJoystick(in.gamepad);
    ck_assert_ptr_nonnull(sticks);
    input_poll(&in, world);

    SDL_JoystickSetVirtualButton(sticks, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickSetVirtualButton(sticks, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(sticks, SDL_CONTROLLER_AXIS_LEFTY, -SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(sticks, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
    ck_assert(input_poll(&in, world).rewind);
    for (int frame = 0; frame < 10; frame++) {
        assert_ok(game_advance(world, 1.0F / 60));
    }
    ck_assert_float_gt(weft_transform_Transform2D_pointer(world, arena_Ship_first(world))->position.y, 0.5F);
    ck_assert_float_gt(weft_motion_Velocity2D_pointer(world, arena_Bullet_first(world))->linear.x, 25);

    SDL_JoystickDetachVirtual(device);
    ck_assert(!input_poll(&in, world).rewind);
    ck_assert_ptr_null(in.gamepad);
    weft_world_destroy(world);
    SDL_Quit();
}
