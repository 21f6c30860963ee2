#include "game/systems/age.h"

static inline void game_age(const game_age_ctx *ctx, game_age_row row) {
    int32_t points = --row.health->points;
    if (points <= 0) {
        weft_queue_destroy(ctx->destroy, row.entity);
    } else if (points == 4) {
        game_Hit_emit(ctx->emit.hit, (game_Hit){.target = row.entity, .cause = weft_string_of("old age")});
        game_Burning_queue_remove(ctx->remove.burning, row.entity);
    } else if (points == 9) {
        game_Burning_queue_add(ctx->add.burning, row.entity);
    } else if (points == 7 && ctx->time.frame > 12) {
        game_Item item = {.weight = (uint8_t)row.entity.index, .note = weft_string_of("found")};
        game_Bag bag = {.owner = row.entity, .label = weft_string_of("sack"), .items = game_Item_list_of(&item, 1)};
        game_Bag_queue_add(ctx->add.bag, row.entity, bag);
    } else if (points == 12 && ctx->time.frame > 15) {
        game_Frozen_queue_add(ctx->add.frozen, row.entity);
        weft_queue_set_parent(ctx->reparent, row.entity, weft_find(ctx->entities, "Walker"));
    }
}
