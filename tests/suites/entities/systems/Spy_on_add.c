#include "game/systems/Spy_on_add.h"

#include "shared.h"

static inline void game_Spy_on_add(const game_Spy_on_add_ctx *ctx, weft_entity entity, game_Spy *value) {
    write_journal("add", weft_alive(ctx->entities, entity) ? value->code : -1);
}
