/* How one store keeps one component.
 *
 * A table component has columns in each table that has it. A sparse one has a bitset in the tables, and if it has
 * fields a sparse set as well: a dense table of its own, and an array that maps an entity's index to a row of it. */
#ifndef WEFT_STORAGE_COMPONENT_H
#define WEFT_STORAGE_COMPONENT_H

#include "../base/dirty_list.h"
#include "table.h"

/* A count of exposed values that stands for all of them. It is far enough from wrapping to be added to. */
#define EXPOSED_ALL (SIZE_MAX / 2)

/* The entities whose growable fields some code has got writable pointers to: see settle.h. */
typedef struct settle_log {
    ARRAY(weft_entity) entities;
    bool overflowed; /* so it stands for every entity */
    atomic_bool locked;
    dirty_node dirty; /* for the host's logs, while they have entries */
} settle_log;

typedef struct component_store {
    weft_sparse sparse; /* first, for weft_sparse_row */
    const component_info *info;
    table *dense;
    size_t count;                  /* of the entities that have it, if it is sparse */
    ARRAY(void *const *) by_table; /* by table id: its columns there or NULL, if it is a looked-up table component */
    atomic_size_t exposed;         /* how many pointers to values the host has got since they were last compared */
    ARRAY(weft_entity) exposed_entities; /* whose values those are, if they fit its capacity; its count stays zero */
    dirty_node exposed_node;
    uint32_t observed;          /* a bit for each change_kind that some listener wants to hear of */
    uint32_t hooked;            /* those of them for which a listener runs the user's code */
    struct follower *followers; /* the write logs that hear of it */

    settle_log pointed_at; /* by the host */

    /* For a mark. */
    table *prefab_table; /* NULL until it is needed, and after a trim */
    size_t queued;       /* spawns that wait in command queues */

    /* Working space. */
    size_t in_bundle; /* where it was last put in the store's bundle */
    size_t tally;
    char *staged;   /* a new value and its shadow, on their way into a row that has old ones */
    char *gathered; /* a whole value, gathered from the columns */
} component_store;

/* Where values of one component are: its columns in a table or sparse set, and a row. A tag's are nowhere. */
typedef struct row_ref {
    void *const *columns;
    size_t row;
} row_ref;

/* `fixed` is an arena, for what never grows. */
INTERNAL bool component_init(memory *mem, memory *fixed, component_store *c, const store_layout *layout, uint32_t id);
INTERNAL void component_free(memory *mem, component_store *c);
INTERNAL void component_trim(column_memory *blocks, component_store *c);

/* Copies `count` values, `stride` bytes apart, and their shadows into cells that own nothing. NULL stands for zeros.
 * After a failure the cells still own nothing. */
INTERNAL bool component_fill(memory *mem, const component_store *c, row_ref to, const char *values, size_t stride,
                             size_t count);
/* Frees what `count` values and their shadows own. */
INTERNAL void component_drop(memory *mem, const component_store *c, row_ref at, size_t count);

/* Overwriting takes two steps, of which only the first can fail. They cover the first `parts` columns: `width` for the
 * value alone, or `column_count` for its shadow too. The second returns whether the shadow changed. The row may
 * move between them, but no body may run. */
INTERNAL bool component_stage(memory *mem, const component_store *c, row_ref at, const void *value, size_t parts);
INTERNAL bool component_overwrite(memory *mem, const component_store *c, row_ref at, size_t parts);
INTERNAL void component_unstage(memory *mem, const component_store *c, size_t parts);

/* Makes the sparse set's array cover the entity indexes below `extent`. */
INTERNAL bool sparse_reserve_extent(memory *mem, component_store *c, size_t extent);
/* Gives the entities the rows after the sparse set's last, whose values have been filled in. */
INTERNAL void sparse_append(component_store *c, const weft_entity *entities, size_t count);
/* Enters all rows in the sparse set's array, or takes them out, around a copy over its dense table. */
INTERNAL void sparse_index_rows(component_store *c, bool present);
/* Frees an entity's value, and moves the last row into its place. */
INTERNAL void sparse_erase(memory *mem, component_store *c, weft_entity entity);

static inline bool component_owns(const component_store *c) {
    return c->info->type && c->info->type->owns;
}

static inline bool component_in_row(const component_store *c, const table *t, size_t row) {
    return c->info->sparse ? table_bit(t, c->info->id, row) : table_has(t, c->info->id);
}

static inline bool component_enabled_in_row(const component_store *c, const table *t, size_t row) {
    return component_in_row(c, t, row) && !(c->info->component->toggle && table_bit(t, c->info->disabled_id, row));
}

/* The component's columns in a table, or those of its sparse set. NULL if there are none. */
static inline void *const *component_columns(const component_store *c, const table *t) {
    if (c->info->sparse || !c->info->type || !table_has(t, c->info->id)) {
        return c->sparse.columns;
    }
    return t->columns + t->position[c->info->id];
}

/* The value of a row that has the component. */
WEFT_INLINE row_ref component_ref(const component_store *c, const table *t, size_t row) {
    ASSERT(row < t->count && component_in_row(c, t, row));
    return (row_ref){component_columns(c, t), c->dense ? c->sparse.rows[table_entities(t)[row].index] - 1 : row};
}

/* A value's shadow, whose columns follow the value's own. */
static inline row_ref shadow_ref(const component_store *c, row_ref at) {
    ASSERT(c->info->shadowed);
    return (row_ref){at.columns + c->info->width, at.row};
}

/* Lists where the values are of the rows that `bits` picks from one word of a bitset. Returns their number. */
static inline size_t component_rows(const component_store *c, const table *t, size_t word, uint64_t bits,
                                    uint32_t *rows) {
    size_t count = 0;
    for (; bits != 0; bits &= bits - 1) {
        rows[count++] = (uint32_t)component_ref(c, t, word * 64 + weft_lowest_bit(bits)).row;
    }
    return count;
}

static inline char *component_cell(const component_store *c, row_ref at, size_t part) {
    ASSERT(part < c->info->column_count);
    return (char *)at.columns[part] + at.row * c->info->columns[part].size;
}

/* Copies a whole value out of its columns, as bytes. */
static inline void component_gather(const component_store *c, row_ref at, void *out) {
    for (size_t part = 0; part < c->info->width; part++) {
        const column_info *column = &c->info->columns[part];
        copy_bytes((char *)out + column->offset, component_cell(c, at, part), column->size);
    }
}

/* The reverse. The value may be the one that is in the columns. */
static inline void component_scatter(const component_store *c, row_ref at, const void *value) {
    for (size_t part = 0; part < c->info->width; part++) {
        const column_info *column = &c->info->columns[part];
        copy_bytes(component_cell(c, at, part), (const char *)value + column->offset, column->size);
    }
}

/* These two move a whole value out of its columns to be edited, and back in. */
INTERNAL void component_move_out(const memory *mem, const component_store *c, row_ref at, void *out);
INTERNAL void component_move_in(const memory *mem, const component_store *c, row_ref at, const void *value);

#endif
