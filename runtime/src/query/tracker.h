/* A tracker finds the entities that entered and left a query, by comparing its members with those of the last run.
 * That costs one walk of the query, and is right whatever made them come or go. */
#ifndef WEFT_QUERY_TRACKER_H
#define WEFT_QUERY_TRACKER_H

#include "query_state.h"

typedef struct tracker {
    const query_state *query;
    void *members; /* a growable list of entities, which is part of the world's state */
    ARRAY(weft_entity) present;
    ARRAY(weft_entity) entered;
    ARRAY(weft_entity) left;
    ARRAY(uint32_t) generations; /* by entity index; all zero between runs */
} tracker;

/* With no memory, nothing has entered or left until the next run. */
INTERNAL void tracker_update(memory *mem, tracker *t);
INTERNAL void tracker_free(memory *mem, tracker *t);

#endif
