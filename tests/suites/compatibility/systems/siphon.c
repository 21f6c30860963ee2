#include "game/systems/siphon.h"

/* Adds the other entity's health to the target's. */
static inline void game_siphon(const game_siphon_ctx *ctx) {
    const game_Health *other = game_Health_lookup_pointer(ctx->lookup.health, ctx->res.script->other);
    game_Health *target = game_Health_store_pointer(ctx->store.health, ctx->res.script->target);
    if (other && target) {
        target->points += other->points;
    }
}
