#include "arena/systems/land_shots.h"

#include "arena/Layer.h"
#include "weft_collision_grid.h"

/* `a` is the shot. */
static void land(const arena_land_shots_ctx *ctx, const weft_collision_Collision *hit) {
    arena_Harm harm;
    arena_Look look;
    if (!arena_Harm_lookup(ctx->lookup.harm, hit->a, &harm) || !arena_Look_lookup(ctx->lookup.look, hit->b, &look)) {
        return;
    }
    arena_Health health;
    bool hurts = arena_Health_lookup(ctx->lookup.health, hit->b, &health);
    if (hurts) {
        arena_Health_store(ctx->store.health, hit->b, (arena_Health){health.points - harm.points});
    }
    look.flash = hurts ? 1 : 0.25F;
    arena_Look_store(ctx->store.look, hit->b, look);
    arena_Burst_emit(ctx->emit.burst, (arena_Burst){hit->point, look.colour, .sparks = 4, .speed = 8});
    if (!harm.lasts) {
        weft_queue_destroy(ctx->destroy, hit->a);
    }
}

static inline void arena_land_shots(const arena_land_shots_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.collision.count; i++) {
        weft_collision_Collision hit;
        if (weft_collision_between(&ctx->events.collision.items[i], ARENA_LAYER_SHOT | ARENA_LAYER_BOLT,
                                   ARENA_LAYER_ENEMY | ARENA_LAYER_WALL, &hit)) {
            land(ctx, &hit);
        }
    }
}
