#include "game/systems/Spy_on_activate.h"

#include "shared.h"

static inline void game_Spy_on_activate(const game_Spy_on_activate_ctx *ctx, weft_entity entity, game_Spy *value) {
    write_journal("activate", weft_alive(ctx->entities, entity) ? value->code : -1);
}
