/* Settling the components that a program could have assigned to: see types/stored.h. The loop of an `each` system does
 * this itself, row by row. Every other route to a writable pointer notes the entity, to be settled afterwards. */
#ifndef WEFT_STORAGE_SETTLE_H
#define WEFT_STORAGE_SETTLE_H

#include "store.h"

/* Any thread may add to a log. It overflows if it has no memory, or would take longer to go through than the world. */
INTERNAL void settle_log_add(const store *st, settle_log *log, const weft_entity *entities, size_t count);

static inline void settle_log_clear(settle_log *log) {
    log->entities.count = 0;
    log->overflowed = false;
}

/* These do nothing for a component without growable fields. `writer` names the body, or is NULL for the host. */
INTERNAL void settle_entity(store *st, const component_store *c, weft_entity entity, const char *writer);
/* All of its values, and their shadows, which a collection must meet too. Returns the number of rows. */
INTERNAL size_t settle_component(store *st, const component_store *c, const char *writer);
/* Settles the logged entities, or after an overflow all of them. */
INTERNAL void settle_logged(store *st, const component_store *c, const settle_log *log, const char *writer);

#endif
