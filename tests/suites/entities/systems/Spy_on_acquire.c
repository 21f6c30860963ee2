#include "game/systems/Spy_on_acquire.h"

#include "shared.h"

static inline void game_Spy_on_acquire(const game_Spy_on_acquire_ctx *ctx, weft_entity entity, game_Spy *value) {
    write_journal("acquire", weft_alive(ctx->entities, entity) ? value->code : -1);
}
