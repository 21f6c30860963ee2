#include "game/systems/edit.h"

/* Leaves a link to a spawn that is still in the host's queue. */
static inline void game_edit(const game_edit_ctx *ctx) {
    weft_entity prey = game_Unit_queue_spawn(game_host(ctx->world)->spawn.unit, NULL);
    weft_entity hunter = game_Hunter_spawn(ctx->world, &(game_Hunter){.target.who = prey});
    game_Trap_queue_add(game_host(ctx->world)->add.trap, hunter, game_Trap_default());
}
