#include "hive/systems/weigh.h"

/* The sums depend on the order of their terms, and so on the order of rows and of events. */
static inline void hive_weigh(const hive_weigh_ctx *ctx) {
    hive_Season *season = ctx->res.season;
    WEFT_EACH(hive_weigh_loaded, bee, ctx) {
        season->nectar = season->nectar * 0.9999 + bee.load->grams;
    }
    for (size_t i = 0; i < ctx->events.delivered.count; i++) {
        hive_Delivered delivered = ctx->events.delivered.items[i];
        hive_Flight flight;
        if (hive_Flight_lookup(ctx->lookup.flight, delivered.bee, &flight)) {
            flight.energy += delivered.grams / (double)(i + 2);
            hive_Flight_store(ctx->store.flight, delivered.bee, flight);
            season->deliveries++;
        }
    }
}
