#include "weft_spawn/systems/despawn.h"

static inline void weft_spawn_despawn(const weft_spawn_despawn_ctx *ctx) {
    WEFT_EACH(weft_spawn_despawn_marked, row, ctx) {
        weft_queue_destroy(ctx->destroy, row.entity);
    }
    WEFT_EACH(weft_spawn_despawn_spawned, row, ctx) {
        if (row.spawned_by->tied && !weft_alive(ctx->entities, row.spawned_by->spawner)) {
            weft_queue_destroy(ctx->destroy, row.entity);
        }
    }
}
