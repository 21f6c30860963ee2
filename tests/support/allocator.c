/* Each block has a record just before it and a guard byte just after it. */
#define _POSIX_C_SOURCE 200809L

#include "allocator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRESH_BYTE = 0xA5, FREED_BYTE = 0xDD, GUARD_BYTE = 0x5C };

/* AddressSanitizer sees an overrun sooner, and reads too, if nothing follows the block. */
#ifdef __SANITIZE_ADDRESS__
enum { GUARD_SIZE = 0 };
#else
enum { GUARD_SIZE = 1 };
#endif

typedef struct record {
    const test_heap *heap;
    void *start;
    size_t size;
    size_t align;
} record;

/* Aborts, since a Check assertion may not fail on a worker thread. */
static void require(bool holds, const char *fault) {
    if (!holds) {
        fprintf(stderr, "test allocator: %s\n", fault);
        abort();
    }
}

static void *allocate(void *user, size_t size, size_t align) {
    test_heap *heap = user;
    require(size != 0, "asked for zero bytes");
    require(align != 0 && (align & (align - 1)) == 0, "asked for an alignment that is no power of two");
    size_t call = ++heap->calls;
    bool refuse = (call >= heap->first_refused && call <= heap->last_refused) || size > SIZE_MAX / 4;

    /* The block lies at an odd multiple of `align`, so that code which counts on more is caught. */
    size_t coarse = 2 * align > sizeof(record) ? 2 * align : sizeof(record);
    void *start = NULL;
    if (refuse || posix_memalign(&start, coarse, coarse + align + size + GUARD_SIZE) != 0) {
        heap->refusals++;
        return NULL;
    }
    unsigned char *block = (unsigned char *)start + coarse + align;
    memcpy(block - sizeof(record), &(record){heap, start, size, align}, sizeof(record));
    memset(block, FRESH_BYTE, size);
    memset(block + size, GUARD_BYTE, GUARD_SIZE);
    heap->blocks++;
    heap->bytes += size;
    return block;
}

static void release(void *user, void *block, size_t size, size_t align) {
    test_heap *heap = user;
    require(block != NULL, "asked to release NULL");
    unsigned char *bytes = block;
    record kept;
    memcpy(&kept, bytes - sizeof(record), sizeof(record));
    require(kept.heap == heap, "asked to release a block that it does not hold");
    require(kept.size == size, "a block was released with another size than it was allocated with");
    require(kept.align == align, "a block was released with another alignment than it was allocated with");
    require(GUARD_SIZE == 0 || bytes[size] == GUARD_BYTE, "something wrote past the end of a block");
    memset(bytes - sizeof(record), FREED_BYTE, sizeof(record) + size);
    heap->blocks--;
    heap->bytes -= size;
    free(kept.start);
}

weft_allocator test_allocator(test_heap *heap) {
    return (weft_allocator){.allocate = allocate, .release = release, .user = heap};
}

void test_heap_fail_at(test_heap *heap, size_t nth) {
    heap->first_refused = heap->calls + nth;
    heap->last_refused = heap->calls + nth;
}

void test_heap_fail_from(test_heap *heap, size_t nth) {
    heap->first_refused = heap->calls + nth;
    heap->last_refused = SIZE_MAX;
}

void test_heap_recover(test_heap *heap) {
    heap->last_refused = 0;
}
