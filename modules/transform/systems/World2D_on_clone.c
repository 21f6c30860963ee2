#include "weft_transform/systems/World2D_on_clone.h"

/* A clone has not come from where its source was. */
static inline void weft_transform_World2D_on_clone(const weft_transform_World2D_on_clone_ctx *ctx, weft_entity entity,
                                                   weft_entity source, weft_transform_World2D *value) {
    (void)ctx, (void)entity, (void)source;
    value->continuous = false;
}
