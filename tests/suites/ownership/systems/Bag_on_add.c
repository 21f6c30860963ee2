#include "game/systems/Bag_on_add.h"

#include "script.h"

static inline void game_Bag_on_add(const game_Bag_on_add_ctx *ctx, weft_entity entity, game_Bag *value) {
    if (the_script.hook) {
        the_script.hook(ctx->heap, entity, value);
    }
}
