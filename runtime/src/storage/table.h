/* A table holds rows of entities: a column of handles, then the columns of each of its components.
 * Beside the columns lie planes, one bit per row, for all that may change without moving a row: sparse components,
 * flags and pending changes. A plane that a table lacks reads as zeros, and so do the bits past the last row.
 *
 * A table and its `columns` array never move, so queries point into them and need no refreshing when it grows. */
#ifndef WEFT_STORE_TABLE_H
#define WEFT_STORE_TABLE_H

#include "../types/value.h"

/* One column: a whole component, or one field of it. */
typedef struct shape {
    const weft_type *type;
    uint32_t size;
    uint32_t align;
    uint32_t offset; /* in the component */
    uint32_t id;     /* of the component */
    uint32_t part;   /* its place among the component's columns */
} shape;

/* The columns of one component. */
typedef struct layout {
    uint32_t id;
    uint32_t column_count;
    shape *shapes;
    bool looked_up; /* bodies reach it by handle */
} layout;

typedef struct plane {
    uint32_t id;
    uint32_t population; /* set bits, if `counted` */
    bool counted;        /* planes that threads write side by side are not */
} plane;

/* Where tables get their blocks. While the host may hold pointers into them, outgrown blocks are kept. */
typedef struct depot {
    memory *mem;
    atomic_bool lent;
    struct table_block *outgrown;
} depot;

typedef struct table {
    const uint32_t *ids; /* of its components, rising */
    uint32_t id_count;
    uint32_t id;
    uint32_t held; /* room kept for pools */
    uint32_t place_count;
    uint16_t *place;      /* by id: a component's first column, or 1 + a plane's index; 0 if it has neither */
    struct table **edges; /* by id: the table with that component added or removed; NULL until known */
    struct table_block *block;
    shape *shapes;
    plane *planes; /* by rising id */
    uint64_t *bits;
    size_t bits_size;
    uint32_t plane_count;
    uint32_t plane_capacity;
    uint32_t column_count;
    uint32_t capacity;
    bool looked_up;
    bool owns; /* some column holds growable values */

    /* What a walk reads comes last, beside the columns. */
    uint32_t rank; /* its place in the order of queries */
    uint32_t count;
    uint64_t plane_mask; /* bit id % 64 of each plane */
    void *columns[];
} table;

INTERNAL void depot_clear(depot *blocks);

INTERNAL table *table_create(depot *blocks, const layout *const *layouts, size_t count, size_t place_count);
/* Frees the values too. */
INTERNAL void table_destroy(depot *blocks, table *t);
INTERNAL bool table_grow(depot *blocks, table *t, size_t more);
/* Gives back spare rows and empty planes. */
INTERNAL void table_trim(depot *blocks, table *t);
INTERNAL bool table_add_plane(memory *mem, table *t, uint32_t id, bool counted);
/* Frees what the values in some rows own. */
INTERNAL void table_drop_rows(memory *mem, table *t, size_t first, size_t count);
/* Orders tables by their components' ids, and so by their names. */
INTERNAL int table_compare(const table *t, const uint32_t *ids, size_t count);

/* Makes room for `more` rows, beyond what is held. */
static inline bool table_reserve(depot *blocks, table *t, size_t more) {
    size_t room = t->capacity - t->count;
    return (room >= t->held && room - t->held >= more) || table_grow(blocks, t, more);
}

static inline weft_entity *table_entities(const table *t) {
    return t->columns[0];
}

static inline char *table_cell(const table *t, size_t column, size_t row) {
    return (char *)t->columns[column] + row * t->shapes[column].size;
}

static inline size_t words_for(size_t rows) {
    return (rows + 63) / 64;
}

static inline uint64_t *table_plane_at(const table *t, size_t index) {
    return t->bits + index * words_for(t->capacity);
}

/* A plane's bits, or NULL. */
static inline uint64_t *table_plane(const table *t, uint32_t id) {
    return t->place[id] != 0 ? table_plane_at(t, t->place[id] - 1U) : NULL;
}

static inline bool bit_at(const uint64_t *bits, size_t row) {
    return (bits[row / 64] >> (row % 64) & 1) != 0;
}

static inline bool table_bit(const table *t, uint32_t id, size_t row) {
    const uint64_t *bits = table_plane(t, id);
    return bits && bit_at(bits, row);
}

static inline size_t table_population(const table *t, uint32_t id) {
    return t->place[id] != 0 ? t->planes[t->place[id] - 1].population : 0;
}

/* Writes a bit of the plane at `index`, and returns what it was. */
static inline bool table_put_at(table *t, size_t index, size_t row, bool on) {
    uint64_t *word = table_plane_at(t, index) + row / 64;
    bool was = (*word >> (row % 64) & 1) != 0;
    *word ^= (uint64_t)(was != on) << (row % 64);
    if (t->planes[index].counted) {
        t->planes[index].population += (uint32_t)on - (uint32_t)was;
    }
    return was;
}

/* The same by id. The plane must be there, unless the bit is being cleared. */
static inline bool table_put(table *t, uint32_t id, size_t row, bool on) {
    return t->place[id] != 0 && table_put_at(t, t->place[id] - 1U, row, on);
}

/* Adds a reserved row, whose values the caller then writes. */
static inline uint32_t table_append(table *t, weft_entity entity) {
    table_entities(t)[t->count] = entity;
    return t->count++;
}

/* Removes a row whose values were moved or dropped, by moving the last row there. */
static inline void table_remove(table *t, size_t row) {
    size_t last = --t->count;
    size_t words = words_for(t->capacity);
    for (size_t p = 0, count = t->plane_count; p < count; p++) {
        uint64_t *bits = t->bits + p * words;
        uint64_t leaving = bit_at(bits, row);
        uint64_t filling = bit_at(bits, last);
        bits[row / 64] ^= (leaving ^ filling) << (row % 64);
        bits[last / 64] &= ~((uint64_t)1 << (last % 64));
        t->planes[p].population -= t->planes[p].counted ? (uint32_t)leaving : 0;
    }
    const shape *shapes = t->shapes;
    for (size_t c = 0, count = row != last ? t->column_count : 0; c < count; c++) {
        char *column = t->columns[c];
        size_t size = shapes[c].size;
        copy_bytes(column + row * size, column + last * size, size);
    }
}

/* Appends a row of `from` to `to`, with the columns that they share and its set bits, whose planes `to` must have. */
static inline uint32_t table_carry(const table *from, size_t row, table *to) {
    uint32_t arrival = table_append(to, table_entities(from)[row]);
    const shape *shapes = from->shapes;
    const uint16_t *place = to->place;
    for (size_t c = 1, count = from->column_count; c < count; c++) {
        size_t first = place[shapes[c].id];
        size_t size = shapes[c].size;
        if (first != 0) {
            copy_bytes((char *)to->columns[first + shapes[c].part] + arrival * size,
                       (char *)from->columns[c] + row * size, size);
        }
    }
    for (size_t p = 0; p < from->plane_count; p++) {
        if (bit_at(table_plane_at(from, p), row)) {
            table_put(to, from->planes[p].id, arrival, true);
        }
    }
    return arrival;
}

#endif
