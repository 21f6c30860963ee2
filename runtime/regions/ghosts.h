/* Ghosts are copies of the entities within reach of a region, which it has for the length of one schedule. Between
 * schedules no world has any, so saves, hashes and the host never meet one.
 *
 * Both sides of a border list the same entities in the same order, as `chosen` and as `ghosts`. So what was contributed
 * to a ghost finds its way home by its place in that list. These functions are for domain_visit, in this order, with an
 * exchange after the first and after the third. They take the weft_stage. */
#ifndef WEFT_REGIONS_GHOSTS_H
#define WEFT_REGIONS_GHOSTS_H

#include "domain.h"

INTERNAL weft_status ghosts_send(const weft_regions *r, region_state *region, const void *stage);
INTERNAL weft_status ghosts_admit(region_state *region, const weft_stage *stage);
INTERNAL weft_status ghosts_dismiss(region_state *region, const weft_stage *stage);
INTERNAL weft_status ghosts_fold_shares(const weft_regions *r, region_state *region, const void *stage);

#endif
