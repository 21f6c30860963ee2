#include "game/systems/where.h"

static inline void game_where(const game_where_ctx *ctx) {
    const char *name = ctx->current_schedule ? weft_schedule_label(ctx->current_schedule).name : "none";
    weft_string_append(ctx->heap, &ctx->res.log->text, name);
    weft_string_append(ctx->heap, &ctx->res.log->text, ctx->current_schedule == &game_late_schedule ? "! " : " ");
}
