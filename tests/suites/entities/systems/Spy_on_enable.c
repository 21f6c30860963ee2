#include "game/systems/Spy_on_enable.h"

#include "shared.h"

static inline void game_Spy_on_enable(const game_Spy_on_enable_ctx *ctx, weft_entity entity, game_Spy *value) {
    write_journal("enable", weft_alive(ctx->entities, entity) ? value->code : -1);
}
