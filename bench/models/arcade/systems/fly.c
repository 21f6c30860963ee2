#include "game/systems/fly.h"
#include "rules.h"

static void strike(const game_fly_ctx *ctx, game_fly_rocks_batch rocks, weft_entity shot, game_Position at) {
    weft_queue_destroy(ctx->destroy, shot);
    for (size_t k = 0; k < rocks.count; k++) {
        if (touches(at, rocks.position[k])) {
            weft_queue_destroy(ctx->destroy, rocks.entities[k]);
        }
    }
}

static inline void game_fly(const game_fly_ctx *ctx) {
    WEFT_EACH_BATCH(game_fly_shots, shots, ctx) {
        for (size_t s = 0; s < shots.count; s++) {
            shots.position[s].y += SHOT_SPEED;
            if (shots.position[s].y > CEILING) {
                weft_queue_destroy(ctx->destroy, shots.entities[s]);
            }
        }
        WEFT_EACH_BATCH(game_fly_rocks, rocks, ctx) {
            for (size_t s = 0; s < shots.count; s++) {
                game_Position at = shots.position[s];
                if (at.y <= CEILING && touches_any(at, rocks.position, rocks.count)) {
                    strike(ctx, rocks, shots.entities[s], at);
                }
            }
        }
    }
}
