#include "game/systems/Spy_on_clone.h"

static inline void game_Spy_on_clone(const game_Spy_on_clone_ctx *ctx, weft_entity entity, weft_entity source,
                                     game_Spy *value) {
    value->id += weft_entity_equal(entity, source) ? 0 : 100;
    weft_string_append(ctx->heap, &ctx->res.log->text, "clone ");
}
