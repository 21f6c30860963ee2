/* A query bound to one store. It caches bindings for each table that can hold a match, in the order of queries, and the
 * store keeps that list up to date as tables come and go. The query's filters then pick the rows. */
#ifndef WEFT_QUERY_QUERY_STATE_H
#define WEFT_QUERY_QUERY_STATE_H

#include "../base/report.h"
#include "../storage/changes.h"
#include "../storage/settle.h"
#include "query_info.h"

/* A row that is being sorted. */
typedef struct order_entry {
    union {
        uint64_t number;
        const void *string;
    } key;
    uint32_t table; /* among the query's */
    uint32_t row;
} order_entry;

/* What a query with `order_by` last sorted: see order.h. */
typedef struct query_order {
    ARRAY(weft_entity) entities;
    ARRAY(order_entry) entries; /* working space; its count stays zero */
    size_t version;             /* it changes whenever the entities do */
    atomic_bool locked;
} query_order;

typedef struct weft_query_state {
    ARRAY(weft_binding) bindings; /* `stride` per table */
    size_t stride;
    query_info info; /* a copy, to save a load per table */
    bool writes_shadowed;
    bool writes_watched;
    bool writes_growable;
    bool whole_tables;  /* a table without excluded rows is one batch, of which nothing need be noted */
    settle_log written; /* if it writes growable values, the rows that its cursors have given */
    store *store;
    reporter *report;
    dirty_list *host_logs; /* the cache's */
    struct weft_query_state *older;
    query_order order;
} query_state;

/* All the queries of one store. */
typedef struct query_cache {
    query_state *newest;
    dirty_list host_logs; /* the host's queries whose `written` has entries */
    store *store;
    reporter *report;
} query_cache;

/* What a store needs in order to keep a cache up to date. */
INTERNAL table_observer query_cache_observer(query_cache *cache);
/* Frees the orders of sorted queries, while no body is running. */
INTERNAL void query_cache_trim(query_cache *cache);
INTERNAL void query_cache_free(query_cache *cache);
/* `fixed` is an arena. */
INTERNAL query_state *query_state_create(query_cache *cache, memory *fixed, const query_info *info);

/* Whether a table can hold a match. `coming` is a sparse component whose bitset counts as being there, or NULL. */
INTERNAL bool query_accepts(const query_state *q, const table *t, const component_store *coming);
/* A table's bindings, or NULL if it cannot hold a match. */
INTERNAL const weft_binding *query_bindings(const query_state *q, const table *t);

/* How many of a table's rows pass the filters. */
typedef enum row_match { ROWS_NONE, ROWS_SOME, ROWS_ALL } row_match;

INTERNAL row_match query_match_by_counts(const query_state *q, const table *t);
/* Which of the 64 rows from `word` * 64 pass. */
INTERNAL uint64_t query_match_word(const query_state *q, const table *t, size_t word);
INTERNAL size_t query_count(const query_state *q);

/* Compares the shadowed components that a query writes, in some rows of one table or in all of its tables. */
INTERNAL void query_compare_rows(const query_state *q, table *t, size_t first, size_t count);
INTERNAL void query_compare_all(const query_state *q);
/* Tells the write logs that the query's rows may have been written. */
INTERNAL void query_log_writes(const query_state *q);
/* Settles what the query writes in the rows of its log. Unless the writer was `alone` in the world,
 * other threads may be at the rows that the query does not match. */
INTERNAL void query_settle(query_state *q, const char *writer, bool alone);
/* Calls changes_clear for each of the query's bitsets of changes. */
INTERNAL void query_clear_changes(const query_state *q, change_marks *stash);

static inline table *bound_table(const weft_binding *bindings) {
    return (table *)bindings[0].owner;
}

static inline component_store *query_term(const query_state *q, size_t term) {
    return &q->store->components[q->info.ids[term]];
}

/* Whether the rows that a query gives out must be settled or compared later. */
static inline bool query_logs_rows(const query_state *q) {
    return q->writes_growable || (q->writes_shadowed && q->info.for_host);
}

static inline row_match query_match(const query_state *q, const table *t) {
    bool unfiltered = !q->info.requires_bits && (t->bitset_mask & q->info.excluded_mask) == 0;
    return WEFT_LIKELY(unfiltered) ? ROWS_ALL : query_match_by_counts(q, t);
}

#endif
