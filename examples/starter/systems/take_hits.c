#include "game/systems/take_hits.h"

static inline void game_take_hits(const game_take_hits_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.hit.count; i++) {
        game_Hit hit = ctx->events.hit.items[i];
        game_Health health;
        /* A handle may outlive its entity, and then the lookup says so. */
        if (game_Health_lookup(ctx->lookup.health, hit.target, &health)) {
            health.points -= hit.damage;
            game_Health_store(ctx->store.health, hit.target, health);
        }
    }
}
