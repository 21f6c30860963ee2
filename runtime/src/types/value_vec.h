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

INTERNAL bool value_vec_grow(memory *mem, value_vec *vec, size_t more);
/* Appends copies of all of `items`, which must lie elsewhere, or of none. NULL stands for zeros. */
INTERNAL bool value_vec_push(memory *mem, value_vec *vec, const void *items, size_t count);
/* The same for items that a program gave, which may be stale. */
INTERNAL weft_status value_vec_send(memory *mem, value_vec *vec, const void *items, size_t count);
/* Moves all of `from` to the end of `to`, or nothing. */
INTERNAL bool value_vec_move(memory *mem, value_vec *to, value_vec *from);
/* Drops the first `count` values. */
INTERNAL void value_vec_shift(memory *mem, value_vec *vec, size_t count);
INTERNAL void value_vec_free(memory *mem, value_vec *vec);

static inline bool value_vec_is_empty(const value_vec *vec) {
    return vec->room.cursor == vec->items;
}

static inline size_t value_vec_count(const value_vec *vec) {
    return value_vec_is_empty(vec) ? 0 : (size_t)(vec->room.cursor - vec->items) / vec->type->size;
}

static inline bool value_vec_reserve(memory *mem, value_vec *vec, size_t more) {
    size_t room = vec->items ? (size_t)(vec->room.limit - vec->room.cursor) : 0;
    return more <= room / vec->type->size || value_vec_grow(mem, vec, more);
}

static inline void value_vec_clear(memory *mem, value_vec *vec) {
    value_vec_shift(mem, vec, value_vec_count(vec));
}

/* Gives back the memory of an empty value_vec. */
static inline void value_vec_trim(memory *mem, value_vec *vec) {
    if (value_vec_is_empty(vec)) {
        value_vec_free(mem, vec);
    }
}

#endif
