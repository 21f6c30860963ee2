/* Working memory for one call, from the world's allocator. */
#ifndef WEFT_SCENE_SCRATCH_H
#define WEFT_SCENE_SCRATCH_H

#include "internal.h"

/* Growable bytes, aligned for any ordinary type and followed by a zero. Once memory is refused it stays `failed`. */
typedef struct buffer {
    weft_allocator allocator;
    char *bytes;
    size_t length;
    size_t capacity;
    bool failed;
} buffer;

/* Adds `count` zero bytes and returns them, or NULL. */
INTERNAL void *buffer_extend(buffer *b, size_t count);
INTERNAL void buffer_add(buffer *b, const void *bytes, size_t count);
INTERNAL void buffer_add_text(buffer *b, const char *text);
INTERNAL void buffer_free(buffer *b);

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
