#include "scratch.h"

enum { ORDINARY_ALIGN = 16, SMALLEST_BLOCK = 1024 };

typedef struct scratch_arena_block {
    struct scratch_arena_block *older;
    size_t size; /* this header included */
} scratch_arena_block;

void *arena_alloc(scratch_arena *a, size_t count, size_t size, size_t align) {
    ASSERT(align != 0 && (align & (align - 1)) == 0);
    if (size != 0 && count > SIZE_MAX / 4 / size) {
        return NULL;
    }
    size_t needed = count * size + align;
    if (!a->newest || a->newest->size - a->used < needed) {
        size_t whole = sizeof(scratch_arena_block) + needed + (a->newest ? a->newest->size : SMALLEST_BLOCK);
        scratch_arena_block *block = a->allocator.allocate(a->allocator.user, whole, ORDINARY_ALIGN);
        if (!block) {
            return NULL;
        }
        *block = (scratch_arena_block){a->newest, whole};
        a->newest = block;
        a->used = sizeof *block;
    }
    char *next = (char *)a->newest + a->used;
    size_t padding = (size_t)(0 - (uintptr_t)next) & (align - 1);
    a->used += padding + count * size;
    ASSERT(a->used <= a->newest->size);
    return memset(next + padding, 0, count * size);
}

static void release_blocks(const scratch_arena *a, scratch_arena_block *block) {
    while (block) {
        scratch_arena_block *older = block->older;
        a->allocator.release(a->allocator.user, block, block->size, ORDINARY_ALIGN);
        block = older;
    }
}

void arena_reset(scratch_arena *a) {
    if (a->newest) {
        release_blocks(a, a->newest->older);
        a->newest->older = NULL;
        a->used = sizeof(scratch_arena_block);
    }
}

void arena_release(scratch_arena *a) {
    release_blocks(a, a->newest);
    a->newest = NULL;
}
