/* The course of a step. All the regions run one schedule, exchange what it calls for, and go on to the next. */
#include "exchange.h"
#include "ghosts.h"
#include "migration.h"
#include "shared.h"

static weft_status begin_region_step(const weft_regions *r, region_state *region, const void *user) {
    (void)r, (void)user;
    return weft_step_begin(region->shown.world);
}

static weft_status end_region_step(const weft_regions *r, region_state *region, const void *user) {
    (void)r, (void)user;
    return weft_step_end(region->shown.world);
}

/* The ghosts go whatever has happened, so that the host can look at a world that has failed. */
static weft_status run_region_stage(const weft_regions *r, region_state *region, const void *user) {
    const weft_stage *stage = user;
    weft_status status = stage->has_ghosts ? ghosts_admit(region, stage) : WEFT_OK;
    status = status == WEFT_OK ? shared_begin(region, stage) : status;
    status =
        status == WEFT_OK ? weft_step_stage(region->shown.world, stage, stage->has_ghosts ? r->grid.reach : 0) : status;
    weft_status dismissed = stage->has_ghosts ? ghosts_dismiss(region, stage) : WEFT_OK;
    return status == WEFT_OK ? dismissed : status;
}

static bool reduces_into_ghosts(const weft_stage *stage) {
    bool found = false;
    for (size_t i = 0; i < stage->merge_count; i++) {
        found = found || stage->merges[i].component;
    }
    return found;
}

static bool run_stage(weft_regions *r, const weft_stage *stage) {
    if (stage->has_ghosts) {
        domain_visit(r, ghosts_send, stage);
        if (!exchange_borders(r, NULL)) {
            return false;
        }
    }
    domain_visit(r, run_region_stage, stage);
    if (reduces_into_ghosts(stage)) {
        if (!exchange_borders(r, NULL)) {
            return false;
        }
        domain_visit(r, ghosts_fold_shares, stage);
    }
    return shared_merge(r, stage) && (!stage->writes_shared || shared_verify(r, stage)) &&
           (!stage->moves || migrate_entities(r));
}

/* The first migration is for what the host and the startup systems have done. */
weft_status weft_regions_step(weft_regions *regions) {
    if (!domain_enter(regions)) {
        return domain_status(regions);
    }
    domain_visit(regions, begin_region_step, NULL);
    bool ok = migrate_entities(regions) && shared_verify(regions, NULL);
    for (size_t i = 0; ok && i < regions->partition->stage_count; i++) {
        ok = run_stage(regions, &regions->partition->stages[i]);
    }
    if (ok) {
        domain_visit(regions, end_region_step, NULL);
        ok = domain_agree(regions, NULL);
    }
    regions->broken = !ok;
    return domain_status(regions);
}
