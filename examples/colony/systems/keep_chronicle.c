#include "colony/systems/keep_chronicle.h"

static inline void colony_keep_chronicle(const colony_keep_chronicle_ctx *ctx) {
    colony_Chronicle *chronicle = ctx->res.chronicle;
    chronicle->steps++;
    WEFT_EACH(colony_keep_chronicle_heralds, row, ctx) {
        memcpy(chronicle->news, row.herald->text, sizeof chronicle->news);
        chronicle->news_step = chronicle->steps;
    }
    if (colony_keep_chronicle_vitals_count(ctx) == 0) {
        colony_Play_queue_enter(ctx->enter.play, COLONY_PLAY_LOST);
    }
}
