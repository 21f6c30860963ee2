#include "game/systems/listen.h"

#include "script.h"

static inline void game_listen(const game_listen_ctx *ctx) {
    the_script.destroyed_events = ctx->events.destroyed.count;
    the_script.removed_events = ctx->events.removed.aim.count;
    the_script.changed_targets = game_listen_changed_count(ctx);
}
