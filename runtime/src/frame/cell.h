/* A cell is one named value outside the store: a resource, a system's locals, the clock. All state that is neither an
 * entity nor an event lives in cells, so snapshots, hashes and saves need to know nothing else. */
#ifndef WEFT_FRAME_CELL_H
#define WEFT_FRAME_CELL_H

#include "../types/value.h"

typedef enum cell_kind {
    CELL_CLOCK,    /* a world_clock */
    CELL_RESOURCE, /* `owner` is the resource */
    CELL_LOCAL,    /* `owner` is a system, here and in the next four; `part` is a param of it, or NULL */
    CELL_SYSTEM,   /* a system_state */
    CELL_CHANGE,   /* the value that the path `part` had when `on_change` last looked */
    CELL_EDGE,     /* a bool: whether the trigger on the path `part` saw its state when it last looked */
    CELL_MEMBERS,  /* a list of the entities in the tracked query `part` */
    CELL_SET       /* a bool: whether the set `owner` is enabled */
} cell_kind;

typedef struct cell {
    cell_kind kind;
    const weft_label *owner;
    const char *part;
    const weft_type *type;
    bool present; /* an absent cell's value means nothing, and owns nothing */
    void *value;  /* never moves */
} cell;

/* A cell that holds its type's default. */
INTERNAL cell *cell_create(memory *mem, cell description);
INTERNAL void cell_destroy(memory *mem, cell *c);
/* Overwrites the value with a copy, or with the default for NULL, and makes it present. */
INTERNAL bool cell_assign(memory *mem, cell *c, const void *value);
INTERNAL void cell_vacate(memory *mem, cell *c);

/* Makes a cell equal `value`. Here and below, NULL stands for absent. */
static inline bool cell_mirror(memory *mem, cell *c, const void *value) {
    if (!value) {
        cell_vacate(mem, c);
    }
    return !value || cell_assign(mem, c, value);
}

static inline bool cell_differs(const cell *c, const void *value) {
    return c->present != (value != NULL) || (value && !values_equal(c->type, c->value, value, 1));
}

static inline void *cell_value(const cell *c) {
    return c->present ? c->value : NULL;
}

#endif
