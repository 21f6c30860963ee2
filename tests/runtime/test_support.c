/* The test allocator and the mistake log, which other tests rely on. */
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

TEST_LOOP(blocks_are_aligned_as_asked_and_no_better, 0, 9) {
    test_heap heap = {0};
    weft_allocator allocator = test_allocator(&heap);
    size_t align = (size_t)1 << _i;
    void *block = allocator.allocate(allocator.user, 10, align);
    ck_assert_uint_eq((uintptr_t)block % (2 * align), align);
    ck_assert_uint_eq(heap.bytes, 10);
    allocator.release(allocator.user, block, 10, align);
    assert_no_leaks(&heap);
}

/* Which of the next four calls are refused, as decimal digits. */
static int refused_calls(test_heap *heap) {
    weft_allocator allocator = test_allocator(heap);
    int refused = 0;
    for (int call = 1; call <= 4; call++) {
        void *block = allocator.allocate(allocator.user, 1, 1);
        if (block) {
            allocator.release(allocator.user, block, 1, 1);
        } else {
            refused = 10 * refused + call;
        }
    }
    return refused;
}

TEST(only_the_chosen_calls_are_refused) {
    test_heap heap = {0};
    ck_assert_int_eq(refused_calls(&heap), 0);
    test_heap_fail_at(&heap, 2);
    ck_assert_int_eq(refused_calls(&heap), 2);
    test_heap_fail_from(&heap, 2);
    ck_assert_int_eq(refused_calls(&heap), 234);
    test_heap_recover(&heap);
    ck_assert_int_eq(refused_calls(&heap), 0);
    ck_assert_uint_eq(heap.refusals, 4);
}

TEST(log_keeps_the_first_mistake) {
    mistake_log log = {0};
    record_mistake(&log, "the cause");
    record_mistake(&log, "a consequence");
    assert_mistake(&log, "cause");
    assert_no_mistake(&log);
}
