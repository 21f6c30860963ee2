#include "row_driver.h"

#include "reductions.h"

/* One system's place among its tables, with all that its blocks need. */
typedef struct row_call {
    const weft_binding *bindings; /* of the table that it is at */
    const weft_binding *end;
    const bound_body *system;
    job_context *job;
    row_match rows;
    bool prefetches;
    bool plain; /* every row passes, and there is nothing to do for a block but to call the generated loop */
} row_call;

/* Runs rows that all pass. Those up to `stop` pass too and are this job's, so the prefetcher may read them. */
static void run_range(const row_call *call, size_t first, size_t end, size_t stop) {
    prefetcher *p = call->prefetches ? &call->job->prefetcher : NULL;
    uint64_t started = p ? prefetcher_before(p, bound_table(call->bindings), first, end - first, stop - first) : 0;
    call->system->body->run_rows(call->job->ctx, call->bindings, first, end - first, 0);
    if (p) {
        prefetcher_after(p, end - first, started);
    }
}

/* Words in which every row passes run as one range with their like neighbours, and the others by their bits. */
static void run_filtered(const row_call *call, size_t first, size_t end) {
    const table *t = bound_table(call->bindings);
    size_t start = first;
    for (size_t row = first; row < end; row += 64) {
        uint64_t passing = query_match_word(call->system->each, t, row / 64);
        if (passing == rows_in_word(t, row / 64)) {
            continue;
        }
        if (start < row) {
            run_range(call, start, row, row);
        }
        if (passing != 0) {
            call->system->body->run_rows(call->job->ctx, call->bindings, row, min_size(end - row, 64), passing);
        }
        start = row + 64;
    }
    if (start < end) {
        run_range(call, start, end, end);
    }
}

/* What a row-local system writes is compared block by block, while it is in the cache and on its own thread. */
WEFT_NOINLINE static void run_block(row_call call, size_t first, size_t end, size_t stop, bool row_local) {
    ASSERT(first % PARTIAL_ROWS == 0 && first < end && call.rows != ROWS_NONE);
    bool ordered = call.system->plan->ordered_partials;
    for (size_t from = first, to = 0; from < end; from = to) {
        to = ordered ? min_size(end, from + PARTIAL_ROWS) : end;
        if (call.rows == ROWS_ALL) {
            run_range(&call, from, to, stop);
        } else {
            run_filtered(&call, from, to);
        }
        if (ordered) {
            reductions_end_partials(call.system, call.job);
        }
    }
    if (row_local && call.system->each->writes_shadowed) {
        query_compare_rows(call.system->each, bound_table(call.bindings), first, end - first);
    }
}

/* A smaller world stays in the caches, where fetching the next tile only costs. */
enum { FETCH_TILES_FROM_ENTITIES = 1 << 18 };

/* A bit for each of the table's first 64 columns that is worth fetching. Large values, and those that are split into
 * many columns, are seldom read whole. A system on its own is better left to the processor. */
static uint64_t columns_to_fetch(const table *t, const row_call *calls, size_t count) {
    if (t->count < LONG_TABLE || calls[0].system->each->store->entities.alive < FETCH_TILES_FROM_ENTITIES) {
        return 0;
    }
    uint64_t columns = 0;
    for (const row_call *call = calls; call != calls + count; call++) {
        const query_state *q = call->system->each;
        for (size_t term = 0; (call->rows == ROWS_ALL || !q->info.requires_bits) && term + 1 < q->stride; term++) {
            const component_info *c = query_term(q, term)->info;
            bool read_whole = c->type && !c->sparse && c->type->size <= CACHE_LINE && c->width <= 4;
            size_t first = t->position[c->id];
            if (read_whole && role_has_values(q->info.query->terms[term].role) && first != 0 && first < 64) {
                columns |= (((uint64_t)1 << c->width) - 1) << first;
            }
        }
    }
    return columns;
}

static inline void fetch_rows(const table *t, uint64_t columns, size_t first, size_t count) {
    for (; columns != 0; columns &= columns - 1) {
        size_t column = weft_lowest_bit(columns);
        const char *cells = table_cell(t, column, first);
        for (size_t offset = 0, size = count * t->column_infos[column].size; offset < size; offset += CACHE_LINE) {
            WEFT_PREFETCH(cells + offset);
        }
    }
}

/* Runs the blocks that start from row `first` and before row `stop`. The first system to touch a block would wait for
 * memory, and the rest would leave it idle. So each call is preceded by fetching a slice of the next block. */
static void run_table(const row_job *job, const row_call *calls, size_t count, size_t first, size_t stop) {
    const table *t = bound_table(calls[0].bindings);
    size_t rows = t->count;
    size_t block = job->group->tiled && rows >= LONG_TABLE ? SHORT_BLOCK_ROWS : BLOCK_ROWS;
    uint64_t fetched = count > 1 ? columns_to_fetch(t, calls, count) : 0;
    size_t slice = fetched != 0 ? round_up((block + count - 1) / count, 16) : 0;
    for (first = round_up(first, block); first < stop; first += block) {
        size_t end = min_size(rows, first + block);
        size_t horizon = fetched != 0 ? min_size(rows, end + block) : 0;
        for (size_t i = 0, ahead = end; i < count; i++, ahead += slice) {
            if (ahead < horizon) {
                fetch_rows(t, fetched, ahead, min_size(slice, horizon - ahead));
            }
            if (WEFT_LIKELY(calls[i].plain)) {
                calls[i].system->body->run_rows(calls[i].job->ctx, calls[i].bindings, first, end - first, 0);
            } else {
                run_block(calls[i], first, end, max_size(end, stop), job->group->row_local);
            }
        }
    }
}

/* The table that comes first among those that the systems are at, or NULL once they have all finished. */
static const table *next_table(const row_call *cursors, size_t count) {
    const table *first = NULL;
    for (size_t i = 0; i < count; i++) {
        if (cursors[i].bindings != cursors[i].end && (!first || bound_table(cursors[i].bindings)->rank < first->rank)) {
            first = bound_table(cursors[i].bindings);
        }
    }
    return first;
}

/* A system at its first table. */
static inline row_call first_call(const bound_body *system, size_t job) {
    const query_state *q = system->each;
    row_call call = {.bindings = q->bindings.items, .system = system, .job = system->jobs.items[job]};
    call.end = q->bindings.count != 0 ? q->bindings.items + q->bindings.count : q->bindings.items;
    call.prefetches = system->prefetches && q->store->entities.alive >= PREFETCH_FROM_ENTITIES;
    call.plain = !call.prefetches && !q->writes_shadowed && !system->plan->ordered_partials;
    return call;
}

static inline bool match_rows(row_call *call) {
    call->rows = query_match(call->system->each, bound_table(call->bindings));
    call->plain = call->plain && call->rows == ROWS_ALL;
    return call->rows != ROWS_NONE;
}

size_t drive_rows(const row_job *job) {
    size_t count = job->system_count;
    ASSERT(count <= MAX_GROUP_SYSTEMS && job->systems[0]->each->store->ranked);
    row_call cursors[MAX_GROUP_SYSTEMS];
    row_call calls[MAX_GROUP_SYSTEMS];
    for (size_t i = 0; i < count; i++) {
        cursors[i] = first_call(job->systems[i], job->index);
    }
    size_t position = 0;
    for (const table *t; position < job->to && (t = next_table(cursors, count)); position += t->count) {
        size_t first = job->from - min_size(job->from, position);
        size_t call_count = 0;
        for (size_t i = 0; i < count; i++) {
            row_call call = cursors[i];
            if (call.bindings == call.end || bound_table(call.bindings) != t) {
                continue;
            }
            cursors[i].bindings += call.system->each->stride;
            if (first < t->count && (!job->only || job->only == call.system) && match_rows(&call)) {
                calls[call_count++] = call;
            }
        }
        if (call_count != 0) {
            run_table(job, calls, call_count, first, min_size(t->count, job->to - position));
        }
    }
    return position;
}

WEFT_NOINLINE static void run_whole_table(const system_group *group, const bound_body *system,
                                          const weft_binding *bindings) {
    row_call call = first_call(system, 0);
    call.bindings = bindings;
    if (match_rows(&call)) {
        run_table(&(row_job){.group = group}, &call, 1, 0, bound_table(bindings)->count);
    }
}

/* So many tables do not stay in the caches, and the processor cannot guess where the next one lies. */
enum { FETCH_FROM_TABLES = 256, TABLES_AHEAD = 16, ROWS_OF_TABLES_AHEAD = 6 };

/* Fetches what one later table says of its columns, and the first rows of a nearer one, for which that has come. */
static inline void fetch_later_tables(const weft_binding *bindings, size_t stride) {
    const weft_binding *farther = bindings + TABLES_AHEAD * stride;
    const weft_binding *nearer = bindings + ROWS_OF_TABLES_AHEAD * stride;
    WEFT_PREFETCH(&bound_table(farther)->count);
    for (size_t slot = 1; slot < stride; slot++) {
        WEFT_PREFETCH((const void *)farther[slot].columns);
        if (nearer[slot].columns) {
            WEFT_PREFETCH(nearer[slot].columns[0]);
        }
    }
}

/* Among many small tables the walk must cost next to nothing, so a table that is one plain block is run right here. */
WEFT_INLINE void walk_tables(const system_group *group, const bound_body *system, bool fetching) {
    const query_state *q = system->each;
    const weft_binding *bindings = q->bindings.items;
    for (size_t left = q->bindings.count, stride = q->stride; left != 0; left -= stride, bindings += stride) {
        if (fetching && left > TABLES_AHEAD * stride) {
            fetch_later_tables(bindings, stride);
        }
        const table *t = bound_table(bindings);
        if (t->count == 0) {
            continue;
        }
        if (WEFT_LIKELY(t->count <= system->plain_rows && (t->bitset_mask & q->info.excluded_mask) == 0)) {
            system->body->run_rows(system->ctx, bindings, 0, t->count, 0);
        } else {
            run_whole_table(group, system, bindings);
        }
    }
}

WEFT_NOINLINE static void walk_many_tables(const system_group *group, const bound_body *system) {
    walk_tables(group, system, true);
}

void drive_small_system(const system_group *group, const bound_body *system) {
    walk_tables(group, system, false);
}

void drive_system(const system_group *group, const bound_body *system) {
    if (WEFT_LIKELY(system->each->bindings.count < FETCH_FROM_TABLES * system->each->stride)) {
        walk_tables(group, system, false);
    } else {
        walk_many_tables(group, system);
    }
}
