/* The functions of weft/contract.h that walk a query from a loop in a body or in the host. A cursor takes 64 rows at a
 * time. It holds no lock: it watches the store's version, and ends its loop with a mistake if rows have moved.
 *
 * With `order: parents_first` it yields the entities outside any tree, and then walks each tree from its root.
 * With `order_by` it yields those of the query's order, one at a time. */
#include "../storage/hierarchy.h"
#include "../storage/write_log.h"
#include "order.h"

/* The host may keep the pointers that a loop gives it, and write through them at any time until the next update.
 * `only` is the one entity that it asks for, or null. */
static void lend_rows(const query_state *q, weft_entity only) {
    if (!q->info.for_host) {
        return;
    }
    store *st = q->store;
    if (!atomic_load_explicit(&st->blocks.borrowed, memory_order_relaxed)) {
        atomic_store_explicit(&st->blocks.borrowed, true, memory_order_relaxed);
    }
    for (size_t term = 0; (q->writes_watched || st->lending) && term + 1 < q->stride; term++) {
        if (!role_writes(q->info.query->terms[term].role)) {
            continue;
        }
        if (q->writes_watched) {
            writes_lend(st, query_term(q, term), q->info.top_level ? only : weft_entity_null());
        }
        if (st->lending) {
            st->lending(st->lending_user, query_term(q, term)->info->component, only);
        }
    }
}

/* NULL stands for any entity. */
static void expose_entities(const query_state *q, const weft_entity *entities, size_t count) {
    for (size_t term = 0; q->info.for_host && q->writes_shadowed && term + 1 < q->stride; term++) {
        if (role_writes(q->info.query->terms[term].role)) {
            changes_expose(q->store, query_term(q, term), entities, count);
        }
    }
}

/* The log is all that a reader of the query changes, and it has a lock. */
static void log_rows(const query_state *q, const table *t, size_t first, size_t count) {
    query_state *logger = (query_state *)q;
    expose_entities(q, table_entities(t) + first, count);
    if (q->writes_growable) {
        settle_log_add(q->store, &logger->written, table_entities(t) + first, count);
    }
    if (q->writes_growable && q->info.for_host) {
        dirty_list_add(q->host_logs, &logger->written.dirty, logger);
    }
}

/* Logs each run of set bits. */
static WEFT_NOINLINE void log_cursor_rows(const weft_cursor *cursor) {
    for (uint64_t rest = cursor->bits; rest != 0;) {
        uint64_t after = rest & (rest + (rest & (0 - rest)));
        log_rows(cursor->state, bound_table(cursor->bindings), cursor->base + weft_lowest_bit(rest),
                 weft_count_bits(rest ^ after));
        rest = after;
    }
}

static WEFT_NOINLINE weft_cursor begin_any_query(const query_state *q) {
    if (!q || (q->info.query->order_count != 0 && q->info.for_host && weft_query_sort(q) != WEFT_OK)) {
        return (weft_cursor){0};
    }
    lend_rows(q, weft_entity_null());
    size_t match = q->info.query->order_count != 0 ? q->order.version : 0;
    return (weft_cursor){.state = q, .version = &q->store->version, .seen = q->store->version, .match = match};
}

weft_cursor weft_query_begin(const query_state *q) {
    if (WEFT_LIKELY(q && q->whole_tables && !q->info.for_host)) {
        return (weft_cursor){.state = q, .version = &q->store->version, .seen = q->store->version};
    }
    return begin_any_query(q);
}

static bool refill_from_tables(weft_cursor *cursor) {
    const query_state *q = cursor->state;
    for (; cursor->match < q->bindings.count; cursor->match += q->stride, cursor->next_row = 0) {
        const weft_binding *bindings = q->bindings.items + cursor->match;
        const table *t = bound_table(bindings);
        row_match rows = cursor->next_row < t->count ? query_match(q, t) : ROWS_NONE;
        const uint64_t *in_tree = q->info.query->parents_first ? table_bits(t, HIERARCHY_ID) : NULL;
        while (rows != ROWS_NONE && cursor->next_row < t->count) {
            size_t word = cursor->next_row / 64;
            cursor->bits = rows == ROWS_ALL ? rows_in_word(t, word) : query_match_word(q, t, word);
            cursor->bits &= in_tree ? ~in_tree[word] : UINT64_MAX;
            cursor->base = cursor->next_row;
            cursor->next_row += 64;
            if (cursor->bits != 0) {
                cursor->bindings = bindings;
                return true;
            }
        }
    }
    return false;
}

/* Among the trees, `match` counts all the store's tables, since a root need not match. */
static weft_entity next_root(weft_cursor *cursor) {
    const store *st = cursor->state->store;
    for (; cursor->match < st->ordered.count; cursor->match++, cursor->next_row = 0) {
        const table *t = st->ordered.items[cursor->match];
        for (size_t row; (row = table_next_bit(t, HIERARCHY_ID, cursor->next_row)) < t->count;) {
            cursor->next_row = row + 1;
            if (weft_entity_is_null(hierarchy_of(st, table_entities(t)[row]).parent)) {
                return table_entities(t)[row];
            }
        }
    }
    return weft_entity_null();
}

/* `guess` is the bindings of a table that the entity is likely to be in, or NULL. */
static const weft_binding *find_row(const query_state *q, weft_entity entity, const weft_binding *guess, size_t *row) {
    location at = store_locate(q->store, entity);
    if (!at.table) {
        return NULL;
    }
    const weft_binding *bindings = guess && bound_table(guess) == at.table ? guess : query_bindings(q, at.table);
    *row = at.row;
    return bindings && (query_match_word(q, at.table, at.row / 64) >> (at.row % 64) & 1) != 0 ? bindings : NULL;
}

static bool refill_from_trees(weft_cursor *cursor) {
    const store *st = cursor->state->store;
    if (!cursor->in_trees) {
        cursor->in_trees = true;
        cursor->match = st->components[HIERARCHY_ID].count != 0 ? 0 : st->ordered.count;
        cursor->next_row = 0;
    }
    for (;;) {
        cursor->node = hierarchy_next_descendant(st, cursor->root, cursor->node);
        if (weft_entity_is_null(cursor->node)) {
            cursor->node = cursor->root = next_root(cursor);
        }
        if (weft_entity_is_null(cursor->node)) {
            return false;
        }
        const weft_binding *bindings = find_row(cursor->state, cursor->node, cursor->bindings, &cursor->base);
        if (bindings) {
            cursor->bindings = bindings;
            cursor->bits = 1;
            return true;
        }
    }
}

static WEFT_NOINLINE bool refill_from_order(weft_cursor *cursor) {
    const query_state *q = cursor->state;
    if (cursor->match != q->order.version) {
        cursor->state = NULL;
        report_mistake(q->report,
                       "the query '%s' was sorted into another order under a loop over it; "
                       "give the inner loop a query of its own",
                       q->info.query->name);
        return false;
    }
    while (cursor->bits == 0 && cursor->next_row < q->order.entities.count) {
        cursor->bindings = find_row(q, q->order.entities.items[cursor->next_row++], cursor->bindings, &cursor->base);
        cursor->bits = cursor->bindings != NULL;
    }
    return cursor->bits != 0;
}

/* Takes in what has changed under a loop: either drops the rows that no longer match, or ends the loop. */
static void revalidate(weft_cursor *cursor) {
    const query_state *q = cursor->state;
    uint64_t changes = *cursor->version - cursor->seen;
    cursor->seen = *cursor->version;
    bool restructured = changes % VERSION_PARENT != 0;
    if (restructured || (q->info.query->parents_first && changes % VERSION_FLAG != 0)) {
        cursor->state = NULL;
        cursor->bits = 0;
        report_mistake(q->report,
                       "%s under a loop over the query '%s'; collect the handles and change them after the loop",
                       restructured ? "entities or components were added, removed or moved" : "a parent was changed",
                       q->info.query->name);
        return;
    }
    lend_rows(q, weft_entity_null());
    expose_entities(q, NULL, 0); /* the loop may have run systems, and then written to rows that it had been given */
    if (cursor->bits != 0) {
        cursor->bits &= query_match_word(q, bound_table(cursor->bindings), cursor->base / 64);
    }
}

static inline bool refill(weft_cursor *cursor) {
    if (cursor->state && *cursor->version != cursor->seen) {
        revalidate(cursor);
        if (cursor->bits != 0) {
            return true;
        }
    }
    cursor->bits = 0;
    if (cursor->state && cursor->state->info.query->order_count != 0) {
        return refill_from_order(cursor);
    }
    return cursor->state && ((!cursor->in_trees && refill_from_tables(cursor)) ||
                             (cursor->state->info.query->parents_first && refill_from_trees(cursor)));
}

bool weft_cursor_refill(weft_cursor *cursor) {
    bool found = refill(cursor);
    if (found && query_logs_rows(cursor->state)) {
        log_cursor_rows(cursor);
    }
    return found;
}

/* A batch is the next matching row and those that follow it without a gap, across words if need be. */
static WEFT_NOINLINE bool next_run_of_rows(weft_cursor *cursor, size_t *first, size_t *count) {
    if (!weft_cursor_next(cursor, first)) {
        return false;
    }
    const query_state *q = cursor->state;
    const table *t = bound_table(cursor->bindings);
    bool crosses_words = !q->info.query->parents_first;
    size_t end = *first + 1;
    size_t logged = cursor->base + 64;
    if (*first == 0 && !q->info.row_by_row && crosses_words && query_match(q, t) == ROWS_ALL) {
        end = cursor->next_row = t->count;
        cursor->bits = 0;
    }
    while (!q->info.row_by_row && !cursor->in_trees && end < t->count) {
        if (end == cursor->next_row && crosses_words) {
            cursor->bits = query_match_word(q, t, end / 64);
            cursor->base = end;
            cursor->next_row += 64;
        }
        uint64_t ahead = end - cursor->base < 64 ? cursor->bits >> (end - cursor->base) : 0;
        if ((ahead & 1) == 0) {
            break;
        }
        end += ahead == UINT64_MAX ? 64 : weft_lowest_bit(~ahead);
        cursor->bits &= cursor->bits + (cursor->bits & (0 - cursor->bits)); /* clears the lowest run of bits */
    }
    *count = end - *first;
    if (query_logs_rows(q) && end >= logged) {
        log_cursor_rows(cursor);
        log_rows(q, t, logged, end - logged);
    }
    return true;
}

/* In a small world the loop costs more than its rows, so the usual batch, a whole table, is found in a few steps. */
bool weft_cursor_next_batch(weft_cursor *cursor, size_t *first, size_t *count) {
    const query_state *q = cursor->state;
    if (!WEFT_LIKELY(q && q->whole_tables && cursor->next_row == 0 && *cursor->version == cursor->seen)) {
        return next_run_of_rows(cursor, first, count);
    }
    for (; cursor->match < q->bindings.count; cursor->match += q->stride) {
        const weft_binding *bindings = q->bindings.items + cursor->match;
        const table *t = bound_table(bindings);
        if (!WEFT_LIKELY((t->bitset_mask & q->info.excluded_mask) == 0)) {
            return next_run_of_rows(cursor, first, count);
        }
        if (WEFT_LIKELY(t->count != 0)) {
            cursor->bindings = bindings;
            cursor->match += q->stride;
            *first = 0;
            *count = t->count;
            return true;
        }
    }
    return false;
}

size_t weft_query_count(const query_state *q) {
    return q ? query_count(q) : 0;
}

const weft_binding *weft_query_find(const query_state *q, weft_entity entity, size_t *row) {
    if (!q) {
        return NULL;
    }
    lend_rows(q, entity);
    const weft_binding *bindings = find_row(q, entity, NULL, row);
    if (bindings && query_logs_rows(q)) {
        log_rows(q, bound_table(bindings), *row, 1);
    }
    return bindings;
}

bool weft_row_has(const weft_binding *bindings, size_t slot, size_t row) {
    return component_in_row(bindings[slot].owner, bound_table(bindings), row);
}

bool weft_row_enabled(const weft_binding *bindings, size_t slot, size_t row) {
    return component_enabled_in_row(bindings[slot].owner, bound_table(bindings), row);
}

bool weft_row_active(const weft_binding *bindings, size_t row) {
    return !table_bit(bound_table(bindings), INACTIVE_ID, row);
}
