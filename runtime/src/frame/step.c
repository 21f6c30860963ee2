#include "step.h"

#include "../store/changes.h"
#include "../threads/platform.h"

#include <stdlib.h>

static int compare_waypoints(const void *a, const void *b) {
    const waypoint *left = a;
    const waypoint *right = b;
    return left->table != right->table ? (left->table->rank < right->table->rank ? -1 : 1)
                                       : (left->seat > right->seat) - (left->seat < right->seat);
}

/* Brings the route up to date. With no memory for it, the systems run whole and in turn, to the same result. */
static bool find_route(step *s) {
    uint64_t revisions = 1;
    for (size_t i = 0; i < s->seat_count; i++) {
        revisions += s->seats[i].unit->actor->each->revision;
    }
    if (revisions == s->routed) {
        return true;
    }
    s->routed = s->route.count = 0;
    for (size_t i = 0; i < s->seat_count; i++) {
        const actor *a = s->seats[i].unit->actor;
        for (size_t at = 0; at < a->each->bindings.count; at += a->each->stride) {
            waypoint next = {bound_table(a->each->bindings.items + at), &s->seats[i], a, at};
            if (!ARRAY_PUSH(a->realm->mem, &s->route, next)) {
                return false;
            }
        }
    }
    if (s->seat_count > 1 && s->route.count > 1) {
        qsort(s->route.items, s->route.count, sizeof(waypoint), compare_waypoints);
    }
    s->routed = revisions;
    return true;
}

bool step_open(step *s, const weft_time *time) {
    s->cast_count = 0;
    s->shares = 1;
    for (size_t i = 0; i < s->seat_count; i++) {
        seat *taken = &s->seats[i];
        actor *a = taken->unit->actor;
        turn taking = seat_take_turn(taken, time);
        if (taking == TURN_RUN) {
            actor_begin(a, time, taken->dt);
            taken->unit->runs++;
            s->cast[s->cast_count++] = a;
        } else if (taking == TURN_OFF) {
            actor_skip_events(a);
        }
    }
    /* A world no larger than a block is one tile. */
    s->on_route = s->cast_count > 1 && s->cast[0]->realm->store.entities.alive > BLOCK_ROWS && find_route(s);
    return s->cast_count != 0;
}

void step_close(step *s) {
    for (size_t i = 0; i < s->cast_count; i++) {
        if (s->cast[i]->watches) {
            actor_end(s->cast[i], s->row_local);
        }
    }
}

static inline size_t block_rows(const table *t) {
    return t->count < LONG_TABLE ? BLOCK_ROWS : SHORT_BLOCK_ROWS;
}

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

static inline bool wants_scout(const actor *a) {
    return a->follows && a->realm->store.entities.alive >= SCOUT_FROM_ENTITIES;
}

/* Whether there is nothing to do for a block but to call the body's loop. */
static inline bool runs_bare(const actor *a) {
    return !a->watches && !wants_scout(a);
}

/* The rows up to `stop` are this thread's too. */
WEFT_INLINE void run_block(const step *s, const actor *a, lane *l, const weft_binding *bindings, verdict rows,
                           size_t first, size_t end, size_t stop) {
    const void *ctx = l->ctx;
    bool scouted = rows != ROWS_NONE && wants_scout(a);
    scouted_block block = {l->ports.items, l->ports.count, bound_table(bindings), first, end - first, stop - first};
    uint64_t started = scouted ? scout_before(&l->scout, &block) : 0;
    if (WEFT_LIKELY(rows == ROWS_ALL)) {
        a->body->run_rows(ctx, bindings, first, end - first, 0);
    } else if (rows == ROWS_SOME) {
        run_sifted(a, ctx, bindings, first, end);
    }
    if (scouted) {
        scout_after(&l->scout, end - first, started);
    }
    if (a->watches && s->row_local && rows != ROWS_NONE) {
        changes_compare_written(a->each, bound_table(bindings), first, end - first);
    }
}

WEFT_NOINLINE static void run_table(const step *s, const actor *a, const weft_binding *bindings) {
    size_t count = bound_table(bindings)->count;
    verdict rows = search_judge(a->each, bound_table(bindings));
    size_t block = block_rows(bound_table(bindings));
    for (size_t first = 0; first < count; first += block) {
        run_block(s, a, a->lanes.items[0], bindings, rows, first, min_size(count, first + block), count);
    }
}

/* A whole system on one thread. Among many small tables, the walk must cost next to nothing. */
static void run_all_rows(const step *s, const actor *a) {
    const weft_search *search = a->each;
    const void *ctx = actor_context(a);
    size_t short_table = search->needs || !runs_bare(a) ? 0 : BLOCK_ROWS;
    const weft_binding *bindings = search->bindings.items;
    for (size_t left = search->bindings.count; left != 0; left -= search->stride, bindings += search->stride) {
        const table *t = bound_table(bindings);
        if (WEFT_LIKELY(t->count - (size_t)1 < short_table && (t->plane_mask & search->avoid_mask) == 0)) {
            a->body->run_rows(ctx, bindings, 0, t->count, 0);
        } else if (t->count != 0) {
            run_table(s, a, bindings);
        }
    }
}

static void run_parents_first(const actor *a) {
    for (weft_cursor cursor = weft_search_begin(a->each); weft_cursor_refill(&cursor);) {
        a->body->run_rows(actor_context(a), cursor.bindings, cursor.base, 64, cursor.bits);
    }
}

/* Where the waypoints with the table of `at` end. */
static inline const waypoint *after_table(const waypoint *at, const waypoint *end) {
    const table *t = at->table;
    while (at != end && at->table == t) {
        at++;
    }
    return at;
}

/* The first system to touch a tile would wait for memory, and the rest would leave it idle. So in the long tables of a
 * world that outgrows the caches, each fetches a slice of the next tile. Large values and wide split ones are seldom
 * read whole. */
enum { FETCH_FROM_ENTITIES = 1 << 18, FETCH_MOST_BYTES = 64, FETCH_MOST_FIELDS = 4 };

/* A bit for each of a table's first 64 columns that is worth fetching for the systems of its waypoints. */
static uint64_t columns_to_fetch(const waypoint *at, const waypoint *end) {
    uint64_t columns = 0;
    for (; at != end; at++) {
        const weft_search *search = at->actor->each;
        for (size_t i = 0; at->seat->turn == TURN_RUN && i < search->storages.count; i++) {
            const storage *s = search->storages.items[i];
            size_t first = s->is_sparse ? 0 : at->table->place[storage_id(s)];
            if (search->query->terms[i].role < WEFT_ROLE_WITH && first != 0 && first < 64 && s->type &&
                s->type->size <= FETCH_MOST_BYTES && s->width <= FETCH_MOST_FIELDS) {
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

enum { MOST_TILE_CALLS = 32 };

/* Runs a table's blocks from row `first` that start before row `stop`. */
static void run_calls(const step *s, const tile_call *calls, size_t call_count, uint64_t fetched, size_t first,
                      size_t stop) {
    const table *t = bound_table(calls[0].bindings);
    size_t count = t->count;
    size_t block = block_rows(t);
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
                run_block(s, c->actor, c->lane, c->bindings, c->rows, first, last, max_size(last, stop));
            }
        }
    }
}

static void run_table_in_tiles(const step *s, size_t share, const waypoint *at, const waypoint *end, size_t first,
                               size_t stop, const actor *only) {
    bool large = at->table->count >= LONG_TABLE && at->actor->realm->store.entities.alive >= FETCH_FROM_ENTITIES;
    uint64_t fetched = large && !only ? columns_to_fetch(at, end) : 0;
    while (first < stop && at != end) {
        tile_call calls[MOST_TILE_CALLS];
        size_t count = 0;
        for (; at != end && count < MOST_TILE_CALLS; at++) {
            const actor *a = at->actor;
            if (at->seat->turn == TURN_RUN && (!only || a == only)) {
                verdict rows = search_judge(a->each, at->table);
                calls[count++] = (tile_call){a->body->run_rows,
                                             a->lanes.items[share]->ctx,
                                             a->each->bindings.items + at->bindings,
                                             a,
                                             a->lanes.items[share],
                                             rows,
                                             rows == ROWS_ALL && runs_bare(a)};
            }
        }
        if (count != 0) {
            run_calls(s, calls, count, count > 1 ? fetched : 0, first, stop);
        }
    }
}

/* Runs the blocks that start at rows `from` to `to` of the route, for the whole cast or only one of it. */
static void run_tiles(const step *s, size_t share, size_t from, size_t to, const actor *only) {
    const waypoint *end = s->route.count != 0 ? s->route.items + s->route.count : s->route.items;
    size_t position = 0;
    for (const waypoint *at = s->route.items; at != end && position < to;) {
        const waypoint *next = after_table(at, end);
        size_t count = at->table->count;
        size_t first = from > position ? round_up(min_size(from - position, count), block_rows(at->table)) : 0;
        run_table_in_tiles(s, share, at, next, first, min_size(count, to - position), only);
        position += count;
        at = next;
    }
}

static size_t count_rows(step *s) {
    s->on_route = find_route(s);
    size_t rows = 0;
    for (size_t i = 0; s->on_route && i < s->route.count; i++) {
        const table *t = s->route.items[i].table;
        rows += i == 0 || s->route.items[i - 1].table != t ? t->count : 0;
    }
    return rows;
}

void step_split(step *s, size_t most) {
    s->rows = s->row_local ? count_rows(s) : 0;
    s->shares = min_size(most, max_size((s->rows + BLOCK_ROWS - 1) / BLOCK_ROWS, 1));
    for (size_t i = 0; i < s->cast_count; i++) {
        s->shares = actor_split(s->cast[i], s->shares);
    }
}

static size_t share_start(const step *s, size_t share) {
    return share == s->shares ? SIZE_MAX : (size_t)((uint64_t)s->rows * share / s->shares);
}

static void run_system(const step *s, const actor *a) {
    if (!a->each) {
        a->body->run(actor_context(a));
    } else if (a->each->query->parents_first) {
        run_parents_first(a);
    } else {
        run_all_rows(s, a);
    }
}

static inline void run_share(const step *s, size_t share, const actor *only) {
    if (s->shares != 1) {
        run_tiles(s, share, share_start(s, share), share_start(s, share + 1), only);
    } else if (s->on_route && s->cast_count > 1 && !only) {
        run_tiles(s, 0, 0, SIZE_MAX, NULL);
    } else {
        for (size_t i = 0; i < (only ? 1 : s->cast_count); i++) {
            run_system(s, only ? only : s->cast[i]);
        }
    }
}

void step_run(const step *s, size_t share, const weft_profiler *profiler) {
    if (!profiler) {
        run_share(s, share, NULL);
        return;
    }
    for (size_t i = 0; i < s->cast_count; i++) {
        const actor *a = s->cast[i];
        zone_begin(profiler, a->body->label.name);
        uint64_t start = clock_ns();
        run_share(s, share, a);
        a->lanes.items[share]->ns += clock_ns() - start;
        zone_end(profiler, a->body->label.name);
    }
}
