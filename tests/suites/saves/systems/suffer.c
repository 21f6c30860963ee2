#include "keep/systems/suffer.h"

static inline void keep_suffer(const keep_suffer_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.hit.count; i++) {
        keep_Hit hit = ctx->events.hit.items[i];
        keep_Health health;
        if (keep_Health_lookup(ctx->lookup.health, hit.target, &health)) {
            health.hurt = true;
            health.points = health.points % 1000 + hit.cause.length;
            keep_Health_store(ctx->store.health, hit.target, health);
        }
    }
}
