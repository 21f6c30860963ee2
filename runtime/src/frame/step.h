/* A step is what the scheduler hands to a thread: one system, or several that run tile by tile. A share of a step is a
 * range of whole blocks. */
#ifndef WEFT_FRAME_STEP_H
#define WEFT_FRAME_STEP_H

#include "blocks.h"
#include "gate.h"

#define UNKNOWN_COST UINT32_MAX

/* One system at one table of a route. */
typedef struct waypoint {
    const table *table;
    const seat *seat;
    const actor *actor;
    size_t bindings; /* an offset in the actor's search */
} waypoint;

typedef struct step {
    seat *seats;
    size_t seat_count;
    actor **cast; /* those that take the present turn; it has room for all */
    size_t cast_count;
    bool row_local;
    bool main_thread;
    bool exclusive;
    uint32_t wave;
    ARRAY(waypoint) route; /* for tiles and shares: all its systems' tables, merged in the order of queries */
    uint64_t routed;       /* the sum of the revisions that the route was made from, or zero */
    bool on_route;         /* the present turn follows it */
    size_t shares;         /* of the present turn */
    size_t rows;           /* in the tables of its cast, if it has more than one share */
    uint64_t last_cost;    /* nanoseconds, when last measured */
    uint64_t cost;         /* the lesser of the last two, since an interrupt can make any one look long */
} step;

/* Decides who takes a turn, and fills in their contexts. False if nobody does. */
INTERNAL bool step_open(step *s, const weft_time *time);
/* Splits an open step into at most `most` shares. */
INTERNAL void step_split(step *s, size_t most);
/* Runs one share. With a profiler, each system is timed and takes the whole share before the next. */
INTERNAL void step_run(const step *s, size_t share, const weft_profiler *profiler);
INTERNAL void step_close(step *s);

static inline void zone_begin(const weft_profiler *profiler, const char *name) {
    if (profiler && profiler->begin) {
        profiler->begin(profiler->user, name);
    }
}

static inline void zone_end(const weft_profiler *profiler, const char *name) {
    if (profiler && profiler->end) {
        profiler->end(profiler->user, name);
    }
}

#endif
