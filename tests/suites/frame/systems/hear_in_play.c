#include "game/systems/hear_in_play.h"

#include "journal.h"

static inline void game_hear_in_play(const game_hear_in_play_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.ping.count; i++) {
        note("%d", ctx->events.ping.items[i].n);
    }
}
