#include "query_state.h"

#include "../storage/hierarchy.h"
#include "../storage/names.h"
#include "../storage/write_log.h"

static bool has_derived_mark(const query_state *q, const table *t, const component_store *coming) {
    for (size_t i = 0; i < q->info.filters.count; i++) {
        const row_filter *filter = &q->info.filters.items[i];
        if (filter->rule == FILTER_PREFAB &&
            (&q->store->components[filter->id] == coming || table_has(t, filter->id))) {
            return true;
        }
    }
    return false;
}

/* A table can hold a match if it has the columns or the bitset of each component that the query needs, and no columns
 * of one that it excludes. */
bool query_accepts(const query_state *q, const table *t, const component_store *coming) {
    for (size_t term = 0; term + 1 < q->stride; term++) {
        const component_store *c = query_term(q, term);
        weft_role role = q->info.query->terms[term].role;
        bool has = c == coming || table_has(t, q->info.ids[term]) ||
                   (term + 1 == q->info.derived_term && has_derived_mark(q, t, coming));
        if (role == WEFT_ROLE_WITHOUT ? has && !c->info->sparse : !has && !role_is_optional(role)) {
            return false;
        }
    }
    return true;
}

/* The offset of the first bindings whose table does not come before `t`. */
static size_t find_bindings(const query_state *q, const table *t) {
    size_t low = 0;
    size_t high = q->bindings.count / q->stride;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const table *other = bound_table(q->bindings.items + middle * q->stride);
        if (other == t) {
            return middle * q->stride;
        }
        if (table_compare(other, t->ids, t->id_count) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low * q->stride;
}

const weft_binding *query_bindings(const query_state *q, const table *t) {
    if (!query_accepts(q, t, NULL)) {
        return NULL;
    }
    size_t at = find_bindings(q, t);
    ASSERT(at < q->bindings.count && bound_table(q->bindings.items + at) == t);
    return q->bindings.items + at;
}

/* Adds a table that the query accepts to its list, unless it is there already. */
static bool match_table(query_state *q, const table *t, const component_store *coming) {
    if (!query_accepts(q, t, coming)) {
        return true;
    }
    size_t at = find_bindings(q, t);
    if (at < q->bindings.count && bound_table(q->bindings.items + at) == t) {
        return true;
    }
    if (!ARRAY_RESERVE(q->store->mem, &q->bindings, q->stride)) {
        return false;
    }
    weft_binding *bindings = q->bindings.items + at;
    memmove(bindings + q->stride, bindings, (q->bindings.count - at) * sizeof *bindings);
    q->bindings.count += q->stride;
    q->store->version++;
    bindings[0] = (weft_binding){t->columns, t};
    for (size_t term = 0; term + 1 < q->stride; term++) {
        bindings[1 + term] = (weft_binding){component_columns(query_term(q, term), t), query_term(q, term)};
    }
    return true;
}

static bool match_in_all_queries(void *user, const table *t, const component_store *coming) {
    bool ok = true;
    for (query_state *q = ((query_cache *)user)->newest; ok && q; q = q->older) {
        ok = match_table(q, t, coming);
    }
    return ok;
}

static void prune_all_queries(void *user) {
    for (query_state *q = ((query_cache *)user)->newest; q; q = q->older) {
        size_t kept = 0;
        for (size_t at = 0; at < q->bindings.count; at += q->stride) {
            const table *t = bound_table(q->bindings.items + at);
            if (t->id != 0 && query_accepts(q, t, NULL)) {
                memmove(q->bindings.items + kept, q->bindings.items + at, q->stride * sizeof(weft_binding));
                kept += q->stride;
            }
        }
        q->bindings.count = kept;
    }
}

table_observer query_cache_observer(query_cache *cache) {
    return (table_observer){match_in_all_queries, prune_all_queries, cache};
}

void query_cache_trim(query_cache *cache) {
    for (query_state *q = cache->newest; q; q = q->older) {
        ARRAY_FREE(cache->store->mem, &q->order.entities);
        ARRAY_FREE(cache->store->mem, &q->order.entries);
    }
}

void query_cache_free(query_cache *cache) {
    query_cache_trim(cache);
    for (query_state *q = cache->newest; q; q = q->older) {
        ARRAY_FREE(cache->store->mem, &q->bindings);
        ARRAY_FREE(cache->store->mem, &q->written.entities);
    }
}

query_state *query_state_create(query_cache *cache, memory *fixed, const query_info *info) {
    query_state *q = NEW(fixed, query_state, 1);
    if (!q) {
        return NULL;
    }
    *q = (query_state){.stride = 1 + info->query->term_count, .info = *info, .store = cache->store};
    q->report = cache->report;
    q->host_logs = &cache->host_logs;
    q->older = cache->newest;
    cache->newest = q;
    for (size_t term = 0; term < info->query->term_count; term++) {
        if (role_writes(info->query->terms[term].role)) {
            q->writes_shadowed = q->writes_shadowed || query_term(q, term)->info->shadowed;
            q->writes_watched = q->writes_watched || query_term(q, term)->info->watched;
            q->writes_growable = q->writes_growable || component_owns(query_term(q, term));
        }
    }
    q->whole_tables = !info->requires_bits && !info->row_by_row && !info->query->parents_first && !query_logs_rows(q);
    bool ok = true;
    for (size_t i = 0; ok && i < q->store->ordered.count; i++) {
        ok = match_table(q, q->store->ordered.items[i], NULL);
    }
    return ok ? q : NULL;
}

/* The scene root, if the query has to skip it and its children, and the table may hold some of them. Otherwise null.
 * They are known by the root's name alone, as they are in saves. */
static weft_entity scene_root_to_skip(const query_state *q, const table *t) {
    bool may_hold = q->info.needs_nothing && table_population(t, HIERARCHY_ID) != 0;
    return may_hold ? names_find(q->store, WEFT_SCENE_ROOT_NAME) : weft_entity_null();
}

static uint64_t scene_rows_in_word(const query_state *q, const table *t, size_t word) {
    weft_entity root = scene_root_to_skip(q, t);
    uint64_t scenes = 0;
    for (uint64_t bits = weft_entity_is_null(root) ? 0 : table_bits(t, HIERARCHY_ID)[word]; bits != 0;
         bits &= bits - 1) {
        weft_entity entity = table_entities(t)[word * 64 + weft_lowest_bit(bits)];
        if (weft_entity_equal(entity, root) || weft_entity_equal(hierarchy_of(q->store, entity).parent, root)) {
            scenes |= (uint64_t)1 << weft_lowest_bit(bits);
        }
    }
    return scenes;
}

static bool marks_whole_tables(const query_state *q, const row_filter *filter) {
    return filter->rule >= FILTER_PREFAB && !q->store->components[filter->id].info->sparse;
}

/* No entity has the marks of two prefabs, so their rows add up. */
row_match query_match_by_counts(const query_state *q, const table *t) {
    row_match result = weft_entity_is_null(scene_root_to_skip(q, t)) ? ROWS_ALL : ROWS_SOME;
    size_t derived = q->info.derived_term != 0 ? 0 : t->count;
    for (size_t i = 0; i < q->info.filters.count; i++) {
        const row_filter *filter = &q->info.filters.items[i];
        size_t set =
            marks_whole_tables(q, filter) ? t->count * table_has(t, filter->id) : table_population(t, filter->id);
        size_t passing = filter->rule == FILTER_EXCLUDE || filter->rule == FILTER_NOT_PREFAB ? t->count - set : set;
        if (filter->rule == FILTER_PREFAB) {
            derived += set;
            continue;
        }
        if (!filter->of_changes && passing == 0) {
            return ROWS_NONE;
        }
        if (filter->of_changes || passing != t->count) {
            result = ROWS_SOME;
        }
    }
    if (derived != t->count) {
        return derived != 0 ? ROWS_SOME : ROWS_NONE;
    }
    return result;
}

uint64_t query_match_word(const query_state *q, const table *t, size_t word) {
    uint64_t passing = rows_in_word(t, word);
    if (q->info.needs_nothing) {
        passing &= ~scene_rows_in_word(q, t, word);
    }
    uint64_t any = 0;
    bool has_any = false;
    uint64_t derived = q->info.derived_term != 0 ? 0 : UINT64_MAX;
    for (size_t i = 0; i < q->info.filters.count; i++) {
        const row_filter *filter = &q->info.filters.items[i];
        uint64_t set = 0;
        if (table_has(t, filter->id)) {
            set = marks_whole_tables(q, filter) ? UINT64_MAX : table_bits(t, filter->id)[word];
        }
        if (filter->rule == FILTER_PREFAB) {
            derived |= set;
        } else if (filter->rule == FILTER_ANY) {
            any |= set;
            has_any = true;
        } else {
            passing &= filter->rule == FILTER_REQUIRE ? set : ~set;
        }
    }
    return derived & (has_any ? passing & any : passing);
}

size_t query_count(const query_state *q) {
    size_t count = 0;
    for (size_t at = 0; at < q->bindings.count; at += q->stride) {
        const table *t = bound_table(q->bindings.items + at);
        row_match rows = query_match(q, t);
        count += rows == ROWS_ALL ? t->count : 0;
        for (size_t word = 0; rows == ROWS_SOME && word < words_for(t->count); word++) {
            count += weft_count_bits(query_match_word(q, t, word));
        }
    }
    return count;
}

void query_compare_rows(const query_state *q, table *t, size_t first, size_t count) {
    for (size_t term = 0; term + 1 < q->stride; term++) {
        if (role_writes(q->info.query->terms[term].role)) {
            changes_compare(q->store, query_term(q, term), t, first, count);
        }
    }
}

void query_compare_all(const query_state *q) {
    for (size_t at = 0; q->writes_shadowed && at < q->bindings.count; at += q->stride) {
        table *t = bound_table(q->bindings.items + at);
        query_compare_rows(q, t, 0, t->count);
    }
}

static void log_written_rows(const query_state *q, const table *t, const component_store *c) {
    row_match rows = t->count != 0 && table_has(t, c->info->id) ? query_match(q, t) : ROWS_NONE;
    for (size_t word = 0; rows != ROWS_NONE && word < words_for(t->count); word++) {
        for (uint64_t bits = query_match_word(q, t, word); bits != 0; bits &= bits - 1) {
            if (!writes_have_room(c, rows == ROWS_ALL && word == 0 ? t->count - weft_lowest_bit(bits) : 1)) {
                writes_note_all(c);
                return;
            }
            writes_note(c, table_entities(t)[word * 64 + weft_lowest_bit(bits)]);
        }
    }
}

void query_log_writes(const query_state *q) {
    for (size_t term = 0; q->writes_watched && term + 1 < q->stride; term++) {
        const component_store *c = query_term(q, term);
        bool logged = c->followers && role_writes(q->info.query->terms[term].role);
        for (size_t at = 0; logged && at < q->bindings.count; at += q->stride) {
            log_written_rows(q, bound_table(q->bindings.items + at), c);
        }
    }
}

static void settle_matches(const query_state *q, const table *t, const component_store *c, const char *writer) {
    for (size_t word = 0; word < words_for(t->count); word++) {
        for (uint64_t bits = query_match_word(q, t, word); bits != 0; bits &= bits - 1) {
            settle_entity(q->store, c, table_entities(t)[word * 64 + weft_lowest_bit(bits)], writer);
        }
    }
}

void query_settle(query_state *q, const char *writer, bool alone) {
    for (size_t term = 0; q->writes_growable && term + 1 < q->stride; term++) {
        const component_store *c = query_term(q, term);
        if (!role_writes(q->info.query->terms[term].role) || !component_owns(c)) {
            continue;
        }
        if (q->written.overflowed && !alone) {
            for (size_t at = 0; at < q->bindings.count; at += q->stride) {
                settle_matches(q, bound_table(q->bindings.items + at), c, writer);
            }
        } else {
            settle_logged(q->store, c, &q->written, writer);
        }
    }
}

void query_clear_changes(const query_state *q, change_marks *stash) {
    for (size_t i = 0; i < q->info.filters.count; i++) {
        if (q->info.filters.items[i].of_changes) {
            changes_clear(q->store, q->info.filters.items[i].id, stash);
        }
    }
}
