#include "game/systems/watch.h"

static inline void game_watch(const game_watch_ctx *ctx) {
    game_Seen *seen = ctx->res.seen;
    game_Hit_span hits = ctx->events.hit;
    *seen = (game_Seen){
        .fresh = game_watch_fresh_count(ctx),
        .hurt = game_watch_hurt_count(ctx),
        .touched = game_watch_touched_count(ctx),
        .entered = ctx->entered.foes.count,
        .left = ctx->left.foes.count,
        .created = ctx->events.created.count,
        .destroyed = ctx->events.destroyed.count,
        .added = ctx->events.added.health.count,
        .removed = ctx->events.removed.health.count,
        .crowned = ctx->events.inserted.boss.count,
        .toppled = ctx->events.removed.boss.count,
        .damage = hits.count != 0 ? hits.items[0].damage : 0,
        .alarms = ctx->events.alarm.count,
        .mail = ctx->events.mail.count != 0 ? ctx->events.mail.items[0].number : 0,
    };
}
