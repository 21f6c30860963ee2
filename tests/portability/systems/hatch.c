#include "hive/systems/hatch.h"

/* From -8 up to 8. */
static float draw(hive_Season *season) {
    season->seed = season->seed * 6364136223846793005U + 1442695040888963407U;
    return (float)(season->seed >> 40) / 1048576.0F - 8;
}

static inline void hive_hatch(const hive_hatch_ctx *ctx) {
    hive_Season *season = ctx->res.season;
    for (int i = 0; i < 25; i++) {
        hive_Bee bee = hive_Bee_default();
        bee.place.x = draw(season);
        bee.place.y = draw(season);
        bee.flight.x = draw(season);
        uint32_t brood = ctx->local->brood++;
        if (brood % 11 == 0) {
            hive_drones_queue_acquire(ctx->acquire.drones, &bee);
        } else if (brood % 7 == 0) {
            hive_Scout scout = hive_Scout_default();
            scout.place = bee.place;
            weft_entity entity = hive_Scout_queue_spawn(ctx->spawn.scout, &scout);
            weft_queue_set_name(ctx->rename, entity,
                                brood % 2 == 0 ? "scout"
                                               : "\xC3\xA9"
                                                 "claireuse");
            weft_queue_set_parent(ctx->reparent, entity, season->queen);
        } else {
            hive_Bee_queue_spawn(ctx->spawn.bee, &bee);
        }
    }
}
