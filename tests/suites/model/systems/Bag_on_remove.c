#include "game/systems/Bag_on_remove.h"

#include "script.h"

static inline void game_Bag_on_remove(const game_Bag_on_remove_ctx *ctx, weft_entity entity, const game_Bag *value) {
    (void)entity;
    if (!the_script.quiet_hooks && value->number >= 2) {
        the_script.heirs.items[the_script.heirs.count++] = weft_queue_create(ctx->create);
    }
}
