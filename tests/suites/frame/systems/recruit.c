#include "game/systems/recruit.h"

static inline void game_recruit(const game_recruit_ctx *ctx) {
    weft_entity guard = ctx->res.script->target = game_Guard_queue_spawn(ctx->spawn.guard, NULL);
    game_Shield_queue_remove(ctx->remove.shield, guard);
    game_Shield_queue_add(ctx->add.shield, guard, (game_Shield){5});
}
