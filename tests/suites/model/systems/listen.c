#include "game/systems/listen.h"

#include "scenario.h"
#include "support/float_modes.h"

static inline void game_listen(const game_listen_ctx *ctx) {
    the_scenario.float_modes[1] = observed_float_mode();
    observe_all(EVENT_CREATED, ctx->events.created);
    observe_all(EVENT_DESTROYED, ctx->events.destroyed);
    observe_all(EVENT_BAG_ADDED, ctx->events.added.bag);
    observe_all(EVENT_BAG_REMOVED, ctx->events.removed.bag);
}
