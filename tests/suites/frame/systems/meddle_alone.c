#include "game/systems/meddle_alone.h"

#include "journal.h"

static inline void game_meddle_alone(const game_meddle_alone_ctx *ctx) {
    journal_meddling(ctx->world);
}
