#include "game/systems/Spy_on_clone.h"

#include "shared.h"

static inline void game_Spy_on_clone(const game_Spy_on_clone_ctx *ctx, weft_entity entity, weft_entity source,
                                     game_Spy *value) {
    value->code += weft_alive(ctx->entities, source) && !weft_entity_equal(entity, source);
    write_journal("clone", value->code);
}
