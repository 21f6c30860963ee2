#include "game/systems/Witness_on_add.h"

#include "script.h"

void game_Witness_on_add(const game_Witness_on_add_ctx *ctx, weft_entity entity, game_Witness *value) {
    game_Tile_store(ctx->store.tile, entity, (game_Tile){.cell.x = value->order % GRID});
}
