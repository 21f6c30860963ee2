/* Change detection. A component that `changed` tracks has a shadow copy of each value. Whatever could have written a
 * value has it compared with its shadow afterwards, and a difference sets the row's bit in the bitset of every query
 * that tracks it. Each query clears its own bitsets once it has run, so there is no tick to wrap around, and a system
 * does not see its own writes. Transient fields are not state, so they are not compared. */
#ifndef WEFT_STORAGE_CHANGES_H
#define WEFT_STORAGE_CHANGES_H

#include "store.h"

/* Subscribes to the store, to mark what edits add and overwrite. */
INTERNAL void changes_listen(store *st);

/* Compares rows with their shadows. Threads may do so side by side for rows in different words of a bitset. */
INTERNAL void changes_compare(store *st, const component_store *c, table *t, size_t first, size_t count);
INTERNAL void changes_compare_entity(store *st, const component_store *c, weft_entity entity);
INTERNAL void changes_compare_all(store *st, const component_store *c);

/* Notes that the host holds pointers to some entities' values of a component, or for NULL to any of them. Those values
 * are compared when systems next run. It needs no memory, and threads may call it side by side. */
INTERNAL void changes_expose(store *st, component_store *c, const weft_entity *entities, size_t count);
INTERNAL void changes_compare_exposed(store *st);
/* Which of 64 rows that comparison will find changed. It changes nothing. */
INTERNAL uint64_t changes_uncompared_word(const component_store *c, const table *t, size_t word);
/* 64 rows of any bitset, as they will be once the exposed components have been compared. It changes nothing. */
INTERNAL uint64_t changes_settled_word(const store *st, const table *t, uint32_t id, size_t word);

/* A bit that is out of its bitset for a while. */
typedef struct change_mark {
    weft_entity entity;
    uint32_t id;
} change_mark;

typedef ARRAY(change_mark) change_marks;

/* Clears a bitset of changes in every table. If `stash` is given, the marks are added to it. */
INTERNAL void changes_clear(store *st, uint32_t id, change_marks *stash);
/* Empties a stash into the bitsets again, for the entities that still have the component. */
INTERNAL void changes_unstash(store *st, change_marks *stash);

#endif
