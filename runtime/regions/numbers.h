/* The numbers in components and resources, by reflection: places, and the fields that reductions fold into.
 *
 * What one region has contributed to a number travels as a *share*: one word, whatever the type. For a sum it is the
 * increase, as an integer or as the bits of a double. For `min` and `max` it is a key, and the greater key wins. So
 * shares combine by an integer sum or maximum, apart from sums of floats, which must be folded one by one. */
#ifndef WEFT_REGIONS_NUMBERS_H
#define WEFT_REGIONS_NUMBERS_H

#include "internal.h"

/* Converts `count` integers or floats, which lie `stride` bytes apart. */
INTERNAL void numbers_read(double *out, const weft_type *type, const char *first, size_t stride, size_t count);

/* What a pass does with each number of a merged field, and with the word that stands for it. */
typedef enum merge_action {
    MERGE_COUNT,   /* nothing */
    MERGE_READ,    /* the word gets its bits */
    MERGE_WRITE,   /* it gets the word's bits */
    MERGE_BEGIN,   /* the word keeps its bits, and it becomes the identity unless it is observed */
    MERGE_COLLECT, /* the word becomes the share of what it has gained, and it gets its old bits back */
    MERGE_FOLD     /* the share in the word is folded into it */
} merge_action;

typedef struct merge_pass {
    const weft_merge *merge;
    merge_action action;
    uint64_t *words;
    size_t limit;     /* of the words; further numbers are only counted */
    size_t count;     /* of the numbers that the pass has met */
    bool contributed; /* some share that it has collected is not empty */
} merge_pass;

/* Makes a pass over a component's or resource's value. It has the form that weft_component_edit takes. */
INTERNAL void merge_visit(void *value, void *pass);
/* Whether a merge sums floats. */
INTERNAL bool merge_is_ordered(const weft_merge *merge);

#endif
