#include "colony/systems/place_plots.h"

static inline void colony_place_plots(const colony_place_plots_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.placed.count; i++) {
        colony_Placed placed = ctx->events.placed.items[i];
        if (placed.plot < ctx->res.rules->plots.count) {
            weft_string plot = weft_string_of(ctx->res.rules->plots.items[placed.plot]);
            colony_Produce_queue_run(ctx->run.produce, (colony_Produce){.what = plot, .at = placed.at});
        }
    }
}
