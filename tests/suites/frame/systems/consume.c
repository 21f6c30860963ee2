#include "game/systems/consume.h"

#include "journal.h"

static inline void game_consume(const game_consume_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.kept.count; i++) {
        note("%d", ctx->events.kept.items[i].n);
    }
    game_Kept_queue_clear(ctx->clear_events.kept);
}
