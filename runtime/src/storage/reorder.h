/* Puts the rows of tables in a new order. Every entity keeps its handle, its values and its marks, so no listener hears
 * of it. */
#ifndef WEFT_STORAGE_REORDER_H
#define WEFT_STORAGE_REORDER_H

#include "../threads/thread_pool.h"
#include "store.h"

/* Moves distinct living entities to the front of their tables, in the order given. The other rows follow in the order
 * that they had. The store's version changes only if a row moves. False, with nothing changed, without memory. */
INTERNAL bool store_reorder(store *st, thread_pool *pool, const weft_entity *entities, size_t count);

#endif
