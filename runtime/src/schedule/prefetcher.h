/* A lookup takes two trips to memory, for the slot and then the value, and a loop of bodies has only a few of them
 * under way at once. In a world too large for the caches, the prefetcher goes over each block of rows first. It follows
 * the handles that the rows hold, and fetches what a lookup of them would read.
 *
 * That is wasted on a body that seldom looks up, or whose targets are close at hand. Only timing can tell, so each
 * period starts with a trial without prefetching and one with it, and the faster way takes the rest. Results are the
 * same. */
#ifndef WEFT_SCHEDULE_PREFETCHER_H
#define WEFT_SCHEDULE_PREFETCHER_H

#include "../commands/accessor.h"

enum { PREFETCH_FROM_ENTITIES = 1 << 17, MAX_PREFETCHED_HANDLES = 4 };

/* Where a row holds a handle: at `offset` in one of a table component's columns. */
typedef struct handle_field {
    const column_info *column;
    size_t offset;
} handle_field;

/* Each job has its own. */
typedef struct prefetcher {
    size_t handle_count; /* zero if the body has nothing to prefetch */
    handle_field handles[MAX_PREFETCHED_HANDLES];
    const accessor *accessors;
    size_t accessor_count;
    size_t rows;          /* so far in this period */
    uint64_t trial_ns[2]; /* without prefetching, and with it */
    uint64_t trial_rows[2];
} prefetcher;

INTERNAL void prefetcher_init(prefetcher *p, const query_state *each, const accessor *accessors, size_t count);
/* These two go around the run of `count` rows, and the first returns what the second needs. Only the `readable` rows
 * from `first` may be read, since another thread or system may be writing the rest. */
INTERNAL uint64_t prefetcher_before(const prefetcher *p, const table *t, size_t first, size_t count, size_t readable);
INTERNAL void prefetcher_after(prefetcher *p, size_t count, uint64_t started);

#endif
