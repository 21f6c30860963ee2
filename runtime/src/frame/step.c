#include "step.h"

#include "../store/changes.h"
#include "../threads/platform.h"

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
    return s->cast_count != 0;
}

void step_close(step *s) {
    for (size_t i = 0; i < s->cast_count; i++) {
        if (s->cast[i]->watches) {
            actor_end(s->cast[i], s->row_local);
        }
    }
}

/* Words in which every row passes run as one loop with their like neighbours; the others row by row. */
static void run_sifted(const actor *a, const void *ctx, const weft_binding *bindings, size_t first, size_t end) {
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

WEFT_INLINE void run_block(const step *s, const actor *a, const void *ctx, const weft_binding *bindings, verdict rows,
                           size_t first, size_t end) {
    if (WEFT_LIKELY(rows == ROWS_ALL)) {
        a->body->run_rows(ctx, bindings, first, end - first, 0);
    } else if (rows == ROWS_SOME) {
        run_sifted(a, ctx, bindings, first, end);
    }
    if (a->watches && s->row_local && rows != ROWS_NONE) {
        changes_compare_written(a->each, bound_table(bindings), first, end - first);
    }
}

/* A whole system on one thread: the common case, and so a loop of its own. */
WEFT_INLINE void run_all_rows(const step *s, const actor *a) {
    const weft_search *search = a->each;
    const void *ctx = actor_context(a);
    for (size_t at = 0; at < search->bindings.count; at += search->stride) {
        const weft_binding *bindings = search->bindings.items + at;
        size_t count = bound_table(bindings)->count;
        verdict rows = search_judge(search, bound_table(bindings));
        for (size_t first = 0; first < count; first += BLOCK_ROWS) {
            run_block(s, a, ctx, bindings, rows, first, min_size(count, first + BLOCK_ROWS));
        }
    }
}

static void run_parents_first(const actor *a) {
    for (weft_cursor cursor = weft_search_begin(a->each); weft_cursor_refill(&cursor);) {
        a->body->run_rows(actor_context(a), cursor.bindings, cursor.base, 64, cursor.bits);
    }
}

static inline const table *table_ahead(const actor *a, const lane *l) {
    return l->match < a->each->bindings.count ? bound_table(a->each->bindings.items + l->match) : NULL;
}

/* Merges the cast's tables, which each lane walks in the same order: the first that any has not passed. */
static inline const table *next_table(const step *s, size_t share) {
    const table *next = NULL;
    for (size_t i = 0; i < s->cast_count; i++) {
        const table *t = table_ahead(s->cast[i], s->cast[i]->lanes.items[share]);
        next = t && (!next || t->rank < next->rank) ? t : next;
    }
    return next;
}

/* Runs the blocks that start at positions `from` to `to` of the merged tables, for the whole cast or only one of it.
 * Returns the position that it got to. */
static size_t run_tiles(const step *s, size_t share, size_t from, size_t to, const actor *only) {
    for (size_t i = 0; i < s->cast_count; i++) {
        s->cast[i]->lanes.items[share]->match = 0;
    }
    size_t position = 0;
    for (const table *t = next_table(s, share); t && position < to; t = next_table(s, share)) {
        for (size_t i = 0; i < s->cast_count; i++) {
            const actor *a = s->cast[i];
            lane *l = a->lanes.items[share];
            l->rows = ROWS_NONE;
            if (table_ahead(a, l) == t) {
                l->bindings = a->each->bindings.items + l->match;
                l->match += a->each->stride;
                l->rows = !only || a == only ? search_judge(a->each, t) : ROWS_NONE;
            }
        }
        size_t count = t->count;
        size_t first = from > position ? round_up(min_size(from - position, count), BLOCK_ROWS) : 0;
        for (; first < count && position + first < to; first += BLOCK_ROWS) {
            for (size_t i = 0; i < s->cast_count; i++) {
                const lane *l = s->cast[i]->lanes.items[share];
                run_block(s, s->cast[i], l->ctx, l->bindings, l->rows, first, min_size(count, first + BLOCK_ROWS));
            }
        }
        position += count;
    }
    return position;
}

void step_split(step *s, size_t most) {
    if (!s->row_local) {
        return;
    }
    s->rows = run_tiles(s, 0, SIZE_MAX, SIZE_MAX, NULL);
    s->shares = min_size(most, max_size((s->rows + BLOCK_ROWS - 1) / BLOCK_ROWS, 1));
    for (size_t i = 0; i < s->cast_count; i++) {
        s->shares = actor_split(s->cast[i], s->shares);
    }
}

static size_t share_start(const step *s, size_t share) {
    return share == s->shares ? SIZE_MAX : (size_t)((uint64_t)s->rows * share / s->shares);
}

static void run_share(const step *s, size_t share, const actor *only) {
    const actor *a = only ? only : s->cast[0];
    if (!a->each) {
        a->body->run(actor_context(a));
    } else if (a->each->query->parents_first) {
        run_parents_first(a);
    } else if (s->shares != 1) {
        run_tiles(s, share, share_start(s, share), share_start(s, share + 1), only);
    } else if (only) {
        run_all_rows(s, only);
    } else if (s->cast_count == 1 || a->realm->store.entities.alive <= BLOCK_ROWS) {
        /* A world no larger than a block is one tile, and merging its tables would cost more than its rows do. */
        for (size_t i = 0; i < s->cast_count; i++) {
            run_all_rows(s, s->cast[i]);
        }
    } else {
        run_tiles(s, 0, 0, SIZE_MAX, NULL);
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
