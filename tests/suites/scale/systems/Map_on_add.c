#include "game/systems/Map_on_add.h"

void game_Map_on_add(const game_Map_on_add_ctx *ctx, weft_entity entity, game_Map *value) {
    (void)entity;
    game_Tile_queue_spawn_many(ctx->spawn.tile, NULL, value->tiles, NULL);
}
