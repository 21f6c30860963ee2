#include "game/systems/inspect.h"

#include "journal.h"

#include "game/Shield.h"

static void note_shield(weft_world *world, const void *guard) {
    game_Shield shield = {-1};
    game_Shield_get(world, *(const weft_entity *)guard, &shield);
    note("shield=%d", shield.points);
}

static inline void game_inspect(const game_inspect_ctx *ctx) {
    note("alive=%d", weft_alive(ctx->entities, ctx->res.script->target));
    weft_queue_call(ctx->call, note_shield, &ctx->res.script->target, sizeof(weft_entity));
}
