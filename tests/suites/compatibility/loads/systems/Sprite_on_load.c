#include "loads/systems/Sprite_on_load.h"

static inline void loads_Sprite_on_load(const loads_Sprite_on_load_ctx *ctx, weft_entity entity, loads_Sprite *value) {
    (void)ctx;
    (void)entity;
    value->texture += 100 + value->image;
}
