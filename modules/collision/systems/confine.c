#include "weft_collision/systems/confine.h"

#include "weft_collision_edges.h"

typedef struct weft_collision_span {
    float low, high;
} weft_collision_span;

/* The shift back inside along one axis. It turns an outward velocity round. A box that cannot fit is centred. */
static float weft_collision_push_back(weft_collision_span box, weft_collision_span level, float restitution,
                                      float *velocity) {
    if (box.high - box.low > level.high - level.low) {
        *velocity = 0;
        return (level.low + level.high - box.low - box.high) / 2;
    }
    if (box.high > level.high) {
        *velocity = *velocity > 0 ? 0 - *velocity * restitution : *velocity;
        return level.high - box.high;
    }
    if (box.low < level.low) {
        *velocity = *velocity < 0 ? 0 - *velocity * restitution : *velocity;
        return level.low - box.low;
    }
    return 0;
}

/* Whether a box has come so far in this step that there may be a collider between its start and the edge. */
static bool weft_collision_needs_sweep(const weft_collision_confined_box *c) {
    weft_math_Vec2 way = weft_vec2_sub(c->pose.position, c->placed->start.position);
    weft_math_Vec2 size = weft_rect_size(c->box);
    return c->placed->continuous && !c->placed->track.between_steps &&
           (fabsf(way.x) > size.x / 2 || fabsf(way.y) > size.y / 2);
}

static inline void weft_collision_confine(const weft_collision_confine_ctx *ctx, weft_collision_confine_row row) {
    weft_math_Rect level = ctx->res.level->bounds;
    weft_collision_confined_box c = {.entity = row.entity, .transform = row.transform2d, .placed = row.world2d};
    weft_collision_locate(&c, row.collider, ctx->entities, ctx->lookup.transform2d);
    if (weft_collision_lets_out(row.confined->edge)) {
        if (!row.collider || !row.enabled.collider || !weft_collision_needs_sweep(&c)) {
            weft_collision_let_out(&c, row.confined->edge, level, ctx->destroy);
        }
        return;
    }
    float restitution = row.confined->edge == WEFT_COLLISION_EDGE_BOUNCE ? row.confined->restitution : 0;
    weft_math_Vec2 still = {0};
    weft_math_Vec2 *velocity = row.velocity2d ? &row.velocity2d->linear : &still;
    weft_math_Vec2 before = *velocity;
    float x = weft_collision_push_back((weft_collision_span){c.box.min.x, c.box.max.x},
                                       (weft_collision_span){level.min.x, level.max.x}, restitution, &velocity->x);
    float y = weft_collision_push_back((weft_collision_span){c.box.min.y, c.box.max.y},
                                       (weft_collision_span){level.min.y, level.max.y}, restitution, &velocity->y);
    weft_collision_shift_confined(&c, weft_vec2(x, y));
    if ((x != 0 || y != 0) && row.collider && row.enabled.collider && row.velocity2d) {
        weft_math_Vec2 shift = weft_collision_needs_sweep(&c) ? weft_vec2(x, y) : weft_vec2(0, 0);
        weft_collision_EdgeReached reached = {row.entity, ctx->time.tick, shift, weft_vec2_sub(*velocity, before)};
        weft_collision_EdgeReached_emit(ctx->emit.edge_reached, reached);
    }
}
