/* A lookup takes two trips to memory, for the slot and then the value, and a loop of bodies has only a few of them
 * under way at once. In a world too large for the caches a scout goes over each block first: it follows the handles
 * that the rows hold, and fetches what a lookup of them would read.
 *
 * That is wasted on a body that seldom looks up, or whose targets are close at hand. Only time can tell, so every lap
 * of rows starts with a stretch without the scout and one with it, and the faster way takes the rest. Results are the
 * same. */
#ifndef WEFT_FRAME_SCOUT_H
#define WEFT_FRAME_SCOUT_H

#include "port.h"

enum { SCOUT_FROM_ENTITIES = 32768, SCOUT_MOST_LEADS = 4 };

/* Where a row holds a handle: at `offset` in one of a table component's columns. */
typedef struct lead {
    uint32_t id;
    uint32_t part;
    size_t offset;
} lead;

typedef struct scout_lap {
    size_t rows;
    uint64_t trial_ns[2]; /* without the scout, and with it */
    uint64_t trial_rows[2];
} scout_lap;

/* Each lane has its own. */
typedef struct scout {
    size_t lead_count;
    lead leads[SCOUT_MOST_LEADS];
    scout_lap lap;
} scout;

typedef struct scouted_rows {
    port *const *ports;
    size_t port_count;
    const table *table;
    size_t first;
    size_t count;
    size_t reach; /* rows from `first` that may be read: another thread or system may be writing the rest */
} scouted_rows;

/* Finds the leads in the rows of a search, once the store is open. */
INTERNAL void scout_open(scout *sc, const weft_query_state *each);
/* Around the run of some rows. The first returns what the second needs. */
INTERNAL uint64_t scout_before(const scout *sc, const scouted_rows *rows);
INTERNAL void scout_after(scout *sc, size_t rows, uint64_t started);

static inline bool port_looks_up_values(weft_access_kind kind, const void *target) {
    return (kind == WEFT_ACCESS_LOOKUP || kind == WEFT_ACCESS_STORE) && ((const storage *)target)->type;
}

#endif
