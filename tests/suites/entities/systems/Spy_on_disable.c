#include "game/systems/Spy_on_disable.h"

#include "shared.h"

static inline void game_Spy_on_disable(const game_Spy_on_disable_ctx *ctx, weft_entity entity, game_Spy *value) {
    write_journal("disable", weft_alive(ctx->entities, entity) ? value->code : -1);
}
