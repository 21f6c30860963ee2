#include "duel/systems/fly.h"

static inline void duel_fly(const duel_fly_ctx *ctx, duel_fly_row row) {
    row.position->along += row.flight->shooter == 0 ? 1 : -1;
    WEFT_EACH(duel_fly_ships, ship, ctx) {
        if (ship.position->along == row.position->along) {
            weft_queue_destroy(ctx->destroy, row.entity);
            if (ship.position->across == row.position->across) {
                duel_Hit_emit(ctx->emit.hit, (duel_Hit){row.flight->shooter});
            }
        }
    }
}
