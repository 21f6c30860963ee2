#include "game/systems/Bag_on_remove.h"

#include "scenario.h"

static inline void game_Bag_on_remove(const game_Bag_on_remove_ctx *ctx, weft_entity entity, const game_Bag *value) {
    (void)entity;
    if (!the_scenario.mute_hooks && value->number >= 2) {
        the_scenario.hook_spawns.items[the_scenario.hook_spawns.count++] = weft_queue_create(ctx->create);
    }
}
