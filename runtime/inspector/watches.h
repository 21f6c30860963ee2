/* Watched places. Each is compared with its last value whenever anything has had its turn at the world, so a difference
 * is the doing of whatever that was. */
#ifndef WEFT_INSPECTOR_WATCHES_H
#define WEFT_INSPECTOR_WATCHES_H

#include "place.h"

enum { MAX_WATCHES = 16, MAX_SAMPLES = 4096, MAX_CHANGES = 64 };

typedef struct watch_sample {
    uint64_t after; /* 1 + its position, or zero */
    double number;  /* NaN if there was none */
} watch_sample;

typedef struct watch {
    uint64_t id;
    value_place at; /* it owns the path */
    bool pause;
    void *now;                         /* the value as it was just read, with the world's growable parts */
    void *before;                      /* and as it was read before that, of which only the bytes count */
    json_t *value;                     /* NULL while there is none */
    json_t *changes;                   /* by position */
    watch_sample samples[MAX_SAMPLES]; /* by position, round and round */
} watch;

typedef struct watch_list {
    weft_world *world;
    watch *items[MAX_WATCHES];
    size_t count;
    uint64_t last_id;
} watch_list;

/* Who has just had a turn, and the position at which that first shows. */
typedef struct change_cause {
    const char *by;
    const char *name; /* or NULL */
    uint64_t position;
} change_cause;

/* The list has room. NULL if there is no memory. */
INTERNAL watch *watches_add(watch_list *list, value_place at);
INTERNAL void watches_remove(watch_list *list, const watch *w);
INTERNAL void watches_clear(watch_list *list);

/* Notes each difference as a change, or with no cause just takes in the new values. Returns the id of a watch with
 * `pause` that has changed, or zero. */
INTERNAL uint64_t watches_compare(watch_list *list, const change_cause *cause);
/* Notes the values, as last compared, as those of a position. */
INTERNAL void watches_sample(watch_list *list, uint64_t position);
/* Drops the changes and the samples of the positions from `first` to `last`. */
INTERNAL void watches_forget(watch_list *list, uint64_t first, uint64_t last);

#endif
