#include "game/systems/hear_scarce.h"

#include "journal.h"

static inline void game_hear_scarce(const game_hear_scarce_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.scarce.count; i++) {
        note("%d", ctx->events.scarce.items[i].n);
    }
}
