/* The walk over a type, which everything that handles values by reflection uses.
 *
 * FOR_EACH_FIELD goes one level down, for code that shows a type's nesting. A type_walk goes all the way down through
 * nested structs, and stops at each leaf in declared order. A leaf is a scalar, a sequence (an array, string or list),
 * an opaque type, or a struct with no field that the filter keeps. The walk looks at no value, so a caller walks once
 * and handles each leaf for a whole column of values. It starts a further walk for the items of a sequence.
 *
 * This lists the offsets of the entity handles in a type:
 *
 *     type_walk walk;
 *     for (walk_start(&walk, type, WALK_ALL); walk.type; walk_next(&walk)) {
 *         if (walk.type->kind == WEFT_KIND_ENTITY) { ...there is a handle at base + walk.offset... }
 *         if (walk.type->kind == WEFT_KIND_ARRAY) { ...recurse on `element`, at base + walk.offset + i * its size... }
 *     }
 *
 * The handles in a list have no fixed offset: value_items gives that list's items for one value. */
#ifndef WEFT_TYPES_WALK_H
#define WEFT_TYPES_WALK_H

#include "../base/internal.h"
#include "weft/reflect.h"

static inline bool kind_is_scalar(weft_kind kind) {
    return kind < WEFT_KIND_STRUCT;
}

static inline bool kind_is_sequence(weft_kind kind) {
    return kind >= WEFT_KIND_ARRAY && kind <= WEFT_KIND_LIST;
}

static inline bool kind_is_string(weft_kind kind) {
    return kind == WEFT_KIND_STRING || kind == WEFT_KIND_BOUNDED_STRING;
}

static inline bool kind_is_list(weft_kind kind) {
    return kind == WEFT_KIND_LIST || kind == WEFT_KIND_BOUNDED_LIST;
}

/* Which fields a walk keeps. */
typedef enum walk_filter {
    WALK_ALL,
    WALK_STATE, /* those that are hashed, diffed and saved: all but the transient ones */
    WALK_OWNERS /* those that hold a growable string or list */
} walk_filter;

static inline bool walk_keeps(walk_filter filter, const weft_field *field) {
    return filter == WALK_ALL || (filter == WALK_STATE ? !field->transient : field->type->owns);
}

/* The kept field after `field`, or the first if that is NULL. NULL at the end, and for any type but a struct. */
WEFT_INLINE const weft_field *next_field(const weft_type *type, const weft_field *field, walk_filter filter) {
    if (!field && type->field_count == 0) {
        return NULL;
    }
    for (field = field ? field + 1 : type->fields; field != type->fields + type->field_count; field++) {
        if (walk_keeps(filter, field)) {
            return field;
        }
    }
    return NULL;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `field` is being declared */
#define FOR_EACH_FIELD(field, type, filter)                                                                            \
    for (const weft_field *field = next_field(type, NULL, filter); field; (field) = next_field(type, field, filter))
/* NOLINTEND(bugprone-macro-parentheses) */

enum { WALK_MAX_DEPTH = 64 }; /* twice what the generator allows */

typedef struct type_walk {
    const weft_type *type; /* of the leaf; NULL after the last */
    size_t offset;         /* of the leaf in the root */
    const weft_type *root;
    walk_filter filter;
    size_t depth;
    const weft_field *path[WALK_MAX_DEPTH]; /* the fields that lead from the root to the leaf */
} type_walk;

/* Goes into `field`, if there is one, and on down to its first leaf. */
WEFT_INLINE void walk_descend(type_walk *walk, const weft_field *field) {
    for (; field; field = next_field(field->type, NULL, walk->filter)) {
        ASSERT(walk->depth < WALK_MAX_DEPTH);
        walk->path[walk->depth++] = field;
        walk->offset += field->offset;
        walk->type = field->type;
    }
}

/* Every type has a first leaf, which may be the type itself. */
WEFT_INLINE void walk_start(type_walk *walk, const weft_type *type, walk_filter filter) {
    walk->type = walk->root = type;
    walk->offset = walk->depth = 0;
    walk->filter = filter;
    walk_descend(walk, next_field(type, NULL, filter));
}

/* Climbs until a struct has a further field, and descends into that. */
WEFT_INLINE void walk_next(type_walk *walk) {
    const weft_field *next = NULL;
    while (!next && walk->depth != 0) {
        const weft_field *done = walk->path[--walk->depth];
        walk->offset -= done->offset;
        next = next_field(walk->depth != 0 ? walk->path[walk->depth - 1]->type : walk->root, done, walk->filter);
    }
    walk->type = NULL;
    walk_descend(walk, next);
}

/* One leaf, or several plain ones with no padding between them, which can be compared or copied as bytes. */
typedef struct type_segment {
    const weft_type *type; /* NULL for plain bytes */
    size_t offset;
    size_t size;
} type_segment;

/* Whether every bit of a leaf counts, which is so for numbers, handles and arrays of them, but not for a bool. */
static inline bool leaf_is_plain(const weft_type *type) {
    while (type->kind == WEFT_KIND_ARRAY) {
        type = type->element;
    }
    return kind_is_scalar(type->kind) && type->kind != WEFT_KIND_BOOL;
}

/* Returns the present leaf and moves past it. With `merge`, a plain leaf takes the plain ones that touch it along. */
WEFT_INLINE type_segment walk_take_segment(type_walk *walk, bool merge) {
    type_segment segment = {merge && leaf_is_plain(walk->type) ? NULL : walk->type, walk->offset, 0};
    do {
        segment.size += walk->type->size;
        walk_next(walk);
    } while (!segment.type && walk->type && walk->offset == segment.offset + segment.size && leaf_is_plain(walk->type));
    return segment;
}

#endif
