#include "weft_shooter/systems/keep_taps.h"

#include "weft_shooter_pads.h"

/* A click in a paused game is not meant for the gun. */
static inline void weft_shooter_keep_taps(const weft_shooter_keep_taps_ctx *ctx, weft_shooter_keep_taps_row row) {
    if (row.shoot->released && ctx->time.dt > 0) {
        weft_shooter_Pad pad = weft_shooter_pad_of(ctx->res.twin_stick, row.controlled->pad);
        row.shoot->tap = weft_max(row.shoot->tap, weft_shooter_pull_of(ctx->res.twin_stick, pad));
    }
}
