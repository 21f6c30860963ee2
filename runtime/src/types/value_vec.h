/* A growable array of values of a reflected type, at that type's alignment. It owns them. */
#ifndef WEFT_TYPES_VALUE_VEC_H
#define WEFT_TYPES_VALUE_VEC_H

#include "value.h"
#include "weft/contract.h"

typedef struct value_vec {
    weft_stream room; /* generated code appends through this */
    char *items;
    const weft_type *type;
} value_vec;

INTERNAL bool value_vec_grow(memory *mem, value_vec *p, size_t more);
/* Appends copies of all of `items`, which must lie elsewhere, or of none. NULL stands for zeros. */
INTERNAL bool value_vec_push(memory *mem, value_vec *p, const void *items, size_t count);
/* Moves all of `from` to the end of `to`, or nothing. */
INTERNAL bool value_vec_move(memory *mem, value_vec *to, value_vec *from);
/* Drops the first `count` values. */
INTERNAL void value_vec_shift(memory *mem, value_vec *p, size_t count);
INTERNAL void value_vec_free(memory *mem, value_vec *p);

static inline bool value_vec_is_empty(const value_vec *p) {
    return p->room.cursor == p->items;
}

static inline size_t value_vec_count(const value_vec *p) {
    return value_vec_is_empty(p) ? 0 : (size_t)(p->room.cursor - p->items) / p->type->size;
}

static inline bool value_vec_reserve(memory *mem, value_vec *p, size_t more) {
    size_t room = p->items ? (size_t)(p->room.limit - p->room.cursor) : 0;
    return more <= room / p->type->size || value_vec_grow(mem, p, more);
}

static inline void value_vec_clear(memory *mem, value_vec *p) {
    value_vec_shift(mem, p, value_vec_count(p));
}

/* Gives back the memory of an empty value_vec. */
static inline void value_vec_trim(memory *mem, value_vec *p) {
    if (value_vec_is_empty(p)) {
        value_vec_free(mem, p);
    }
}

#endif
