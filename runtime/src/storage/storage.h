/* How one world keeps one component.
 *
 * A table component has columns in each table that has it. A sparse one has a plane in the tables, and if it has fields
 * a sparse set as well: a table of its own, found by entity index. A component that `changed` watches has each column
 * twice, the second as a shadow with the values that were last compared. */
#ifndef WEFT_STORE_STORAGE_H
#define WEFT_STORE_STORAGE_H

#include "table.h"
#include "weft/contract.h"

/* A plane on which one query learns what was added or changed. */
typedef struct watch {
    uint32_t plane;
    bool added_only;
} watch;

typedef struct storage {
    weft_sparse sparse; /* first, for weft_sparse_row */
    const weft_component *component;
    const weft_type *type;
    layout layout;      /* its id is also that of its plane, if it is sparse */
    uint32_t width;     /* columns, without shadows */
    uint32_t off_plane; /* set where a toggled component is disabled */
    uint32_t notices;   /* a bit for each weft_hook that somebody wants to hear of */
    bool is_sparse;
    bool shadowed;
    bool plain;          /* adding or removing it is nothing but moving bytes and bits */
    atomic_bool exposed; /* the host got a pointer through which it may have written */
    size_t carriers;     /* how many entities have it, if it is sparse */
    table *dense;
    ARRAY(void *const *) by_table;
    ARRAY(watch) watches;
    ARRAY(struct storage *) required;
    bool staged;  /* it is part of the edit being made */
    bool fresh;   /* and the entity did not have it */
    void *stage;  /* the value for that edit */
    void *twin;   /* a second copy, for the shadow, if making one can fail; otherwise NULL */
    void *sample; /* a whole value, gathered for a hook */
} storage;

/* Where one entity's value is. */
typedef struct spot {
    void *const *columns;
    size_t row;
} spot;

/* Lays out the columns, once every watch is known. */
INTERNAL bool storage_open(depot *blocks, storage *s);
INTERNAL void storage_close(depot *blocks, storage *s);
INTERNAL void storage_trim(depot *blocks, storage *s);

/* Room in the sparse set for `more` values, of entities with an index below `extent`. */
INTERNAL bool sparse_reserve(depot *blocks, storage *s, size_t more, size_t extent);
INTERNAL void sparse_insert(storage *s, weft_entity entity);
/* Frees the value too. */
INTERNAL void sparse_erase(memory *mem, storage *s, weft_entity entity);

static inline uint32_t storage_id(const storage *s) {
    return s->layout.id;
}

/* Lookups find a table component through `by_table`, and a sparse one through its set. */
static inline bool storage_keeps_by_table(const storage *s) {
    return s->layout.looked_up && !s->is_sparse;
}

static inline bool storage_in_row(const storage *s, const table *t, size_t row) {
    return s->is_sparse ? table_bit(t, storage_id(s), row) : t->place[storage_id(s)] != 0;
}

static inline bool storage_on_in_row(const storage *s, const table *t, size_t row) {
    return storage_in_row(s, t, row) && !(s->component->toggle && table_bit(t, s->off_plane, row));
}

/* The place of the value of an entity that has the component. A tag's is nowhere. */
static inline spot storage_spot(const storage *s, const table *t, size_t row) {
    if (s->dense) {
        return (spot){s->dense->columns, s->sparse.rows[table_entities(t)[row].index] - 1};
    }
    return (spot){s->width != 0 ? t->columns + t->place[storage_id(s)] - 1 : NULL, row};
}

/* A spot's `columns` start one before the component's own, as a sparse set's do with its column of handles. */
static inline char *spot_cell(const storage *s, spot at, size_t part) {
    return (char *)at.columns[1 + part] + at.row * s->layout.shapes[part].size;
}

static inline void spot_read(const storage *s, spot at, void *out) {
    const shape *shapes = s->layout.shapes;
    for (size_t part = 0, width = s->width; part < width; part++) {
        size_t size = shapes[part].size;
        copy_bytes((char *)out + shapes[part].offset, (char *)at.columns[1 + part] + at.row * size, size);
    }
}

/* Moves a value in, over cells that own nothing. */
static inline void spot_write(const storage *s, spot at, const void *value) {
    const shape *shapes = s->layout.shapes;
    for (size_t part = 0, width = s->width; part < width; part++) {
        size_t size = shapes[part].size;
        copy_bytes((char *)at.columns[1 + part] + at.row * size, (const char *)value + shapes[part].offset, size);
    }
}

/* Frees what the first `parts` cells own: `width` for the value, all the layout's columns for its shadow too. */
static inline void spot_drop(memory *mem, const storage *s, spot at, size_t parts) {
    for (size_t part = 0; part < parts && s->type->owns; part++) {
        values_drop(mem, s->layout.shapes[part].type, spot_cell(s, at, part), 1);
    }
}

#endif
