#include "weft_transform/systems/compose_3d.h"

#include "weft_math_space.h"

static inline void weft_transform_compose_3d(const weft_transform_compose_3d_ctx *ctx,
                                             weft_transform_compose_3d_row row) {
    (void)ctx;
    const weft_transform_Transform3D *transform = row.transform3d;
    row.local3d->matrix = weft_mat4_compose(transform->position, transform->rotation, transform->scale);
}
