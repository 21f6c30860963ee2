#include "game/systems/Spy_on_remove.h"

#include "shared.h"

static inline void game_Spy_on_remove(const game_Spy_on_remove_ctx *ctx, weft_entity entity, const game_Spy *value) {
    write_journal("remove", weft_alive(ctx->entities, entity) ? value->code : -1);
}
