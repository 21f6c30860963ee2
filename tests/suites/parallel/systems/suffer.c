#include "game/systems/suffer.h"

#include "thread_log.h"

static inline void game_suffer(const game_suffer_ctx *ctx) {
    game_Tally *tally = ctx->res.tally;
    for (size_t i = 0; i < ctx->events.hit.count; i++) {
        game_Hit hit = ctx->events.hit.items[i];
        tally->digest = fold(tally->digest, hit.who.index + hit.note.length);
        if (++tally->hits % 8 == 0) {
            game_Poison_queue_add(ctx->add.poison, hit.who, (game_Poison){2});
        } else if (tally->hits % 2 == 0) {
            game_Armour_queue_add(ctx->add.armour, hit.who, (game_Armour){(int32_t)i});
        } else {
            game_Armour_queue_remove(ctx->remove.armour, hit.who);
        }
    }
    for (size_t i = 0; i < ctx->events.destroyed.count; i++) {
        tally->digest = fold(tally->digest, ctx->events.destroyed.items[i].index);
    }
}
