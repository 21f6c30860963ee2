#include "blocks.h"

/* Words in which every row passes run as one loop with their like neighbours; the others row by row. */
WEFT_NOINLINE static void run_sifted(const actor *a, const void *ctx, const weft_binding *bindings, size_t first,
                                     size_t end) {
    const table *t = bound_table(bindings);
    size_t start = first;
    for (size_t row = first; row < end; row += 64) {
        uint64_t passing = search_sift(a->each, t, row / 64);
        if (passing == rows_in_word(t, row / 64)) {
            continue;
        }
        if (start < row) {
            a->body->run_rows(ctx, bindings, start, row - start, 0);
        }
        if (passing != 0) {
            a->body->run_rows(ctx, bindings, row, min_size(end - row, 64), passing);
        }
        start = row + 64;
    }
    if (start < end) {
        a->body->run_rows(ctx, bindings, start, end - start, 0);
    }
}

/* The rows up to `stop` are this thread's too. */
static void run_block(const tile_call *c, size_t first, size_t end, size_t stop, bool row_local) {
    const actor *a = c->actor;
    table *t = bound_table(c->bindings);
    if (c->rows == ROWS_NONE) {
        return;
    }
    bool scouted = wants_scout(a);
    scouted_block block = {c->lane->ports.items, c->lane->ports.count, t, first, end - first, stop - first};
    uint64_t started = scouted ? scout_before(&c->lane->scout, &block) : 0;
    if (c->rows == ROWS_ALL) {
        c->run_rows(c->ctx, c->bindings, first, end - first, 0);
    } else {
        run_sifted(a, c->ctx, c->bindings, first, end);
    }
    if (scouted) {
        scout_after(&c->lane->scout, end - first, started);
    }
    if (a->watches && row_local) {
        changes_compare_written(a->each, t, first, end - first);
    }
}

/* The first system to touch a block would wait for memory, and the rest would leave it idle. So in the long tables of a
 * world that outgrows the caches, each fetches a slice of the next block. A system on its own is through a block too
 * soon for that, so it fetches the one after. */
enum { FETCH_FROM_ENTITIES = 1 << 18 };

/* Large values and split ones are seldom read whole, least of all by a single system. */
static bool likely_read_whole(const storage *s, bool alone) {
    return s->type && s->type->size <= (alone ? 16U : 64U) && s->width <= (alone ? 1U : 4U);
}

/* A bit for each of the table's first 64 columns that is worth fetching. */
static uint64_t columns_to_fetch(const table *t, const tile_call *calls, size_t call_count) {
    uint64_t columns = 0;
    if (t->count < LONG_TABLE || calls->actor->realm->store.entities.alive < FETCH_FROM_ENTITIES) {
        return 0;
    }
    for (const tile_call *c = calls; c != calls + call_count; c++) {
        const weft_search *search = c->actor->each;
        for (size_t i = 0; c->rows == ROWS_ALL && i < search->storages.count; i++) {
            const storage *s = search->storages.items[i];
            size_t first = s->is_sparse ? 0 : t->place[storage_id(s)];
            if (search->query->terms[i].role < WEFT_ROLE_WITH && first != 0 && first < 64 &&
                likely_read_whole(s, call_count == 1)) {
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

void blocks_run(const tile_call *calls, size_t call_count, size_t first, size_t stop, bool row_local) {
    const table *t = bound_table(calls[0].bindings);
    size_t count = t->count;
    size_t block = block_rows(t);
    uint64_t fetched = columns_to_fetch(t, calls, call_count);
    size_t slice = fetched != 0 ? round_up((block + call_count - 1) / call_count, 16) : 0;
    for (; first < stop; first += block) {
        size_t last = min_size(count, first + block);
        size_t ahead = call_count == 1 ? last + block : last;
        size_t horizon = fetched != 0 ? min_size(count, ahead + block) : 0;
        for (const tile_call *c = calls; c != calls + call_count; c++, ahead += slice) {
            if (ahead < horizon) {
                fetch_rows(t, fetched, ahead, min_size(slice, horizon - ahead));
            }
            if (WEFT_LIKELY(c->plain)) {
                c->run_rows(c->ctx, c->bindings, first, last - first, 0);
            } else {
                run_block(c, first, last, max_size(last, stop), row_local);
            }
        }
    }
}
