/* An allocator that counts, can refuse, and checks its user against the rules of weft_allocator. Any thread may call
 * it.
 *
 *     test_heap heap = {0};
 *     weft_config config = {.allocator = test_allocator(&heap)};
 *     ...
 *     assert_no_leaks(&heap);
 */
#ifndef SUPPORT_ALLOCATOR_H
#define SUPPORT_ALLOCATOR_H

#include "weft/base.h"

#include <check.h>
#include <stdatomic.h>

typedef struct test_heap {
    atomic_size_t calls;    /* of allocate, refused ones included */
    atomic_size_t refusals; /* how many of them were refused */
    atomic_size_t blocks;   /* live now */
    atomic_size_t bytes;    /* live now */
    atomic_size_t first_refused;
    atomic_size_t last_refused;
} test_heap;

/* Blocks come filled with rubbish and aligned no better than was asked. A wrong release aborts. */
weft_allocator test_allocator(test_heap *heap);

/* Refuses the nth call from now, counting from 1, and no other. */
void test_heap_fail_at(test_heap *heap, size_t nth);

/* Refuses the nth call from now and every later one. */
void test_heap_fail_from(test_heap *heap, size_t nth);

/* Stops refusing. */
void test_heap_recover(test_heap *heap);

#define assert_no_leaks(heap)                                                                                          \
    ck_assert_msg((heap)->blocks == 0, "%zu bytes leaked in %zu blocks", (size_t)(heap)->bytes, (size_t)(heap)->blocks)

#endif
