#include "colony/systems/press_buttons.h"

static inline void colony_press_buttons(const colony_press_buttons_ctx *ctx) {
    bool in_menu = ctx->state.screen == COLONY_SCREEN_MENU;
    bool running = !in_menu && ctx->state.play == COLONY_PLAY_RUNNING;
    bool paused = !in_menu && ctx->state.play == COLONY_PLAY_PAUSED;
    for (size_t i = 0; i < ctx->events.pressed.count; i++) {
        colony_Button button = ctx->events.pressed.items[i].button;
        if (running && button != COLONY_BUTTON_NEW_GAME) {
            colony_Play_queue_enter(ctx->enter.play, COLONY_PLAY_PAUSED);
        } else if (paused && button == COLONY_BUTTON_PAUSE) {
            colony_Play_queue_enter(ctx->enter.play, COLONY_PLAY_RUNNING);
        } else if (!running && button == COLONY_BUTTON_NEW_GAME) {
            /* Entering the valley from the valley restarts it. */
            colony_Screen_queue_enter(ctx->enter.screen, COLONY_SCREEN_VALLEY);
        } else if (!in_menu && button == COLONY_BUTTON_BACK) {
            colony_Screen_queue_enter(ctx->enter.screen, COLONY_SCREEN_MENU);
        }
    }
}
