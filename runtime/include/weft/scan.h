/* Reading all of a world's entities in the order of queries, a few dozen at a time, for tools. A scan only reads, so it
 * marks nothing as changed, and it ends with the next change to the world. */
#ifndef WEFT_SCAN_H
#define WEFT_SCAN_H

#include "base.h"
#include "reflect.h"

WEFT_BEGIN_C

/* The most entities that a scan gives at once. */
#define WEFT_SCAN_ROWS 64

/* A place in a scan. It starts zeroed but for its `world`. A set of its rows is a word, with bit i for entities[i]. */
typedef struct weft_scan {
    const weft_world *world;
    const weft_entity *entities;
    uint64_t rows; /* all that it has here */
    size_t table;  /* private */
    size_t word;   /* private */
} weft_scan;

/* Moves on to the next entities, inactive ones included. False after the last. */
bool weft_scan_next(weft_scan *scan);

/* The rows that have a component, enabled or not, or the mark of a prefab or a pool. */
uint64_t weft_scan_having(const weft_scan *scan, const weft_component *component);

/* The rows that a top-level query matches. */
uint64_t weft_scan_matching(const weft_scan *scan, const weft_query *query);

/* The rows whose parent is `parent`, or for null those that have any. Unless `next` is NULL, it sets their entries
 * there to their next siblings. */
uint64_t weft_scan_children(const weft_scan *scan, weft_entity parent, weft_entity next[WEFT_SCAN_ROWS]);

/* The rows that have a name. It sets their entries of `names`, as weft_entity_name would. */
uint64_t weft_scan_names(const weft_scan *scan, const char *names[WEFT_SCAN_ROWS]);

/* The rows that have a component, which is no tag. It points their entries of `fields` at the byte that lies at
 * `offset` in the component's struct. The rest of that field follows there, in any storage and layout. */
uint64_t weft_scan_values(const weft_scan *scan, const weft_component *component, size_t offset,
                          const void *fields[WEFT_SCAN_ROWS]);

/* A top-level query's name, without its module. */
const char *weft_query_name(const weft_query *query);

WEFT_END_C

#endif
