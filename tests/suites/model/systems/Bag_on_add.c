#include "game/systems/Bag_on_add.h"

#include "scenario.h"

static inline void game_Bag_on_add(const game_Bag_on_add_ctx *ctx, weft_entity entity, game_Bag *value) {
    if (!the_scenario.mute_hooks && value->number == 1) {
        game_Tag_queue_add(ctx->add.tag, entity);
    }
}
