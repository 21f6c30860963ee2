#include "memory.h"
#include "weft/private/bytes.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#else
/* Older Android and Apple systems have this but not aligned_alloc. In strict C11, <stdlib.h> may not declare it. */
int posix_memalign(void **, size_t, size_t);
#endif
#ifdef __linux__
#include <sys/mman.h>
#endif

static void *allocate_by_default(void *user, size_t size, size_t align) {
    (void)user;
#ifdef _WIN32
    return _aligned_malloc(size, align);
#else
    if (align <= _Alignof(max_align_t)) {
        return malloc(size);
    }
    void *block = NULL;
    return posix_memalign(&block, align, size) == 0 ? block : NULL;
#endif
}

static void release_by_default(void *user, void *block, size_t size, size_t align) {
    (void)user;
    (void)size;
    (void)align;
#ifdef _WIN32
    _aligned_free(block);
#else
    free(block);
#endif
}

weft_allocator weft_allocator_or_default(weft_allocator allocator) {
    return allocator.allocate ? allocator : (weft_allocator){allocate_by_default, release_by_default, NULL};
}

void memory_init(memory *mem, weft_allocator allocator) {
    mem->allocator = weft_allocator_or_default(allocator);
    atomic_init(&mem->refused, false);
}

/* Advises the kernel of the whole `granule`s in a range. Memory from a host's own allocator is left alone. */
#if defined(MADV_HUGEPAGE) && defined(MADV_POPULATE_WRITE)
static void memory_advise(const memory *mem, char *start, size_t size, size_t granule, int advice) {
    size_t lead = (granule - (uintptr_t)start % granule) % granule;
    if (mem->allocator.allocate == allocate_by_default && size >= lead + granule) {
        (void)madvise(start + lead, (size - lead) / granule * granule, advice);
    }
}
#else
#define memory_advise(mem, start, size, granule, advice) ((void)(mem), (void)(start), (void)(size))
#endif

void memory_expect_random_access(const memory *mem, void *block, size_t size) {
    memory_advise(mem, block, size, 2 << 20, MADV_HUGEPAGE);
}

/* At most 128 MiB, since a reserve may be for far more than will ever come. Huge pages would map faster, but a virtual
 * machine hands free ones back to its host, and then takes twice as long as with small ones. */
void memory_expect_writes(const memory *mem, void *start, size_t size) {
    memory_advise(mem, start, min_size(size, 128 << 20), 64 << 10, MADV_POPULATE_WRITE);
}

bool memory_refuse(memory *mem) {
    atomic_store_explicit(&mem->refused, true, memory_order_relaxed);
    return false;
}

void *memory_alloc(memory *mem, size_t size, size_t align) {
    if (size == 0) {
        return mem;
    }
    ASSERT(align != 0 && (align & (align - 1)) == 0);
    void *block = size <= SIZE_MAX / 2 ? mem->allocator.allocate(mem->allocator.user, size, align) : NULL;
    if (!block) {
        memory_refuse(mem);
    }
    return block;
}

void memory_free(memory *mem, void *block, size_t size, size_t align) {
    if (block && size != 0) {
        mem->allocator.release(mem->allocator.user, block, size, align);
    }
}

void *memory_alloc_zeroed(memory *mem, size_t count, size_t size, size_t align) {
    size_t total = size != 0 && count > SIZE_MAX / size ? SIZE_MAX : count * size;
    void *block = memory_alloc(mem, total, align);
    return block ? memset(block, 0, total) : NULL;
}

/* An array's pointer is read and written with memcpy, since its real type is not `void *`. Doubling the capacity keeps
 * the cost of a push constant on average. */
bool array_grow(memory *mem, void *items, size_t *capacity, size_t used, size_t more, size_t item_size) {
    ASSERT(used <= *capacity && item_size != 0);
    if (more > SIZE_MAX / 4 / item_size - used) {
        return memory_refuse(mem);
    }
    size_t wanted = max_size(used + more, max_size(*capacity * 2, 4));
    void *grown = memory_alloc(mem, wanted * item_size, _Alignof(max_align_t));
    if (!grown) {
        return false;
    }
    void *old = NULL;
    memcpy((void *)&old, items, sizeof old);
    if (used != 0) {
        memcpy(grown, old, used * item_size);
    }
    memory_free(mem, old, *capacity * item_size, _Alignof(max_align_t));
    memcpy(items, (void *)&grown, sizeof grown);
    *capacity = wanted;
    return true;
}

void array_release(memory *mem, void *items, size_t *capacity, size_t item_size) {
    void *old = NULL;
    memcpy((void *)&old, items, sizeof old);
    memory_free(mem, old, *capacity * item_size, _Alignof(max_align_t));
    memcpy(items, (void *)&(void *){NULL}, sizeof old);
    *capacity = 0;
}
