#include "game/systems/Boss_on_insert.h"

static inline void game_Boss_on_insert(const game_Boss_on_insert_ctx *ctx, game_Boss *value) {
    game_Cry_emit(ctx->emit.cry, (game_Cry){value->name});
}
