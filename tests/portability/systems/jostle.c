#include "hive/systems/jostle.h"

/* Each result depends on the order in which a search yields, or on the lanes that it uses. */
static inline void hive_jostle(const hive_jostle_ctx *ctx, hive_jostle_row row) {
    hive_Flight own = *row.flight;
    WEFT_EACH_WITHIN(hive_swarm, other, ctx->index.swarm, 0.4F, row.place->x, row.place->y) {
        row.flight->x = row.flight->x * 0.999F + other.flight->x * 0.001F - other.offset[0] / (other.distance2 + 50);
    }
    WEFT_EACH_BATCH_WITHIN(hive_moods, alike, ctx->index.moods, 0.1, own.x, own.y, own.energy) {
        WEFT_EACH_LANE(i) {
            row.flight->energy += alike.offset[2][i] / (1000 + i);
        }
    }
    weft_neighbour nearest[2];
    if (hive_swarm_nearest(ctx->index.swarm, nearest, 2, 5, row.place->x, row.place->y) == 2) {
        row.flight->y += (float)nearest[1].offset[1] * 0.01F;
    }
}
