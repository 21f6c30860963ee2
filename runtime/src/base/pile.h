/* A growable array of values of a reflected type, at that type's alignment. It owns them. */
#ifndef WEFT_BASE_PILE_H
#define WEFT_BASE_PILE_H

#include "value.h"
#include "weft/contract.h"

typedef struct pile {
    weft_stream room; /* generated code appends through this */
    char *items;
    const weft_type *type;
} pile;

INTERNAL bool pile_grow(memory *mem, pile *p, size_t more);
/* Appends copies of all of `items`, which must lie elsewhere, or of none. NULL stands for zeros. */
INTERNAL bool pile_push(memory *mem, pile *p, const void *items, size_t count);
/* Moves all of `from` to the end of `to`, or nothing. */
INTERNAL bool pile_move(memory *mem, pile *to, pile *from);
/* Drops the first `count` values. */
INTERNAL void pile_shift(memory *mem, pile *p, size_t count);
INTERNAL void pile_free(memory *mem, pile *p);

static inline bool pile_is_empty(const pile *p) {
    return p->room.cursor == p->items;
}

static inline size_t pile_count(const pile *p) {
    return pile_is_empty(p) ? 0 : (size_t)(p->room.cursor - p->items) / p->type->size;
}

static inline bool pile_reserve(memory *mem, pile *p, size_t more) {
    size_t room = p->items ? (size_t)(p->room.limit - p->room.cursor) : 0;
    return more <= room / p->type->size || pile_grow(mem, p, more);
}

static inline void pile_clear(memory *mem, pile *p) {
    pile_shift(mem, p, pile_count(p));
}

/* Gives back the memory of an empty pile. */
static inline void pile_trim(memory *mem, pile *p) {
    if (pile_is_empty(p)) {
        pile_free(mem, p);
    }
}

#endif
