#include "game/systems/digest.h"

static void fold(const game_digest_ctx *ctx, uint64_t value) {
    ctx->res.digest->sum = ctx->res.digest->sum * 31 + value;
}

static inline void game_digest(const game_digest_ctx *ctx) {
    fold(ctx, ++ctx->local->runs);
    fold(ctx, ctx->res.bonus ? ctx->res.bonus->amount : 9);
    fold(ctx, ctx->events.destroyed.count);
    for (size_t i = 0; i < ctx->events.shout.count; i++) {
        fold(ctx, ctx->events.shout.items[i].volume);
    }
    WEFT_EACH(game_digest_hurt, row, ctx) {
        fold(ctx, row.entity.index);
    }
    WEFT_EACH(game_digest_ranked, row, ctx) {
        fold(ctx, row.entity.index);
        fold(ctx, game_badges_lookup(ctx->index.badges, row.badge->number).items[0].index);
    }
    WEFT_EACH_WITHIN(game_nearby, hit, ctx->index.nearby, 3, 2, 0) {
        fold(ctx, hit.entity.index);
    }
}
