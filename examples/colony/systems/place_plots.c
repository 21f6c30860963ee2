#include "colony/systems/place_plots.h"

#include "places.h"

static inline void colony_place_plots(const colony_place_plots_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.placed.count; i++) {
        colony_Placed placed = ctx->events.placed.items[i];
        if (placed.plot < ctx->res.rules->plots.count) {
            weft_entity plot = weft_queue_spawn_template(ctx->spawn_template, ctx->res.rules->plots.items[placed.plot]);
            colony_Position_queue_add(ctx->add.position, plot, (colony_Position){within_valley(placed.at)});
        }
    }
}
