#include "weft_collision/systems/find_pairs.h"

#include "weft_collision_box.h"
#include "weft_collision_cells.h"
#include "weft_collision_path.h"

/* Whether two boxes that have not moved overlap, and how. */
static bool weft_collision_meet_still(weft_math_Rect a, weft_math_Rect b, weft_collision_Collision *collision) {
    weft_math_Rect overlap = weft_rect_intersection(a, b);
    weft_contact contact = weft_box_contact(a, b);
    *collision = (weft_collision_Collision){
        .point = weft_rect_centre(overlap), .normal = contact.normal, .depth = contact.depth};
    return weft_collision_has_area(overlap);
}

/* Whether two boxes overlap anywhere on their paths, and how. */
static bool weft_collision_meet_moving(const weft_collision_Hitbox *a, const weft_collision_Hitbox *b,
                                       weft_collision_Collision *collision) {
    /* A body that has come to rest against a wall may be a rounding error inside it, and all that is flush with it. */
    double skin[2] = {0, 0};
    if (a->sweep.solved || b->sweep.solved) {
        weft_math_Rect box = a->sweep.solved ? a->box : b->box;
        skin[0] = (double)weft_grid_skin(weft_max(-box.min.x, box.max.x));
        skin[1] = (double)weft_grid_skin(weft_max(-box.min.y, box.max.y));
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

static bool weft_collision_meet(const weft_collision_find_pairs_ctx *ctx, weft_grid_found a, weft_grid_found b,
                                bool solid, weft_collision_Collision *collision) {
    if (a->plain && b->plain) {
        return weft_collision_meet_still(a->box, b->box, collision);
    }
    const weft_collision_Hitbox *first = weft_collision_Hitbox_lookup_pointer(ctx->lookup.hitbox, a->entity);
    const weft_collision_Hitbox *second = weft_collision_Hitbox_lookup_pointer(ctx->lookup.hitbox, b->entity);
    return first && second && !weft_entity_equal(first->sweep.body, second->sweep.body) &&
           !(solid && (first->sweep.solved || second->sweep.solved)) && weft_collision_sweeps_area(first) &&
           weft_collision_sweeps_area(second) && weft_collision_meet_moving(first, second, collision);
}

/* `a` is the collider whose mask holds the other's layer. If both do, it is the one with the lower index. */
static void weft_collision_report_pair(void *user, uint32_t one, uint32_t other) {
    const weft_collision_find_pairs_ctx *ctx = *(const weft_collision_find_pairs_ctx **)user;
    const weft_collision_Entry *entries = ctx->res.grid->entries.items;
    bool wants = (entries[one].mask & entries[other].layer) != 0;
    bool wanted = (entries[other].mask & entries[one].layer) != 0;
    bool swap = (!wants) | (wanted & (entries[other].entity.index < entries[one].entity.index));
    weft_grid_found a = &entries[swap ? other : one];
    weft_grid_found b = &entries[swap ? one : other];
    bool solid = a->response == WEFT_COLLISION_RESPONSE_SOLID && b->response == WEFT_COLLISION_RESPONSE_SOLID;
    weft_collision_Collision collision;
    if ((solid ? wants && wanted : wants || wanted) && weft_collision_meet(ctx, a, b, solid, &collision)) {
        collision.a = a->entity;
        collision.b = b->entity;
        collision.a_layer = a->layer;
        collision.b_layer = b->layer;
        collision.response = solid ? WEFT_COLLISION_RESPONSE_SOLID : WEFT_COLLISION_RESPONSE_TRIGGER;
        weft_collision_Collision_emit(ctx->emit.collision, collision);
    }
}

static inline void weft_collision_find_pairs(const weft_collision_find_pairs_ctx *ctx) {
    weft_collision_each_pair(ctx->res.grid, weft_collision_report_pair, &ctx);
}
