#include "game/systems/Trap_on_add.h"

static inline void game_Trap_on_add(const game_Trap_on_add_ctx *ctx, weft_entity entity, game_Trap *value) {
    (void)entity;
    value->in_schedule = ctx->current_schedule != NULL;
    game_Note_queue_run(ctx->run.note, (game_Note){weft_string_of("trap ")});
}
