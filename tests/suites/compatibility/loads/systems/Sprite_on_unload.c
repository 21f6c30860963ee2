#include "loads/systems/Sprite_on_unload.h"

static inline void loads_Sprite_on_unload(const loads_Sprite_on_unload_ctx *ctx, weft_entity entity,
                                          const loads_Sprite *value) {
    (void)entity;
    *(uint32_t *)weft_world_user(ctx->world) += value->texture;
}
