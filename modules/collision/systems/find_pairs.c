#include "weft_collision/systems/find_pairs.h"

#include "weft_collision_box.h"
#include "weft_collision_grid.h"

/* Each collider looks for the layers in its own mask. When both of a pair find each other, the lower index reports. */
static inline void weft_collision_find_pairs(const weft_collision_find_pairs_ctx *ctx,
                                             weft_collision_find_pairs_row row) {
    const weft_collision_Collider *own = row.collider;
    if (own->mask == 0) {
        return;
    }
    WEFT_EACH_NEAR(other, weft_grid_area(ctx->res.grid, row.hitbox->box, own->mask)) {
        bool solid = own->response == WEFT_COLLISION_RESPONSE_SOLID && other->response == WEFT_COLLISION_RESPONSE_SOLID;
        bool mutual = (other->mask & own->layer) != 0;
        if (mutual ? row.entity.index >= other->entity.index : solid) {
            continue;
        }
        weft_math_Rect overlap = weft_rect_intersection(row.hitbox->box, other->box);
        if (overlap.min.x < overlap.max.x && overlap.min.y < overlap.max.y) {
            weft_contact contact = weft_box_contact(row.hitbox->box, other->box);
            weft_collision_Collision collision = {
                .a = row.entity,
                .b = other->entity,
                .a_layer = own->layer,
                .b_layer = other->layer,
                .point = weft_rect_centre(overlap),
                .normal = contact.normal,
                .depth = contact.depth,
                .response = solid ? WEFT_COLLISION_RESPONSE_SOLID : WEFT_COLLISION_RESPONSE_TRIGGER,
            };
            weft_collision_Collision_emit(ctx->emit.collision, collision);
        }
    }
}
