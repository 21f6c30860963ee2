#include "game/systems/audit.h"

/* Depends on the order of all that it is given. */
static void note(const game_audit_ctx *ctx, uint64_t number) {
    ctx->res.tally->sum = ctx->res.tally->sum * 31 + number;
}

static inline void game_audit(const game_audit_ctx *ctx) {
    WEFT_EACH(game_audit_hurt, row, ctx) {
        note(ctx, row.entity.index);
    }
    note(ctx, game_audit_packed_count(ctx));
    note(ctx, ctx->entered.alight.count);
    note(ctx, ctx->left.alight.count);
    note(ctx, ctx->events.memo.count);
    note(ctx, ctx->events.destroyed.count);
    for (size_t i = 0; i < ctx->events.hit.count; i++) {
        note(ctx, ctx->events.hit.items[i].target.index + (unsigned char)ctx->events.hit.items[i].cause.text[0]);
    }
}
