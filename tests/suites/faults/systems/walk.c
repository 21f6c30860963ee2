#include "game/systems/walk.h"

static inline void game_walk(const game_walk_ctx *ctx, game_walk_row row) {
    row.position->x += (float)row.health->points * ctx->time.dt;
    if (row.bag->items.count < 2) {
        game_Item_list_push(ctx->heap, &row.bag->items, (game_Item){.label = weft_string_of("pebble")});
        game_Cry_emit(ctx->emit.cry, (game_Cry){row.bag->owner});
        game_Note_queue_add(ctx->add.note, row.entity, (game_Note){weft_string_of("found one")});
    }
}
