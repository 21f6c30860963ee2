#include "game/systems/fire.h"

/* A volley empties the pool, and is given back in the next frame. */
static inline void game_fire(const game_fire_ctx *ctx) {
    WEFT_EACH(game_fire_moved, row, ctx) {
        game_bullets_queue_release(ctx->release.bullets, row.entity);
    }
    while (ctx->res.orders->volley && game_bullets_queue_available(ctx->acquire.bullets) != 0) {
        game_bullets_queue_acquire(ctx->acquire.bullets, NULL);
    }
    if (ctx->res.orders->reserve != 0) {
        game_Bullet_queue_reserve(ctx->spawn.bullet, ctx->res.orders->reserve);
    }
    for (uint32_t i = 0; i < ctx->res.orders->spawns; i++) {
        game_Bullet_queue_spawn(ctx->spawn.bullet, NULL);
    }
}
