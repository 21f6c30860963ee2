/* A table holds every entity with one set of table components: a column of handles, then the columns of each component.
 * Row r of every column belongs to the entity in row r of the first, whose slot points back at r.
 *
 * Beside the columns lie bitsets, with one bit per row, for all that may change without moving a row: sparse
 * components, flags and pending changes. A bitset that a table lacks reads as zeros, and so do the bits past the last
 * row. A table and its `columns` array never move, so queries point into them and need no refreshing when it grows. */
#ifndef WEFT_STORAGE_TABLE_H
#define WEFT_STORAGE_TABLE_H

#include "layout.h"

typedef struct bitset_info {
    uint32_t id;
    uint32_t population; /* of set bits, if `counted` */
    bool of_component;   /* it says who has a sparse component, and is no flag or change of one */
    bool counted;        /* bitsets of changes are not, since threads write them side by side */
} bitset_info;

/* Where tables get their columns. While the host may hold pointers into them, outgrown blocks are kept. */
typedef struct column_memory {
    memory *mem;
    atomic_bool borrowed;
    struct column_block *outgrown;
} column_memory;

typedef struct table {
    const uint32_t *ids; /* of its components, rising */
    uint32_t id_count;
    uint32_t id;
    uint64_t id_mask;           /* bit id % 64 of each component */
    uint32_t pool_room;         /* rows that only pools may use */
    uint32_t id_limit;          /* the length of the next two arrays */
    uint16_t *position;         /* by id: a component's first column, or 1 + a bitset's index; 0 if it has neither */
    struct table **edges;       /* by id: the table with that component added or removed; NULL until known */
    struct column_block *block; /* NULL if it has no room, or its columns are in a packed world */
    column_info *column_infos;
    bitset_info *bitsets; /* by rising id */
    uint64_t *bits;
    size_t bits_size;
    uint32_t bitset_count;
    uint32_t bitset_capacity;
    uint32_t column_count;
    uint32_t capacity;
    uint64_t bitset_hint; /* the id_hint of each bitset */
    uint64_t flag_hint;   /* and of those that are not a sparse component's own */
    uint64_t last_move;   /* the store's `row_moves`, when rows last left it, came from another or changed places */
    uint32_t tally;       /* working space */
    bool looked_up;
    bool owns; /* some column holds growable values */

    /* What a query reads comes last, in one cache line with the first columns. */
    _Alignas(CACHE_LINE) uint32_t rank; /* its place in the order of queries */
    uint32_t count;
    uint64_t bitset_mask; /* bit id % 64 of each bitset */
    void *columns[];
} table;

/* Makes `call` with `name` set to `size`, as a constant for the common sizes of a cell, so that its copies compile to
 * plain moves. */
#define WITH_CONSTANT_SIZE(name, size, call)                                                                           \
    switch (size) {                                                                                                    \
        CONSTANT_SIZE_CASE(case 4, name, 4, call)                                                                      \
        CONSTANT_SIZE_CASE(case 8, name, 8, call)                                                                      \
        CONSTANT_SIZE_CASE(case 12, name, 12, call)                                                                    \
        CONSTANT_SIZE_CASE(case 16, name, 16, call)                                                                    \
        CONSTANT_SIZE_CASE(default, name, size, call)                                                                  \
    }
#define CONSTANT_SIZE_CASE(label, name, size, call)                                                                    \
    label : {                                                                                                          \
        const size_t name = (size);                                                                                    \
        call;                                                                                                          \
        break;                                                                                                         \
    }

/* Copies `count` values that lie `stride` bytes apart into neighbouring cells. */
WEFT_INLINE void cells_fill(void *cells, const void *values, size_t stride, size_t count, size_t size) {
    if (stride == size && count > 1) {
        memcpy(cells, values, count * size);
        return;
    }
    WEFT_UNROLLED for (size_t i = 0; i < count; i++) {
        memcpy((char *)cells + i * size, (const char *)values + i * stride, size);
    }
}

/* Frees the outgrown blocks, once the host's pointers have expired. */
INTERNAL void column_memory_reclaim(column_memory *blocks);

/* `ids` index `components`. A table with an `id_limit` of zero can have no bitsets. */
INTERNAL table *table_create(memory *mem, const component_info *components, const uint32_t *ids, size_t count,
                             size_t id_limit);
/* Frees the values too. NULL is fine. */
INTERNAL void table_destroy(memory *mem, table *t);
INTERNAL bool table_grow(column_memory *blocks, table *t, size_t more);
/* Gives back spare rows and empty bitsets. */
INTERNAL void table_trim(column_memory *blocks, table *t);
/* Drops the rows, which own nothing, and the columns. It readies the bitsets for `capacity` rows, for which the caller
 * is to lend columns. */
INTERNAL bool table_vacate(memory *mem, table *t, size_t capacity);
INTERNAL bool table_add_bitset(memory *mem, table *t, uint32_t id, id_kind kind);
/* Sets or clears `count` bits from row `first` of a counted bitset. They must all have the other value. */
INTERNAL void table_flip_bits(table *t, uint32_t id, size_t first, size_t count, bool on);
/* The first row from `row` on that is set in a bitset, or else a row past the last. */
INTERNAL size_t table_next_bit(const table *t, uint32_t id, size_t row);
/* Frees what the values in some rows own. */
INTERNAL void table_drop_rows(memory *mem, table *t, size_t first, size_t count);
/* Orders tables by their components' ids, and so by their names. */
INTERNAL int table_compare(const table *t, const uint32_t *ids, size_t count);

/* Makes room for `more` rows. Only a pool may count the pools' room. */
static inline bool table_reserve(column_memory *blocks, table *t, size_t more, bool pooled) {
    size_t room = t->capacity - t->count;
    size_t kept = pooled ? 0 : t->pool_room;
    return (room >= kept && room - kept >= more) || table_grow(blocks, t, more);
}

/* Whether a table has the columns of a table component, or the bitset of any other id. */
static inline bool table_has(const table *t, uint32_t id) {
    ASSERT(id < t->id_limit);
    return t->position[id] != 0;
}

/* A hint is a small Bloom filter of ids. Each id sets one bit in the lower half, by its lowest five bits, and one in
 * the upper half, by the next five. So a hint of a few ids admits few others, however many there are. */
static inline uint64_t id_hint(uint32_t id) {
    return (uint64_t)1 << (id % 32) | (uint64_t)1 << (32 + id / 32 % 32);
}

/* The first of a table's bitsets, from `id` on, that a hint admits. Otherwise `id_limit`. */
static inline uint32_t table_next_bitset(const table *t, uint64_t hint, uint32_t id) {
    for (; id < t->id_limit; id++) {
        uint32_t ahead = (hint >> (32 + id / 32 % 32) & 1) != 0 ? (uint32_t)hint >> (id % 32) : 0;
        id = ahead != 0 ? id + weft_lowest_bit(ahead) : id | 31;
        size_t index = ahead != 0 && id < t->id_limit ? (size_t)t->position[id] - 1 : SIZE_MAX;
        if (index < t->bitset_count && t->bitsets[index].id == id) {
            return id;
        }
    }
    return t->id_limit;
}

#define FOR_EACH_BITSET(id, t, hint)                                                                                   \
    for (uint32_t id = table_next_bitset(t, hint, 0); (id) < (t)->id_limit; (id) = table_next_bitset(t, hint, (id) + 1))

static inline weft_entity *table_entities(const table *t) {
    return t->columns[0];
}

static inline char *table_cell(const table *t, size_t column, size_t row) {
    ASSERT(column < t->column_count && row <= t->capacity);
    return (char *)t->columns[column] + row * t->column_infos[column].size;
}

static inline size_t words_for(size_t rows) {
    return (rows + 63) / 64;
}

/* The bits of a bitset's `word` that stand for rows of the table. */
static inline uint64_t rows_in_word(const table *t, size_t word) {
    ASSERT(word * 64 <= t->count);
    size_t rest = t->count - word * 64;
    return rest >= 64 ? UINT64_MAX : ((uint64_t)1 << rest) - 1;
}

static inline bool bit_at(const uint64_t *bits, size_t row) {
    return (bits[row / 64] >> (row % 64) & 1) != 0;
}

static inline uint64_t *table_bits_at(const table *t, size_t index) {
    return t->bits + index * words_for(t->capacity);
}

/* The words of a bitset, or NULL. */
static inline uint64_t *table_bits(const table *t, uint32_t id) {
    return table_has(t, id) ? table_bits_at(t, t->position[id] - 1U) : NULL;
}

static inline bool table_bit(const table *t, uint32_t id, size_t row) {
    return table_has(t, id) && bit_at(table_bits(t, id), row);
}

static inline size_t table_population(const table *t, uint32_t id) {
    return table_has(t, id) ? t->bitsets[t->position[id] - 1].population : 0;
}

/* Writes one bit, and returns what it was. The bitset must be there, unless the bit is being cleared. */
static inline bool table_put_bit(table *t, uint32_t id, size_t row, bool on) {
    if (!table_has(t, id)) {
        ASSERT(!on);
        return false;
    }
    bitset_info *bitset = &t->bitsets[t->position[id] - 1];
    ASSERT(bitset->id == id && row < t->capacity);
    uint64_t *bits = table_bits(t, id);
    bool was = bit_at(bits, row);
    bits[row / 64] ^= (uint64_t)(was != on) << (row % 64);
    if (bitset->counted) {
        bitset->population += (uint32_t)on - (uint32_t)was;
    }
    return was;
}

#endif
