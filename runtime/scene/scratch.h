/* Working memory for one call, from the world's allocator. */
#ifndef WEFT_SCENE_SCRATCH_H
#define WEFT_SCENE_SCRATCH_H

#include "internal.h"

/* Blocks that are all freed together. */
typedef struct scratch_arena {
    weft_allocator allocator;
    struct scratch_arena_block *newest;
    size_t used; /* of the newest block */
} scratch_arena;

/* `count` zeroed values, or NULL. */
INTERNAL void *arena_alloc(scratch_arena *a, size_t count, size_t size, size_t align);
/* Keeps the newest block, for use again. */
INTERNAL void arena_reset(scratch_arena *a);
INTERNAL void arena_release(scratch_arena *a);

#define ARENA_NEW(a, type, count) ((type *)arena_alloc(a, count, sizeof(type), _Alignof(type)))

#endif
