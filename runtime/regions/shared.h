/* Shared resources. Every region has its own copy, and between schedules all the copies are equal.
 *
 * During a schedule each region reduces into its copy. Afterwards the copy goes back to its old value, and takes the
 * shares of all the regions. Only a sum of floats can tell their order, so only its shares are gathered one by one. */
#ifndef WEFT_REGIONS_SHARED_H
#define WEFT_REGIONS_SHARED_H

#include "domain.h"

/* Comes before a region runs a stage. */
INTERNAL weft_status shared_begin(region_state *region, const weft_stage *stage);

/* These return false after a failure that all ranks know of. The first comes after all regions have run the stage. The
 * second finds a resource whose copies differ, which is a mistake; `stage` is NULL at the start of a step. */
INTERNAL bool shared_merge(weft_regions *r, const weft_stage *stage);
INTERNAL bool shared_verify(weft_regions *r, const weft_stage *stage);

#endif
