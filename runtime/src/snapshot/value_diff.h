/* Finding where two values differ, and putting each difference into words. It sees values as the hash does. */
#ifndef WEFT_SNAPSHOT_VALUE_DIFF_H
#define WEFT_SNAPSHOT_VALUE_DIFF_H

#include "../types/value.h"
#include "weft/state.h"

typedef struct value_diff {
    weft_difference_visitor visit;
    void *user;
    size_t count;
    bool stopped;
    weft_difference at; /* the place being compared */
    char place[160];    /* the same in words, up to the field */
} value_diff;

/* Says what is compared next, and words it: "resource Score". An entity is put in front of that. */
INTERNAL void value_diff_enter(value_diff *d, weft_difference_kind kind, weft_entity entity, const char *subject,
                               const char *format, ...) WEFT_PRINTF(5, 6);

/* These report only if the two sides differ. value_diff_flags and value_diff_counts return whether they did. */
INTERNAL bool value_diff_flags(value_diff *d, bool left, bool right, const char *on, const char *off);
INTERNAL bool value_diff_counts(value_diff *d, uint64_t left, uint64_t right, const char *noun);
INTERNAL void value_diff_values(value_diff *d, const weft_type *type, const void *left, const void *right);
INTERNAL void value_diff_field(value_diff *d, const weft_field *field, const void *left, const void *right);
INTERNAL void value_diff_items(value_diff *d, const weft_type *type, span left, span right);

#endif
