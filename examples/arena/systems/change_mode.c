#include "arena/systems/change_mode.h"

static inline void arena_change_mode(const arena_change_mode_ctx *ctx) {
    arena_Session *session = ctx->res.session;
    for (size_t i = 0; i < ctx->events.pressed.count; i++) {
        arena_Button button = ctx->events.pressed.items[i].button;
        if (button == ARENA_BUTTON_CONFIRM) {
            session->mode = ARENA_MODE_PLAYING;
            session->paused = false;
        } else if (button == ARENA_BUTTON_PAUSE && session->mode == ARENA_MODE_PLAYING) {
            session->paused = !session->paused;
        }
    }
}
