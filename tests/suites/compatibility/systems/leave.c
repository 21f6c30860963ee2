#include "game/systems/leave.h"

static inline void game_leave(const game_leave_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->res.log->text, "leave ");
}
