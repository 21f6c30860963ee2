#include "scratch.h"

typedef struct scratch_block {
    struct scratch_block *next;
    size_t size; /* with this header */
} scratch_block;

enum { FIRST_SCRATCH_BLOCK = 4096, MAX_SCRATCH_ALIGN = 4096 };

static scratch_block *new_scratch_block(memory *mem, size_t size) {
    scratch_block *block = memory_alloc(mem, size, CACHE_LINE);
    if (block) {
        *block = (scratch_block){.size = size};
    }
    return block;
}

/* The memory is zeroed, since what an earlier row left there would depend on the split of rows. */
void *weft_scratch_alloc(weft_scratch scratch, size_t count, size_t size, size_t align) {
    scratch_space *space = (scratch_space *)scratch.space;
    if (align == 0 || (align & (align - 1)) != 0 || align > MAX_SCRATCH_ALIGN) {
        report_mistake(space->report, "%s: the alignment must be a power of two up to %d", __func__, MAX_SCRATCH_ALIGN);
        return NULL;
    }
    if (size != 0 && count > SIZE_MAX / 4 / size) {
        memory_refuse(space->mem);
        return NULL;
    }
    size_t bytes = count * size;
    size_t before = 0; /* the size of the blocks before this one */
    for (scratch_block **link = &space->first;; before += (*link)->size, link = &(*link)->next) {
        if (!*link) {
            size_t needed = round_up(sizeof(scratch_block) + align + bytes, FIRST_SCRATCH_BLOCK);
            *link = new_scratch_block(space->mem, max_size(needed, before + FIRST_SCRATCH_BLOCK));
        }
        if (!*link) {
            return NULL;
        }
        size_t start = max_size(space->shared.used, before + sizeof(scratch_block)) - before;
        start += (0 - ((uintptr_t)*link + start)) % align;
        if (start + bytes <= (*link)->size) {
            space->shared.used = before + start + bytes;
            return memset((char *)*link + start, 0, bytes);
        }
    }
}

void scratch_trim(scratch_space *space) {
    while (space->first) {
        scratch_block *block = space->first;
        space->first = block->next;
        memory_free(space->mem, block, block->size, CACHE_LINE);
    }
    space->shared.used = 0;
}
