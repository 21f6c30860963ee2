#include "game/systems/misuse.h"

static inline void game_misuse(const game_misuse_ctx *ctx) {
    weft_world *world = (weft_world *)ctx->view;
    weft_entity unit = game_Unit_first(ctx->view);
    switch (ctx->local->way) {
    case 0:
        weft_entity_destroy(world, unit);
        break;
    case 1:
        game_Health_pointer(world, unit);
        break;
    case 2:
        game_Log_resource(world);
        break;
    case 3:
        WEFT_EACH(game_patients, row, world) {
            row.health->points = 0;
        }
        break;
    case 4:
        game_host(world);
        break;
    case 5:
        weft_world_hash(ctx->view);
        break;
    case 6:
        weft_world_diff(ctx->view, ctx->view, NULL, NULL);
        break;
    case 7:
        game_tick_local_read(ctx->view);
        break;
    case 8:
        weft_system_get_stats(ctx->view, &game_tick_system);
        break;
    case 9:
        weft_world_get_stats(ctx->view);
        break;
    case 10:
        weft_world_verify(ctx->view);
        break;
    default:
        game_Rest_run(world);
    }
}
