#include "game/systems/Spy_on_release.h"

#include "shared.h"

static inline void game_Spy_on_release(const game_Spy_on_release_ctx *ctx, weft_entity entity, const game_Spy *value) {
    write_journal("release", weft_alive(ctx->entities, entity) ? value->code : -1);
}
