/* Runs of rows, on which edits work a column at a time, with the result of working on each row in turn. */
#ifndef WEFT_STORAGE_ROWS_H
#define WEFT_STORAGE_ROWS_H

#include "store.h"

/* As many rows as stay in the first-level cache from one column's pass to the next. */
enum { MAX_RUN_ROWS = 256 };

/* The entities that an edit is offered: `count` handles, `stride` bytes apart. The edit takes as many from the front as
 * it can treat alike, at least one, and sets `count` to that number. */
typedef struct entity_run {
    const void *entities;
    size_t stride;
    size_t count;
} entity_run;

static inline entity_run run_of_one(const weft_entity *entity) {
    return (entity_run){entity, sizeof *entity, 1};
}

static inline weft_entity run_entity(entity_run run, size_t i) {
    return *(const weft_entity *)(const void *)((const char *)run.entities + i * run.stride);
}

/* Distinct living entities of one table. */
typedef struct row_run {
    table *table;
    size_t count;
    uint32_t rows[MAX_RUN_ROWS];
    weft_entity entities[MAX_RUN_ROWS];
} row_run;

/* A hint that admits each bitset in which some row of the run is set. */
static inline uint64_t rows_hint(const store *st, const row_run *run) {
    return run->count == 1 ? store_hint(st, run->table, run->entities[0]) : run->table->bitset_hint;
}

/* Takes entities from the front of `offered` while they make such a run. False if the first is not alive. */
INTERNAL bool rows_select(store *st, entity_run offered, row_run *run);
/* Shortens a run to the rows at its front whose bit in a bitset equals the first row's, and returns that bit. */
INTERNAL bool rows_keep_alike(row_run *run, uint32_t id);
/* Sets or clears the rows' bits in a counted bitset. They must all have the other value. */
INTERNAL void rows_flip_bits(const row_run *run, uint32_t id, bool on);
/* Makes room for the rows in another table, with the bitsets that they need there. */
INTERNAL bool rows_reserve(store *st, const row_run *run, table *to);
/* Moves the rows to the end of another table, with their bits and the columns that both tables have, and makes the run
 * follow them. With NULL the rows go nowhere, and their slots are freed. The last row fills each gap. */
INTERNAL void rows_move(store *st, row_run *run, table *to);

#endif
