#include "colony/systems/fade.h"

static inline void colony_fade(const colony_fade_ctx *ctx, colony_fade_row row) {
    row.fading->seconds -= ctx->time.dt;
    if (row.fading->seconds <= 0) {
        weft_queue_destroy(ctx->destroy, row.entity);
    }
}
