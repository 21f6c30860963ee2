/* A stable sort that needs no memory. Unlike qsort, it gives the same order with every C library. */
#ifndef WEFT_BASE_SORT_H
#define WEFT_BASE_SORT_H

#include "internal.h"

/* `compare` is negative if `a` goes before `b`. It is called O(n log n) times, and items move O(n log^2 n) times. */
INTERNAL void sort_stably(void *items, size_t count, size_t item_size,
                          int (*compare)(const void *a, const void *b, void *user), void *user);

#endif
