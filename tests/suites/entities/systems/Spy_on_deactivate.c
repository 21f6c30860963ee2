#include "game/systems/Spy_on_deactivate.h"

#include "shared.h"

static inline void game_Spy_on_deactivate(const game_Spy_on_deactivate_ctx *ctx, weft_entity entity, game_Spy *value) {
    write_journal("deactivate", weft_alive(ctx->entities, entity) ? value->code : -1);
}
