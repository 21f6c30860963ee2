#include "keep/systems/audit.h"

static inline void tally(keep_Game *game, uint64_t number) {
    game->sum = game->sum * 31 + number;
}

/* Everything that it is shown goes into the sum, so a load that loses any of it changes the hash. */
static inline void keep_audit(const keep_audit_ctx *ctx) {
    WEFT_EACH(keep_audit_hurt, row, ctx) {
        tally(ctx->res.game, row.entity.index);
    }
    size_t counts[] = {
        keep_audit_born_count(ctx),      keep_audit_stirred_count(ctx),   ctx->entered.heavy.count,
        ctx->left.heavy.count,           ctx->events.hit.count,           ctx->events.note.count,
        ctx->events.ping.count,          ctx->events.created.count,       ctx->events.destroyed.count,
        ctx->events.added.heavy.count,   ctx->events.removed.heavy.count, ctx->events.removed.boss.count,
        ctx->events.inserted.boss.count,
    };
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        tally(ctx->res.game, counts[i]);
    }
}
