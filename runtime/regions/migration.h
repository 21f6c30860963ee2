/* Migration takes each entity that has a place and no parent to the region of that place, with its descendants. Regions
 * only talk to their neighbours, so one that has jumped further is passed on, a region in each round. */
#ifndef WEFT_REGIONS_MIGRATION_H
#define WEFT_REGIONS_MIGRATION_H

#include "domain.h"

/* Is given an entity, and its finite place. */
typedef weft_status (*place_visitor)(const weft_regions *r, region_state *region, weft_entity entity,
                                     const double *place);

/* Empties each border's `chosen`, and then visits the entities that are not inside a region by `margins`, in the order
 * of queries. It stops at a failure. */
INTERNAL weft_status choose_near_borders(const weft_regions *r, region_state *region, const double *margins,
                                         place_visitor visit);

/* False after a failure that all ranks know of. One that came later may still be waiting for the next agreement. */
INTERNAL bool migrate_entities(weft_regions *r);

#endif
