#include "game/systems/hear_in_frame.h"

#include "journal.h"

static inline void game_hear_in_frame(const game_hear_in_frame_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.pong.count; i++) {
        note("%d", ctx->events.pong.items[i].n);
    }
    for (size_t i = 0; i < ctx->events.created.count; i++) {
        note("e%u", ctx->events.created.items[i].index);
    }
}
