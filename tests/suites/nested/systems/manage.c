#include "game/systems/manage.h"

static void write_the_others(const game_manage_ctx *ctx) {
    WEFT_EACH(game_manage_still, row, ctx) {
        row.place->x++;
    }
}

static inline void game_manage(const game_manage_ctx *ctx) {
    ctx->res.seen->before = (uint32_t)game_manage_moved_count(ctx);
    if (ctx->time.frame == 1) {
        write_the_others(ctx);
    }
    if (ctx->time.frame < 3) {
        weft_schedule_run(ctx->world, &game_turn_schedule);
    }
    ctx->res.seen->after = (uint32_t)game_manage_moved_count(ctx);
    write_the_others(ctx);
}
