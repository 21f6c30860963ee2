#include "game/systems/listen.h"

#include "script.h"

static inline void game_listen(const game_listen_ctx *ctx) {
    report_all(HEARD_CREATED, ctx->events.created);
    report_all(HEARD_DESTROYED, ctx->events.destroyed);
    report_all(HEARD_BAG_ADDED, ctx->events.added.bag);
    report_all(HEARD_BAG_REMOVED, ctx->events.removed.bag);
}
