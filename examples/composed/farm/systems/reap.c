#include "farm/systems/reap.h"

static inline void farm_reap(const farm_reap_ctx *ctx, farm_reap_row row) {
    if (ctx->res.date->day % row.crop->days_to_ripen == 0) {
        farm_Harvest_emit(ctx->emit.harvest, (farm_Harvest){.sacks = row.crop->sacks});
    }
}
