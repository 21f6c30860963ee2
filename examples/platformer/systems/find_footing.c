#include "platformer/systems/find_footing.h"

static inline void platformer_find_footing(const platformer_find_footing_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.collision.count; i++) {
        const weft_collision_Collision *hit = &ctx->events.collision.items[i];
        if (hit->response != WEFT_COLLISION_RESPONSE_SOLID || hit->normal.y == 0) {
            continue;
        }
        bool b_on_top = hit->normal.y > 0;
        platformer_Footing *footing = platformer_Footing_store_pointer(ctx->store.footing, b_on_top ? hit->b : hit->a);
        if (footing) {
            footing->ground = b_on_top ? hit->a : hit->b;
            footing->airborne = 0;
        }
    }
}
