/* All memory comes through here. A refusal is remembered, so that an update can report one from any thread. */
#ifndef WEFT_BASE_MEMORY_H
#define WEFT_BASE_MEMORY_H

#include "internal.h"

typedef struct weft_memory {
    weft_allocator allocator;
    atomic_bool refused;
    struct weft_block_table *blocks; /* for growable strings and lists, if any values live in this memory */
} memory;

/* An allocator with no functions means the C library's. */
INTERNAL void memory_init(memory *mem, weft_allocator allocator);

/* NULL, and `refused`, when there is no memory. A size of zero gives a pointer that is not NULL and holds nothing. */
INTERNAL void *memory_alloc(memory *mem, size_t size, size_t align);
/* Takes the size and alignment that the block was taken with. NULL is fine. */
INTERNAL void memory_free(memory *mem, void *block, size_t size, size_t align);
INTERNAL void *memory_alloc_zeroed(memory *mem, size_t count, size_t size, size_t align);
/* Says that a new block will be read at random. Large pages then halve the cost of a lookup among a million entities.
 * They are not for every block, since touching one first can cost a virtual machine more than it ever saves. */
INTERNAL void memory_expect_random_access(const memory *mem, void *block, size_t size);
/* Says that part of a block is about to be written, so that its pages can be mapped at once and not fault by fault. */
INTERNAL void memory_expect_writes(const memory *mem, void *start, size_t size);
/* Records a request that passes a limit. Returns false, for the caller to return. */
INTERNAL bool memory_refuse(memory *mem);

#define NEW(mem, type, count) ((type *)memory_alloc_zeroed(mem, count, sizeof(type), _Alignof(type)))
#define FREE(mem, type, items, count) memory_free(mem, (void *)(items), (count) * sizeof(type), _Alignof(type))

/* A growable array of any type of ordinary alignment. */
#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count;                                                                                                  \
        size_t capacity;                                                                                               \
    }

/* `items` is the address of the array's pointer. */
INTERNAL bool array_grow(memory *mem, void *items, size_t *capacity, size_t used, size_t more, size_t item_size);
INTERNAL void array_release(memory *mem, void *items, size_t *capacity, size_t item_size);

#define ARRAY_RESERVE(mem, array, more)                                                                                \
    ((array)->capacity - (array)->count >= (more) ||                                                                   \
     array_grow(mem, (void *)&(array)->items, &(array)->capacity, (array)->count, more, sizeof *(array)->items))
#define ARRAY_PUSH(mem, array, item) (ARRAY_RESERVE(mem, array, 1) && ((array)->items[(array)->count++] = (item), true))
#define ARRAY_FREE(mem, array)                                                                                         \
    (array_release(mem, (void *)&(array)->items, &(array)->capacity, sizeof *(array)->items), (array)->count = 0)

#endif
