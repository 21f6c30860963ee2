/* A tracker finds the entities that entered and left a query, by comparing its members with those of the last run.
 * That costs one walk of the query, and is right whatever made them come or go. */
#ifndef WEFT_FRAME_TRACKER_H
#define WEFT_FRAME_TRACKER_H

#include "realm.h"

typedef struct tracker {
    const weft_query_state *search;
    cell *members;
    ARRAY(weft_entity) present;
    ARRAY(weft_entity) entered;
    ARRAY(weft_entity) left;
    ARRAY(uint32_t) generations; /* by entity index; all zero between runs */
} tracker;

INTERNAL tracker *tracker_create(realm *r, const weft_query_state *search, const weft_label *system);
INTERNAL void tracker_destroy(memory *mem, tracker *t);
/* With no memory, nothing has entered or left until the next run. */
INTERNAL void tracker_update(memory *mem, tracker *t);

#endif
