#include "weft_transform/systems/place_3d.h"

#include "weft_math_space.h"
#include "weft_transform_parents.h"

/* Every entity is placed in every run, because a new parent changes none of a child's components. One that has lost its
 * Transform3D is where its parent is. */
static inline void weft_transform_place_3d(const weft_transform_place_3d_ctx *ctx, weft_transform_place_3d_row row) {
    weft_math_Mat4 local = row.transform3d ? row.local3d->matrix : weft_math_Mat4_default();
    weft_transform_World3D parent;
    bool follows = weft_parent_world_3d(ctx->entities, ctx->lookup.world3d, row.entity, &parent);
    row.world3d->matrix = follows ? weft_mat4_mul(&parent.matrix, &local) : local;
}
