#include "game/systems/meddle.h"

#include "journal.h"

static inline void game_meddle(const game_meddle_ctx *ctx) {
    if (journal_meddling) {
        journal_meddling(journal_world);
    } else {
        note("%s", weft_status_text(weft_queue_call(ctx->call, NULL, NULL, 0)));
    }
}
