/* A staged copy overwrites many arrays of values, all or none. The caller offers the same arrays in the same order
 * twice: first to get the memory for their growable strings and lists, and then, when nothing can fail, to copy.
 *
 * A living world must own those strings and lists, so they are copied to a staging list in the first pass. A snapshot
 * never changes its own, so they are views into one block, which the first pass only measures and the next snapshot
 * reuses. */
#ifndef WEFT_SNAPSHOT_STAGED_COPY_H
#define WEFT_SNAPSHOT_STAGED_COPY_H

#include "../types/stored.h"

typedef struct byte_block {
    char *bytes;
    size_t size;
    size_t align;
} byte_block;

/* Copies of the values at `source`, which own what they hold until they are moved into place. */
typedef struct staged_values {
    const weft_type *type;
    const void *source;
    void *values;
    size_t count;
} staged_values;

typedef struct staged_copy {
    memory *mem;
    memory *arena;      /* holds the staged values */
    byte_block *packed; /* NULL if the destination is to own its values */
    bool of_events;     /* events are being offered; all other values are stored ones */
    bool deferred;      /* the destination may change between the passes, so even equal values are staged */
    bool failed;
    bool committing;
    byte_block room; /* what the block must hold, and the block that will replace it if it is too small */
    size_t used;     /* of the block, in this pass */
    ARRAY(staged_values) staged;
    size_t moved; /* of those, into place */
} staged_copy;

/* Replaces the `old_count` values at `to`, where there is room, with the `count` at `from`. */
INTERNAL void staged_copy_values(staged_copy *copy, const weft_type *type, void *to, size_t old_count, const void *from,
                                 size_t count);
/* Ends the first pass. False if memory ran out in it. */
INTERNAL bool staged_copy_reserve(staged_copy *copy);
/* Starts the second, after which the copy holds nothing. */
INTERNAL void staged_copy_commit(staged_copy *copy);
/* Gives up after the first. */
INTERNAL void staged_copy_abort(staged_copy *copy);

static inline void byte_block_free(memory *mem, byte_block *a) {
    memory_free(mem, a->bytes, a->size, a->align);
    *a = (byte_block){0};
}

#endif
