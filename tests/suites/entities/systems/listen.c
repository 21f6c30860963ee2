#include "game/systems/listen.h"

#include "shared.h"

static bool is_heavy(const void *hit, void *user) {
    (void)user;
    return ((const game_Hit *)hit)->amount >= 10;
}

static void add_hit(const void *hit, void *total) {
    *(int *)total += ((const game_Hit *)hit)->amount;
}

static inline void game_listen(const game_listen_ctx *ctx) {
    seen.created += ctx->events.created.count;
    seen.destroyed += ctx->events.destroyed.count;
    seen.spies_added += ctx->events.added.spy.count;
    seen.spies_removed += ctx->events.removed.spy.count;
    seen.bosses_inserted += ctx->events.inserted.boss.count;
    seen.bosses_removed += ctx->events.removed.boss.count;
    seen.entered += ctx->entered.spies.count;
    seen.left += ctx->left.spies.count;
    seen.flashes += ctx->events.flash.count;
    seen.misaligned += (uintptr_t)ctx->events.flash.items % 256 != 0;

    weft_seq hits = WEFT_SEQ_OF(ctx->events.hit.items, ctx->events.hit.count);
    weft_seq heavy = weft_seq_filter(&hits, sizeof(game_Hit), is_heavy, NULL);
    weft_seq_fold(&heavy, sizeof(game_Hit), add_hit, &seen.heavy_hits);
}
