#include "input.h"

#include "pen.h"

static void press(weft_world *world, arena_Button button) {
    arena_Pressed_send(world, (arena_Pressed){button});
}

static void on_key(SDL_Scancode key, weft_world *world, requests *asked) {
    if (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER) {
        press(world, ARENA_BUTTON_CONFIRM);
    } else if (key == SDL_SCANCODE_P || key == SDL_SCANCODE_ESCAPE) {
        press(world, ARENA_BUTTON_PAUSE);
    } else if (key == SDL_SCANCODE_SPACE) {
        press(world, ARENA_BUTTON_USE);
    }
    asked->save |= key == SDL_SCANCODE_F5;
    asked->load |= key == SDL_SCANCODE_F9;
}

static void on_gamepad_button(Uint8 button, weft_world *world) {
    if (button == SDL_CONTROLLER_BUTTON_A) {
        press(world, ARENA_BUTTON_CONFIRM);
    } else if (button == SDL_CONTROLLER_BUTTON_START) {
        press(world, ARENA_BUTTON_PAUSE);
    } else if (button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) {
        press(world, ARENA_BUTTON_USE);
    }
}

static void on_event(input *in, const SDL_Event *event, weft_world *world, requests *asked) {
    if (event->type == SDL_QUIT) {
        asked->quit = true;
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        on_key(event->key.keysym.scancode, world, asked);
    } else if (event->type == SDL_MOUSEMOTION) {
        in->pointer = pen_unproject((float)event->motion.x, (float)event->motion.y);
        in->pointing = true;
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_RIGHT) {
        press(world, ARENA_BUTTON_USE);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        on_gamepad_button(event->cbutton.button, world);
    } else if (event->type == SDL_CONTROLLERDEVICEADDED && !in->gamepad) {
        in->gamepad = SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED && !SDL_GameControllerGetAttached(in->gamepad)) {
        SDL_GameControllerClose(in->gamepad);
        in->gamepad = NULL;
    }
}

static weft_math_Vec2 key_stick(SDL_Scancode left, SDL_Scancode right, SDL_Scancode down, SDL_Scancode up) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return weft_vec2((float)(held[right] - held[left]), (float)(held[up] - held[down]));
}

/* SDL reads a missing gamepad as one at rest. */
static weft_math_Vec2 gamepad_stick(const input *in, SDL_GameControllerAxis x, SDL_GameControllerAxis y) {
    weft_math_Vec2 raw = {SDL_GameControllerGetAxis(in->gamepad, x), (float)-SDL_GameControllerGetAxis(in->gamepad, y)};
    return weft_vec2_scale(raw, 1.0F / SDL_JOYSTICK_AXIS_MAX);
}

requests input_poll(input *in, weft_world *world) {
    requests asked = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        on_event(in, &event, world, &asked);
    }
    asked.rewind = SDL_GetKeyboardState(NULL)[SDL_SCANCODE_R] ||
                   SDL_GameControllerGetButton(in->gamepad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);

    weft_shooter_TwinStick *sticks = weft_shooter_TwinStick_resource(world);
    weft_math_Vec2 move = weft_vec2_add(key_stick(SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_S, SDL_SCANCODE_W),
                                        gamepad_stick(in, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY));
    weft_math_Vec2 aim =
        weft_vec2_add(key_stick(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP),
                      gamepad_stick(in, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY));
    bool pushed = weft_vec2_length(aim) > 2 * sticks->dead_zone;
    bool clicked = (SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK) != 0;
    in->pointing = !pushed && (in->pointing || clicked);
    sticks->pads[0] =
        (weft_shooter_Pad){move, in->pointing ? in->pointer : aim, in->pointing, pushed || clicked ? 1 : 0};
    return asked;
}
