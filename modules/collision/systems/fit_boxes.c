#include "weft_collision/systems/fit_boxes.h"

#include "weft_collision_box.h"

static inline void weft_collision_fit_boxes(const weft_collision_fit_boxes_ctx *ctx, weft_collision_fit_boxes_row row) {
    (void)ctx;
    row.hitbox->box = weft_collider_box(row.collider, row.world2d->pose);
}
