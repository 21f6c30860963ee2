#include "weft_spawn/systems/expire.h"

#include "weft_math_timer.h"

static inline void weft_spawn_expire(const weft_spawn_expire_ctx *ctx, weft_spawn_expire_row row) {
    row.lifetime->age += (double)ctx->time.dt;
    if (weft_timer_due((weft_math_Timer){row.lifetime->duration, row.lifetime->age}) != 0) {
        weft_queue_destroy(ctx->destroy, row.entity);
    }
}
