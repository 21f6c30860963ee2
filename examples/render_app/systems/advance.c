#include "race/systems/advance.h"

static inline void race_advance(const race_advance_ctx *ctx, race_advance_row row) {
    row.runner->place += row.runner->pace;
    if (row.runner->place >= RACE_TRACK_LENGTH - 1) {
        row.runner->place = RACE_TRACK_LENGTH - 1;
        weft_queue_exit(ctx->exit, 0);
    }
}
