/* The types and values in a save, as the schema was when it was written. The scan functions check bytes. All others
 * take bytes that have been checked, and serve the loader and migration hooks. */
#ifndef WEFT_SAVE_SAVED_H
#define WEFT_SAVE_SAVED_H

#include "scanner.h"

/* A struct's field, an enum's value, or an item of an array that an enum indexes. */
typedef struct saved_member {
    const char *name;
    const struct weft_saved_type *type;
    uint64_t value; /* sign-extended */
    weft_on_death on_death;
} saved_member;

typedef struct weft_saved_type {
    saved_kind kind;
    uint32_t size;  /* of every value, if they all have one size; otherwise 0 */
    uint32_t count; /* of an array's items, or of `members` */
    uint32_t depth;
    bool has_bools;
    const struct weft_saved_type *element; /* for an enum or flags, its integer type */
    saved_member *members;                 /* an enum's by rising value; NULL for an array whose items have no names */
} saved_type;

/* Reads an entry of the table `types` into `type`, which starts zeroed. */
INTERNAL void scan_type(scanner *s, const saved_type *types, saved_type *type);
/* Checks `count` values and moves past them. */
INTERNAL void scan_values(scanner *s, const saved_type *type, size_t count);

/* The end of `count` values. */
INTERNAL const unsigned char *saved_skip(const saved_type *type, const unsigned char *bytes, size_t count);
/* A bool, integer, enum or flags, sign-extended. */
INTERNAL uint64_t saved_integer(const saved_type *type, const unsigned char *bytes);
INTERNAL double saved_float(const saved_type *type, const unsigned char *bytes);
/* The index of an enum's member with that value, or the enum's `count`. */
INTERNAL uint32_t saved_enum_index(const saved_type *type, uint64_t value);

static inline bool saved_is_signed(const saved_type *type) {
    return (type->element ? type->element : type)->kind == SAVED_SIGNED;
}

#endif
