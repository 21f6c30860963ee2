#include "game/systems/draw.h"

#include <stdio.h>

/* Standard output stands in for a renderer. */
static inline void game_draw(const game_draw_ctx *ctx) {
    const game_Vec_list *points = &ctx->res.draw_list->points;
    for (uint32_t i = 0; i < points->count; i++) {
        printf(" (%.2f, %.2f)", points->items[i].x, points->items[i].y);
    }
    printf("\n");
}
