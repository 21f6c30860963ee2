#include "weft_collision/systems/find_pairs.h"

#include "weft_collision_cells.h"
#include "weft_collision_path.h"

static float weft_collision_distance_out(weft_math_Rect box) {
    return weft_max(-box.min.x, box.max.x) + weft_max(-box.min.y, box.max.y);
}

/* The overlap up to which two boxes only touch, as flush tiles do whose edges were rounded. It stays a small share of
 * either, so that tiny or very distant boxes still collide. */
static float weft_collision_skin_between(weft_math_Rect a, weft_math_Rect b) {
    weft_math_Vec2 a_size = weft_rect_size(a);
    weft_math_Vec2 b_size = weft_rect_size(b);
    float thinnest = weft_min(weft_min(a_size.x, a_size.y), weft_min(b_size.x, b_size.y));
    float distance = weft_min(weft_collision_distance_out(a), weft_collision_distance_out(b));
    return weft_min(weft_grid_skin(weft_min(FLT_MAX, distance)), thinnest / 64);
}

/* Whether two boxes overlap where they are, and how. It gives what weft_box_contact does, without branches. */
WEFT_INLINE bool weft_collision_meet_still(weft_math_Rect a, weft_math_Rect b, weft_collision_Collision *collision) {
    static const weft_math_Vec2 normals[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const float ways[] = {a.max.x - b.min.x, b.max.x - a.min.x, a.max.y - b.min.y, b.max.y - a.min.y};
    int across = ways[1] < ways[0];
    int up = 2 + (ways[3] < ways[2]);
    int shortest = across + (up - across) * (ways[up] < ways[across]);
    weft_math_Rect overlap = weft_rect_intersection(a, b);
    collision->point = weft_rect_centre(overlap);
    collision->normal = normals[shortest];
    collision->depth = ways[shortest];
    collision->time = 0;
    return weft_collision_has_area(overlap);
}

/* Whether two boxes overlap anywhere on their paths, and how. */
static bool weft_collision_meet_moving(const weft_collision_Hitbox *a, const weft_collision_Hitbox *b,
                                       weft_collision_Collision *collision) {
    float least = weft_collision_skin_between(a->box, b->box);
    double skin[2] = {(double)least, (double)least};
    /* A body that has come to rest against a wall may be a rounding error inside it, and all that is flush with it. */
    if (a->sweep.solved || b->sweep.solved) {
        weft_math_Rect box = a->sweep.solved ? a->box : b->box;
        skin[0] = (double)weft_max(least, weft_grid_skin(weft_max(-box.min.x, box.max.x)));
        skin[1] = (double)weft_max(least, weft_grid_skin(weft_max(-box.min.y, box.max.y)));
    }
    weft_collision_path a_path = weft_collision_path_of(a);
    weft_collision_path b_path = weft_collision_path_of(b);
    weft_collision_hit hit;
    if (!weft_collision_sweep(&a_path, &b_path, skin, &hit)) {
        return false;
    }
    if (!hit.inside) {
        *collision = weft_collision_describe(&a_path.end, &b_path.end, hit);
        if (!weft_collision_straddle(&a_path.end, &b_path.end, hit)) {
            collision->point = weft_collision_point_of(&a_path, &b_path, hit);
        }
        collision->depth = weft_max(0, collision->depth);
        return true;
    }
    if (weft_collision_overlapping(&a_path.end, &b_path.end, skin)) {
        return weft_collision_meet_still(a->box, b->box, collision);
    }
    /* They have parted. The last step has reported their overlap, unless one of them was not there yet. */
    *collision = weft_collision_describe(&a_path.start, &b_path.start, hit);
    return a->sweep.fresh || b->sweep.fresh;
}

static bool weft_collision_meet_swept(const weft_collision_find_pairs_ctx *ctx, weft_grid_found a, weft_grid_found b,
                                      bool solid, weft_collision_Collision *collision) {
    const weft_collision_Hitbox *first = weft_collision_Hitbox_lookup_pointer(ctx->lookup.hitbox, a->entity);
    const weft_collision_Hitbox *second = weft_collision_Hitbox_lookup_pointer(ctx->lookup.hitbox, b->entity);
    return first && second && !weft_entity_equal(first->sweep.body, second->sweep.body) &&
           !(solid && (first->sweep.solved || second->sweep.solved)) && weft_collision_sweeps_area(first) &&
           weft_collision_sweeps_area(second) && weft_collision_meet_moving(first, second, collision);
}

/* Whether two entries collide. `a` is the one whose mask holds the other's layer, or if both do, that with the lower
 * index. */
WEFT_INLINE bool weft_collision_meet(const weft_collision_find_pairs_ctx *ctx, weft_grid_found one,
                                     weft_grid_found other, weft_collision_Collision *collision) {
    bool wants = (one->mask & other->layer) != 0;
    bool wanted = (other->mask & one->layer) != 0;
    bool solid = one->response == WEFT_COLLISION_RESPONSE_SOLID && other->response == WEFT_COLLISION_RESPONSE_SOLID;
    if (!(solid ? wants && wanted : wants || wanted)) {
        return false;
    }
    const weft_grid_found sides[] = {one, other};
    int swap = (!wants) | (wanted & (other->entity.index < one->entity.index));
    weft_grid_found a = sides[swap];
    weft_grid_found b = sides[1 - swap];
    bool met = a->plain && b->plain ? weft_collision_meet_still(a->box, b->box, collision) &&
                                          collision->depth > weft_collision_skin_between(a->box, b->box)
                                    : weft_collision_meet_swept(ctx, a, b, solid, collision);
    collision->a = a->entity;
    collision->b = b->entity;
    collision->a_layer = a->layer;
    collision->b_layer = b->layer;
    collision->response = solid ? WEFT_COLLISION_RESPONSE_SOLID : WEFT_COLLISION_RESPONSE_TRIGGER;
    return met;
}

static inline void weft_collision_find_pairs(const weft_collision_find_pairs_ctx *ctx) {
    const weft_collision_Grid *grid = ctx->res.grid;
    const weft_collision_Entry *entries = grid->entries.items;
    if (!grid->built || grid->entries.count == 0) {
        return;
    }
    weft_collision_pairing pairing = {.grid = grid,
                                      .proxies = (const char *)&entries->proxy,
                                      .stride = sizeof *entries,
                                      .count = grid->entries.count};
    weft_collision_Collision collisions[sizeof pairing.found / sizeof *pairing.found];
    for (uint32_t pairs; (pairs = weft_collision_next_pairs(&pairing)) != 0;) {
        size_t count = 0;
        for (uint32_t i = 0; i < pairs; i++) {
            count += weft_collision_meet(ctx, &entries[pairing.found[i].one], &entries[pairing.found[i].other],
                                         &collisions[count]);
        }
        weft_collision_Collision_emit_many(ctx->emit.collision, collisions, count);
    }
}
