#include "arena/systems/land_shots.h"

#include "arena/Layer.h"
#include "weft_collision_grid.h"

/* Whether a collision is a shot's hit. If so, `a` of `hit` is the shot. */
static bool is_hit(const weft_collision_Collision *collision, weft_collision_Collision *hit) {
    return weft_collision_between(collision, ARENA_LAYER_SHOT | ARENA_LAYER_BOLT, ARENA_LAYER_ENEMY | ARENA_LAYER_WALL,
                                  hit);
}

/* A trigger reports all that it crosses in a step, including what is behind a wall. */
static bool hit_something_sooner(weft_collision_Collision_span collisions, const weft_collision_Collision *hit) {
    for (size_t i = 0; i < collisions.count; i++) {
        weft_collision_Collision other;
        if (is_hit(&collisions.items[i], &other) && weft_entity_equal(other.a, hit->a) && other.time < hit->time) {
            return true;
        }
    }
    return false;
}

static void land(const arena_land_shots_ctx *ctx, const weft_collision_Collision *hit) {
    arena_Harm harm;
    arena_Look look;
    if (!arena_Harm_lookup(ctx->lookup.harm, hit->a, &harm) || !arena_Look_lookup(ctx->lookup.look, hit->b, &look) ||
        (!harm.lasts && hit_something_sooner(ctx->events.collision, hit))) {
        return;
    }
    arena_Health_points_sum(ctx->sum.health.points, hit->b, -harm.points);
    arena_Look_flash_max(ctx->max.look.flash, hit->b, hit->b_layer == ARENA_LAYER_ENEMY ? 1 : 0.25F);
    arena_Burst_emit(ctx->emit.burst, (arena_Burst){hit->point, look.colour, .sparks = 4, .speed = 8});
    if (!harm.lasts) {
        weft_queue_destroy(ctx->destroy, hit->a);
    }
}

static inline void arena_land_shots(const arena_land_shots_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.collision.count; i++) {
        weft_collision_Collision hit;
        if (is_hit(&ctx->events.collision.items[i], &hit)) {
            land(ctx, &hit);
        }
    }
}
