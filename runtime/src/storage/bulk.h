/* Making one change to many entities, a column at a time, with the result of making it to each in turn.
 *
 * Only plain changes qualify: those that nobody hears of and that are nothing but moving bytes and bits. Each function
 * takes records from the front for as long as they qualify and the room is there, and returns how many it took. It
 * never allocates, so the ordinary edit of the record that it stopped at is what makes room for those behind it. */
#ifndef WEFT_STORE_BULK_H
#define WEFT_STORE_BULK_H

#include "store.h"

/* `count` records, `stride` bytes apart: each a weft_entity, followed by its value if `valued`. */
typedef struct records {
    const char *first;
    size_t stride;
    size_t count;
    bool valued;
} records;

/* The entities are settled promises. */
INTERNAL size_t bulk_spawn(store *st, const blueprint *b, records births);
INTERNAL size_t bulk_destroy(store *st, records deaths);
/* Adds a component to entities that lack it, or removes it from those that have it. */
INTERNAL size_t bulk_flip(store *st, storage *s, bool adding, records changes);

#endif
