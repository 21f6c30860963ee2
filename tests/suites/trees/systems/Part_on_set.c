#include "game/systems/Part_on_set.h"

void game_Part_on_set(const game_Part_on_set_ctx *ctx, weft_entity entity, game_Part *value) {
    game_Plate plate;
    value->pair[0] = entity;
    ctx->res.log->sets++;
    ctx->res.log->plated_sets += game_Plate_lookup(ctx->lookup.plate, entity, &plate);
    game_Dented_queue_add(ctx->add.dented, entity);
}
