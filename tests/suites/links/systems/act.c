#include "game/systems/act.h"

#include "script.h"

static inline void game_act(const game_act_ctx *ctx) {
    game_Tile tile = {.cell.x = the_script.x};
    game_Tile_store(ctx->store.tile, the_script.stored, tile);
    game_Tile_queue_add(ctx->add.tile, the_script.queued, tile);

    weft_entity target = weft_entity_is_null(the_script.target) ? the_script.spawned : the_script.target;
    game_Target_store(ctx->store.target, the_script.holders[0], (game_Target){.who = target});
    game_Aim_queue_add(ctx->add.aim, the_script.holders[1], (game_Aim){target});
    game_Carried_queue_add(ctx->add.carried, the_script.holders[2], (game_Carried){.by = target});
}
