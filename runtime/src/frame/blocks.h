/* Running systems over the rows of one table.
 *
 * Rows always run in the same blocks, counted from the start of their table, because a compiler may round the vector
 * part of a loop and its tail differently. */
#ifndef WEFT_FRAME_BLOCKS_H
#define WEFT_FRAME_BLOCKS_H

#include "actor.h"

/* Tiles of a table too long for the caches are short, so that fetching the next overlaps with the work on this one. */
enum { BLOCK_ROWS = 512, LONG_TABLE = 32768, SHORT_BLOCK_ROWS = 128 };

/* What the plan says of the systems, and so the same however they come to be run. */
typedef struct block_plan {
    bool tiled;
    bool row_local; /* the rows that they write are compared for changes block by block */
} block_plan;

static inline size_t block_rows(const table *t, block_plan plan) {
    return plan.tiled && t->count >= LONG_TABLE ? SHORT_BLOCK_ROWS : BLOCK_ROWS;
}

/* A world no larger than a block is one tile and one share. */
static inline bool spans_blocks(const realm *r) {
    return r->store.entities.alive > BLOCK_ROWS;
}

static inline bool wants_scout(const actor *a) {
    return a->follows && a->realm->store.entities.alive >= SCOUT_FROM_ENTITIES;
}

/* Whether there is nothing to do for a block but to call the body's loop. */
static inline bool runs_bare(const actor *a) {
    return !a->watches && !wants_scout(a);
}

/* A system at one table, with all that its blocks need looked up once. */
typedef struct tile_call {
    void (*run_rows)(const void *ctx, const weft_binding *bindings, size_t first, size_t count, uint64_t picked);
    const void *ctx;
    const weft_binding *bindings;
    const actor *actor;
    lane *lane;
    verdict rows;
    bool plain; /* every row passes, and it runs bare */
} tile_call;

static inline tile_call call_at(const actor *a, size_t share, const weft_binding *bindings) {
    lane *l = a->lanes.items[share];
    verdict rows = search_judge(a->each, bound_table(bindings));
    return (tile_call){a->body->run_rows, l->ctx, bindings, a, l, rows, rows == ROWS_ALL && runs_bare(a)};
}

/* Runs the blocks from row `first` that start before row `stop`, each for all the calls in turn. */
INTERNAL void blocks_run(const tile_call *calls, size_t call_count, size_t first, size_t stop, block_plan plan);

#endif
