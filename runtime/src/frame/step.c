#include "step.h"

#include "../storage/changes.h"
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
    s->on_route = s->cast_count > 1 && spans_blocks(s->cast[0]->realm) && find_route(s);
    return s->cast_count != 0;
}

void step_close(step *s) {
    for (size_t i = 0; i < s->cast_count; i++) {
        if (s->cast[i]->watches) {
            actor_end(s->cast[i], s->row_local);
        }
    }
}

static inline block_plan plan_of(const step *s) {
    return (block_plan){s->seats->tiled, s->row_local};
}

WEFT_NOINLINE static void run_table(const step *s, const actor *a, const weft_binding *bindings) {
    tile_call alone = call_at(a, 0, bindings);
    if (alone.rows != ROWS_NONE) {
        blocks_run(&alone, 1, 0, bound_table(bindings)->count, plan_of(s));
    }
}

/* A whole system on one thread. Among many small tables, the walk must cost next to nothing. */
static void run_all_rows(const step *s, const actor *a) {
    const weft_query_state *search = a->each;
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
    for (weft_cursor cursor = weft_query_begin(a->each); weft_cursor_refill(&cursor);) {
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

enum { MOST_TILE_CALLS = 32 };

static void run_table_in_tiles(const step *s, size_t share, const waypoint *at, const waypoint *end, size_t first,
                               size_t stop, const actor *only) {
    while (first < stop && at != end) {
        tile_call calls[MOST_TILE_CALLS];
        size_t count = 0;
        for (; at != end && count < MOST_TILE_CALLS; at++) {
            if (at->seat->turn == TURN_RUN && (!only || at->actor == only)) {
                calls[count++] = call_at(at->actor, share, at->actor->each->bindings.items + at->bindings);
            }
        }
        if (count != 0) {
            blocks_run(calls, count, first, stop, plan_of(s));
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
        size_t block = block_rows(at->table, plan_of(s));
        size_t first = from > position ? round_up(min_size(from - position, count), block) : 0;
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
    s->rows = s->row_local && spans_blocks(s->cast[0]->realm) ? count_rows(s) : 0;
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
