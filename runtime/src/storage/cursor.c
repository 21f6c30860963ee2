/* Walking a search from a loop in a body or in the host. A cursor takes 64 rows at a time and holds no lock.
 *
 * With `order: parents_first` it yields the entities outside any tree, and then walks each tree from its root. */
#include "changes.h"
#include "family.h"

static void lend_rows(const weft_query_state *search) {
    store *st = search->store;
    if (!atomic_load_explicit(&st->blocks.lent, memory_order_relaxed)) {
        atomic_store_explicit(&st->blocks.lent, true, memory_order_relaxed);
    }
    for (size_t i = 0; search->writes_watched && i < search->storages.count; i++) {
        if (role_writes(search->query->terms[i].role)) {
            changes_expose(st, search->storages.items[i]);
        }
    }
}

weft_cursor weft_query_begin(const weft_query_state *search) {
    if (!search) {
        return (weft_cursor){0};
    }
    if (search->lends) {
        lend_rows(search);
    }
    return (weft_cursor){.state = search, .version = &search->store->version, .seen = search->store->version};
}

static bool refill_from_tables(weft_cursor *cursor) {
    const weft_query_state *search = cursor->state;
    for (; cursor->match < search->bindings.count; cursor->match += search->stride, cursor->next_row = 0) {
        const weft_binding *bindings = search->bindings.items + cursor->match;
        const table *t = bound_table(bindings);
        verdict rows = cursor->next_row < t->count ? search_judge(search, t) : ROWS_NONE;
        const uint64_t *in_tree =
            search->query->parents_first ? table_plane(t, storage_id(search->store->family)) : NULL;
        while (rows != ROWS_NONE && cursor->next_row < t->count) {
            size_t word = cursor->next_row / 64;
            cursor->bits = rows == ROWS_ALL ? rows_in_word(t, word) : search_sift(search, t, word);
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
        const uint64_t *in_tree = table_plane(t, storage_id(st->family));
        while (in_tree && cursor->next_row < t->count) {
            size_t row = cursor->next_row;
            cursor->next_row += in_tree[row / 64] == 0 ? 64 - row % 64 : 1;
            if (bit_at(in_tree, row) && weft_entity_is_null(family_of(st, table_entities(t)[row]).parent)) {
                return table_entities(t)[row];
            }
        }
    }
    return weft_entity_null();
}

static const weft_binding *find_row(const weft_query_state *search, weft_entity entity, const weft_binding *guess,
                                    size_t *row) {
    const weft_slot *slot = store_slot(search->store, entity);
    if (!slot) {
        return NULL;
    }
    const table *t = slot_table(search->store, slot);
    const weft_binding *bindings = guess && bound_table(guess) == t ? guess : search_bindings(search, t);
    *row = slot->row;
    return bindings && (search_sift(search, t, *row / 64) >> (*row % 64) & 1) != 0 ? bindings : NULL;
}

static bool refill_from_trees(weft_cursor *cursor) {
    const store *st = cursor->state->store;
    if (!cursor->in_trees) {
        cursor->in_trees = true;
        cursor->match = st->family->carriers != 0 ? 0 : st->ordered.count;
        cursor->next_row = 0;
    }
    for (;;) {
        cursor->node = family_next_descendant(st, cursor->root, cursor->node);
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

/* Takes in what has changed under a loop: either drops the rows that no longer match, or ends the loop. */
static void catch_up_cursor(weft_cursor *cursor) {
    const weft_query_state *search = cursor->state;
    uint64_t changes = *cursor->version - cursor->seen;
    cursor->seen = *cursor->version;
    bool restructured = changes % VERSION_LINK != 0;
    if (restructured || (search->query->parents_first && changes % VERSION_FLAG != 0)) {
        cursor->state = NULL;
        cursor->bits = 0;
        report_mistake(search->store->report,
                       "%s under a loop over the query '%s'; collect the handles and change them after the loop",
                       restructured ? "entities or components were added, removed or moved" : "a parent was changed",
                       search->query->name);
        return;
    }
    if (search->lends) {
        lend_rows(search);
    }
    if (cursor->bits != 0) {
        cursor->bits &= search_sift(search, bound_table(cursor->bindings), cursor->base / 64);
    }
}

bool weft_cursor_refill(weft_cursor *cursor) {
    const weft_query_state *search = cursor->state;
    if (search && *cursor->version != cursor->seen) {
        catch_up_cursor(cursor);
        if (cursor->bits != 0) {
            return true;
        }
    }
    cursor->bits = 0;
    return cursor->state && ((!cursor->in_trees && refill_from_tables(cursor)) ||
                             (search->query->parents_first && refill_from_trees(cursor)));
}

bool weft_cursor_next_batch(weft_cursor *cursor, size_t *first, size_t *count) {
    if (!weft_cursor_next(cursor, first)) {
        return false;
    }
    const weft_query_state *search = cursor->state;
    const table *t = bound_table(cursor->bindings);
    size_t end = *first + 1;
    if (!search->row_by_row && !search->query->parents_first && search_judge(search, t) == ROWS_ALL) {
        end = cursor->next_row = t->count;
        cursor->bits = 0;
    }
    while (!search->row_by_row && !cursor->in_trees && end < t->count) {
        if (end == cursor->next_row && !search->query->parents_first) {
            cursor->bits = search_sift(search, t, end / 64);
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
    return true;
}

size_t weft_query_count(const weft_query_state *search) {
    size_t count = 0;
    for (size_t at = 0; search && at < search->bindings.count; at += search->stride) {
        const table *t = bound_table(search->bindings.items + at);
        verdict rows = search_judge(search, t);
        count += rows == ROWS_ALL ? t->count : 0;
        for (size_t word = 0; rows == ROWS_SOME && word < words_for(t->count); word++) {
            count += weft_count_bits(search_sift(search, t, word));
        }
    }
    return count;
}

const weft_binding *weft_query_find(const weft_query_state *search, weft_entity entity, size_t *row) {
    if (search && search->lends) {
        lend_rows(search);
    }
    return search ? find_row(search, entity, NULL, row) : NULL;
}

bool weft_row_has(const weft_binding *bindings, size_t slot, size_t row) {
    return storage_in_row(bindings[slot].owner, bound_table(bindings), row);
}

bool weft_row_enabled(const weft_binding *bindings, size_t slot, size_t row) {
    return storage_on_in_row(bindings[slot].owner, bound_table(bindings), row);
}

bool weft_row_active(const weft_binding *bindings, size_t row) {
    return !table_bit(bound_table(bindings), INACTIVE_ID, row);
}
