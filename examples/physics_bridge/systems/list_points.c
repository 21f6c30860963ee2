#include "game/systems/list_points.h"

static inline void game_list_points(const game_list_points_ctx *ctx) {
    game_Vec_list_clear(ctx->heap, &ctx->res.draw_list->points);
    WEFT_EACH(game_list_points_crates, one, ctx) {
        game_Vec_list_push(ctx->heap, &ctx->res.draw_list->points, one.motion->position);
    }
}
