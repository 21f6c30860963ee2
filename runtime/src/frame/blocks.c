#include "blocks.h"

/* Runs rows that all pass. Those up to `stop` pass too and are this thread's, so a scout may look at them. */
static void run_stretch(const tile_call *c, size_t first, size_t end, size_t stop) {
    lane *l = c->lane;
    bool scouted = wants_scout(c->actor);
    scouted_rows rows = {l->ports.items, l->ports.count, bound_table(c->bindings), first, end - first, stop - first};
    uint64_t started = scouted ? scout_before(&l->scout, &rows) : 0;
    c->run_rows(c->ctx, c->bindings, first, end - first, 0);
    if (scouted) {
        scout_after(&l->scout, end - first, started);
    }
}

/* Words in which every row passes run as one loop with their like neighbours; the others row by row. */
WEFT_NOINLINE static void run_sifted(const tile_call *c, size_t first, size_t end) {
    const table *t = bound_table(c->bindings);
    size_t start = first;
    for (size_t row = first; row < end; row += 64) {
        uint64_t passing = search_sift(c->actor->each, t, row / 64);
        if (passing == rows_in_word(t, row / 64)) {
            continue;
        }
        if (start < row) {
            run_stretch(c, start, row, row);
        }
        if (passing != 0) {
            c->run_rows(c->ctx, c->bindings, row, min_size(end - row, 64), passing);
        }
        start = row + 64;
    }
    if (start < end) {
        run_stretch(c, start, end, end);
    }
}

static void run_block(const tile_call *c, size_t first, size_t end, size_t stop, bool row_local) {
    if (c->rows == ROWS_NONE) {
        return;
    }
    if (c->rows == ROWS_ALL) {
        run_stretch(c, first, end, stop);
    } else {
        run_sifted(c, first, end);
    }
    if (c->actor->watches && row_local) {
        changes_compare_written(c->actor->each, bound_table(c->bindings), first, end - first);
    }
}

/* A smaller world stays in the caches, where fetching ahead only costs. */
enum { FETCH_FROM_ENTITIES = 1 << 18 };

/* Large values and wide split ones are seldom read whole. */
static bool likely_read_whole(const storage *s) {
    return s->type && s->type->size <= CACHE_LINE && s->width <= 4;
}

/* A bit for each of the table's first 64 columns that is worth fetching. */
static uint64_t columns_to_fetch(const table *t, const tile_call *calls, size_t call_count) {
    uint64_t columns = 0;
    if (call_count == 1 || t->count < LONG_TABLE || calls->actor->realm->store.entities.alive < FETCH_FROM_ENTITIES) {
        return 0;
    }
    for (const tile_call *c = calls; c != calls + call_count; c++) {
        const weft_query_state *search = c->actor->each;
        bool most_rows = c->rows == ROWS_ALL || (c->rows == ROWS_SOME && !search->needs);
        for (size_t i = 0; most_rows && i < search->storages.count; i++) {
            const storage *s = search->storages.items[i];
            size_t first = s->is_sparse ? 0 : t->place[storage_id(s)];
            if (search->query->terms[i].role < WEFT_ROLE_WITH && first != 0 && first < 64 && likely_read_whole(s)) {
                columns |= (((uint64_t)1 << s->width) - 1) << first;
            }
        }
    }
    return columns;
}

static inline void fetch_rows(const table *t, uint64_t columns, size_t first, size_t count) {
    for (; columns != 0; columns &= columns - 1) {
        size_t column = weft_lowest_bit(columns);
        const char *cells = table_cell(t, column, first);
        for (size_t offset = 0, size = count * t->shapes[column].size; offset < size; offset += CACHE_LINE) {
            WEFT_PREFETCH(cells + offset);
        }
    }
}

/* The first system to touch a block would wait for memory, and the rest would leave it idle. So each call is preceded
 * by fetching a slice of the next block. A system on its own is better left to the processor. */
void blocks_run(const tile_call *calls, size_t call_count, size_t first, size_t stop, block_plan plan) {
    const table *t = bound_table(calls[0].bindings);
    size_t count = t->count;
    size_t block = block_rows(t, plan);
    uint64_t fetched = columns_to_fetch(t, calls, call_count);
    size_t slice = fetched != 0 ? round_up((block + call_count - 1) / call_count, 16) : 0;
    for (; first < stop; first += block) {
        size_t last = min_size(count, first + block);
        size_t ahead = last;
        size_t horizon = fetched != 0 ? min_size(count, last + block) : 0;
        for (const tile_call *c = calls; c != calls + call_count; c++, ahead += slice) {
            if (ahead < horizon) {
                fetch_rows(t, fetched, ahead, min_size(slice, horizon - ahead));
            }
            if (WEFT_LIKELY(c->plain)) {
                c->run_rows(c->ctx, c->bindings, first, last - first, 0);
            } else {
                run_block(c, first, last, max_size(last, stop), plan.row_local);
            }
        }
    }
}
