/* An arena hands out memory that is all freed at once. It is itself a `memory`, on which freeing does nothing, so what
 * is built in an arena needs no code to take it down, not even after a failure. */
#ifndef WEFT_BASE_ARENA_H
#define WEFT_BASE_ARENA_H

#include "memory.h"

typedef struct arena {
    memory memory;
    memory *parent;
    struct arena_block *newest;
    size_t used; /* bytes of the newest block */
} arena;

/* The arena must not move afterwards. */
INTERNAL void arena_init(arena *a, memory *parent);
INTERNAL void arena_free(arena *a);

#endif
