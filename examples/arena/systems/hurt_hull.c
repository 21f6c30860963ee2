#include "arena/systems/hurt_hull.h"

#include "arena/Layer.h"
#include "weft_collision_grid.h"

static void take_hit(const arena_hurt_hull_ctx *ctx, weft_entity hull, float points_left, weft_math_Vec2 point) {
    arena_Burst burst = {point, {255, 90, 70}, .sparks = 60, .speed = 18, .ring = 3};
    arena_Health_store(ctx->store.health, hull, (arena_Health){points_left});
    ctx->res.session->shake = 1;
    if (points_left > 0) {
        arena_Shield_queue_add(ctx->add.shield, hull, arena_Shield_default());
        weft_collision_Collider_queue_enable(ctx->enable.collider, hull, false);
    } else {
        burst = (arena_Burst){point, {160, 255, 255}, .sparks = 300, .speed = 40, .ring = 14};
        ctx->res.session->mode = ARENA_MODE_OVER;
        weft_queue_destroy(ctx->destroy, weft_parent(ctx->entities, hull));
    }
    arena_Burst_emit(ctx->emit.burst, burst);
}

static inline void arena_hurt_hull(const arena_hurt_hull_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.collision.count; i++) {
        weft_collision_Collision hit;
        arena_Health health;
        if (weft_collision_between(&ctx->events.collision.items[i], ARENA_LAYER_HULL,
                                   ARENA_LAYER_ENEMY | ARENA_LAYER_BOLT, &hit) &&
            arena_Health_lookup(ctx->lookup.health, hit.a, &health)) {
            take_hit(ctx, hit.a, health.points - 1, hit.point);
            /* What hit the hull goes too: an enemy by the usual way, so that it bursts. */
            if (!arena_Health_store(ctx->store.health, hit.b, (arena_Health){0})) {
                weft_queue_destroy(ctx->destroy, hit.b);
            }
            return;
        }
    }
}
