#include "game/systems/breed.h"

static inline void game_breed(const game_breed_ctx *ctx) {
    for (uint32_t i = 0; i < ctx->res.rules->births; i++) {
        uint32_t roll = (ctx->local->seed = ctx->local->seed * 1664525U + 1013904223U) >> 16;
        game_Walker walker = {.position = {(float)(roll % 100), 0}, .health = {(int32_t)(5 + roll % 20)}};
        weft_entity born = game_Walker_queue_spawn(ctx->spawn.walker, &walker);
        if (roll % 5 == 0) {
            weft_queue_set_name(ctx->rename, born, "Walker");
        }
        if (roll % 23 == 0) {
            game_sparks_queue_acquire(ctx->acquire.sparks, NULL);
        }
    }
}
