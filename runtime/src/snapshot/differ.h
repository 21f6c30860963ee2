/* Finding where two values differ, and putting each difference into words. It sees values as the hash does. */
#ifndef WEFT_SNAPSHOT_DIFFER_H
#define WEFT_SNAPSHOT_DIFFER_H

#include "canon.h"
#include "weft/state.h"

typedef struct differ {
    weft_difference_visitor visit;
    void *user;
    size_t count;
    bool stopped;
    weft_difference at; /* the place being compared */
    char place[160];    /* the same in words, up to the field */
} differ;

/* Says what is compared next, and words it: "resource Score". An entity is put in front of that. */
INTERNAL void differ_enter(differ *d, weft_difference_kind kind, weft_entity entity, const char *subject,
                           const char *format, ...) WEFT_PRINTF(5, 6);

/* Reports a difference at the present place. */
INTERNAL void differ_report(differ *d, const char *left, const char *right);
/* These report only if the two sides differ. differ_flags and differ_counts return whether they did. */
INTERNAL bool differ_flags(differ *d, bool left, bool right, const char *on, const char *off);
INTERNAL bool differ_counts(differ *d, uint64_t left, uint64_t right, const char *noun);
INTERNAL void differ_values(differ *d, const weft_type *type, const void *left, const void *right);
INTERNAL void differ_field(differ *d, const weft_field *field, const void *left, const void *right);
INTERNAL void differ_items(differ *d, const weft_type *type, span left, span right);

#endif
