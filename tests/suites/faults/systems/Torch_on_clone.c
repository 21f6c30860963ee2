#include "game/systems/Torch_on_clone.h"

static inline void game_Torch_on_clone(const game_Torch_on_clone_ctx *ctx, weft_entity entity, weft_entity source,
                                       game_Torch *value) {
    (void)entity;
    (void)source;
    weft_string_append(ctx->heap, &value->fuel, ", shared");
}
