/* Change detection. Whatever could have written a watched value has it compared with its shadow afterwards, and a
 * difference sets the row's bit on the plane of every query that watches. Each reader clears its own planes once it has
 * run, so there is no counter to wrap, and its own writes go with them. */
#ifndef WEFT_STORE_CHANGES_H
#define WEFT_STORE_CHANGES_H

#include "store.h"

/* For a value that was just added: fills its shadow and marks it for every watcher. */
INTERNAL void changes_mark_added(store *st, const storage *s, table *t, size_t row);
/* The same for a value that an edit has just added or overwritten. It needs no memory: the edit staged the shadow. */
INTERNAL void changes_mark_edited(store *st, storage *s, table *t, size_t row);
/* Compares rows with their shadows. Threads may do so side by side for rows in different words. */
INTERNAL void changes_compare(store *st, const storage *s, table *t, size_t first, size_t count);
INTERNAL void changes_compare_entity(store *st, const storage *s, weft_entity entity);
INTERNAL void changes_compare_all(store *st, const storage *s);
/* Compares what a search writes, in some rows of one table or in all that it accepts. */
INTERNAL void changes_compare_written(const weft_query_state *search, table *t, size_t first, size_t count);
INTERNAL void changes_compare_search(const weft_query_state *search);

/* Notes that the host holds a pointer to values of `s`, and later compares all of those. */
INTERNAL void changes_expose(store *st, storage *s);
INTERNAL void changes_compare_exposed(store *st);

/* Clears the planes on which a search learns of changes. */
INTERNAL void changes_forget(const weft_query_state *search);

/* Marks that are off their planes for a while. */
typedef struct lifted_mark {
    weft_entity entity;
    uint32_t plane;
} lifted_mark;

typedef ARRAY(lifted_mark) lifted_marks;

/* Like changes_forget, but adds the marks to a list. */
INTERNAL void changes_lift(const weft_query_state *search, lifted_marks *marks);
/* Empties the list onto the planes, for the entities that still have the component. */
INTERNAL void changes_put_back(store *st, lifted_marks *marks);

#endif
