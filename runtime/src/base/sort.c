/* A bottom-up merge sort whose merges work in place, by rotation. */
#include "sort.h"

#include <string.h>

typedef struct sort_array {
    char *items;
    size_t item_size;
    int (*compare)(const void *a, const void *b, void *user);
    void *user;
} sort_array;

static bool sort_is_before(const sort_array *array, size_t a, size_t b) {
    return array->compare(array->items + a * array->item_size, array->items + b * array->item_size, array->user) < 0;
}

static void sort_swap_bytes(char *a, char *b, size_t size) {
    char spare[256];
    for (size_t done = 0; done < size; done += sizeof spare) {
        size_t part = min_size(size - done, sizeof spare);
        memcpy(spare, a + done, part);
        memcpy(a + done, b + done, part);
        memcpy(b + done, spare, part);
    }
}

/* Moves [middle, end) in front of [start, middle). Each swap puts the shorter side in its final place. */
static void sort_rotate(const sort_array *array, size_t start, size_t middle, size_t end) {
    size_t size = array->item_size;
    while (start < middle && middle < end) {
        size_t shorter = min_size(middle - start, end - middle);
        sort_swap_bytes(array->items + start * size, array->items + middle * size, shorter * size);
        start += shorter;
        if (start == middle) {
            middle += shorter;
        }
    }
}

/* Merges the sorted runs [start, middle) and [middle, end). One rotation brings the items that belong in the lower half
 * of the result before all the others. Each half is then two sorted runs again, so calls nest only log2 deep. */
static void sort_merge(const sort_array *array, size_t start, size_t middle, size_t end) {
    if (start == middle || middle == end || !sort_is_before(array, middle, middle - 1)) {
        return;
    }
    /* Finds how many of the left run belong in the lower half of the result; the right run supplies the rest. */
    size_t half = (end - start) / 2;
    size_t low = half - min_size(half, end - middle);
    size_t high = min_size(half, middle - start);
    while (low < high) {
        size_t tried = low + (high - low) / 2;
        if (sort_is_before(array, middle + (half - tried) - 1, start + tried)) {
            high = tried;
        } else {
            low = tried + 1;
        }
    }
    size_t right_cut = middle + (half - low);
    sort_rotate(array, start + low, middle, right_cut);
    sort_merge(array, start, start + low, start + half);
    sort_merge(array, start + half, right_cut, end);
}

void sort_stably(void *items, size_t count, size_t item_size, int (*compare)(const void *a, const void *b, void *user),
                 void *user) {
    sort_array array = {items, item_size, compare, user};
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start + run < count; start += 2 * run) {
            sort_merge(&array, start, start + run, min_size(start + 2 * run, count));
        }
    }
}
