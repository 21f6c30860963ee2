#include "arena.h"

typedef struct arena_block {
    struct arena_block *older;
    size_t size;
    size_t align;
} arena_block;

enum { ARENA_BLOCK_SIZE = 4096 };

static void *arena_allocate(void *user, size_t size, size_t align) {
    arena *a = user;
    size_t start = round_up(a->used, align);
    if (!a->newest || align > a->newest->align || start + size > a->newest->size) {
        start = round_up(sizeof(arena_block), align);
        arena_block header = {a->newest, max_size(start + size, ARENA_BLOCK_SIZE), max_size(align, CACHE_LINE)};
        arena_block *block = memory_alloc(a->parent, header.size, header.align);
        if (!block) {
            return NULL;
        }
        *block = header;
        a->newest = block;
    }
    a->used = start + size;
    return (char *)a->newest + start;
}

static void arena_keep(void *user, void *block, size_t size, size_t align) {
    (void)user, (void)block, (void)size, (void)align;
}

void arena_init(arena *a, memory *parent) {
    *a = (arena){.parent = parent};
    memory_init(&a->memory, (weft_allocator){arena_allocate, arena_keep, a});
}

void arena_free(arena *a) {
    while (a->newest) {
        arena_block *block = a->newest;
        a->newest = block->older;
        memory_free(a->parent, block, block->size, block->align);
    }
}
