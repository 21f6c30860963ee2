/* A write log tells an index which entities may have changed since it was last brought up to date. It is not state, so
 * it may name too many. A note never allocates: once the log is full it says only that any entity may have changed, and
 * from then on notes cost next to nothing. So does the log of an index that nobody reads. */
#ifndef WEFT_STORAGE_WRITE_LOG_H
#define WEFT_STORAGE_WRITE_LOG_H

#include "store.h"

typedef struct write_log {
    id_list entities;      /* the indexes of their handles, in any order and perhaps repeated */
    atomic_bool any_value; /* any entity's values may have been written */
    bool any_entity;       /* any entity may also have come or gone */

    /* The host may go on writing through a pointer after the index has been read. Such notes outlast a reset. */
    size_t lent;               /* how many of `entities`, from the front, */
    size_t lent_at;            /* and in which period of pointers */
    atomic_size_t all_lent_at; /* the last period in which the host could write any entity's value */
} write_log;

/* Makes a log hear when entities gain, lose, enable or disable a component. With `values` it also hears of spawns,
 * destroys and writes, and the component must be `watched`. `fixed` is an arena. */
INTERNAL bool write_log_follow(store *st, memory *fixed, write_log *log, component_store *c, bool values);
/* Empties a log whose index is up to date, and gives it room for `room` entities. False if there is no memory. */
INTERNAL bool write_log_reset(store *st, write_log *log, size_t room);

/* Notes that the values of a component may have been written: one entity's, or any. */
INTERNAL void writes_note(const component_store *c, weft_entity entity);
INTERNAL void writes_note_all(const component_store *c);
/* The same for as long as the host's pointers last. The null entity stands for any, and only then may
 * threads call it side by side. */
INTERNAL void writes_lend(store *st, const component_store *c, weft_entity entity);
/* Notes that the whole store has been overwritten. */
INTERNAL void writes_note_store(const store *st);
/* Whether some log of the component's values could list `count` more entities. */
INTERNAL bool writes_have_room(const component_store *c, size_t count);

static inline bool write_log_is_empty(write_log *log) {
    return log->entities.count == 0 && !log->any_entity && !atomic_load_explicit(&log->any_value, memory_order_relaxed);
}

#endif
