#include "game/systems/hear_in_step.h"

#include "journal.h"

static inline void game_hear_in_step(const game_hear_in_step_ctx *ctx) {
    note("|");
    for (size_t i = 0; i < ctx->events.ping.count; i++) {
        note("%d", ctx->events.ping.items[i].n);
    }
    for (size_t i = 0; i < ctx->events.added.shield.count; i++) {
        note("e%u", ctx->events.added.shield.items[i].index);
    }
}
