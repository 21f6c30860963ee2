/* A search is a query bound to one store. It keeps bindings for each table that can hold a match, in the order of
 * queries, and a sieve of planes that says which of their rows do. */
#ifndef WEFT_STORE_SEARCH_H
#define WEFT_STORE_SEARCH_H

#include "storage.h"

/* A row passes if it is set on all NEED planes, on no AVOID plane, and on one ANY plane if there are any. */
typedef enum sieve_rule { SIEVE_NEED, SIEVE_AVOID, SIEVE_ANY } sieve_rule;

typedef struct sieve_test {
    sieve_rule rule;
    uint32_t plane;
    bool pending; /* a plane of changes, which belongs to this search */
} sieve_test;

struct weft_query_state {
    ARRAY(weft_binding) bindings; /* `stride` per table */
    size_t stride;
    uint64_t revision;   /* counts the changes to its list of tables */
    uint64_t avoid_mask; /* to be tested against a table's plane_mask */
    bool needs;          /* the sieve has a NEED or ANY test */
    bool row_by_row;     /* neighbouring rows need not have neighbouring values */
    bool writes_watched;
    bool lends; /* loops over it may change the world, and write behind the scheduler's back */
    const weft_query *query;
    struct store *store;
    ARRAY(storage *) storages; /* one per term */
    ARRAY(sieve_test) sieve;
};

/* How many of a table's rows pass the sieve. */
typedef enum verdict { ROWS_NONE, ROWS_SOME, ROWS_ALL } verdict;

INTERNAL void search_free(memory *mem, weft_query_state *search);
INTERNAL bool search_add_test(memory *mem, weft_query_state *search, sieve_test test);
/* Whether only entities with a component can match. */
INTERNAL bool search_requires(const weft_query_state *search, const storage *s);
/* A table can hold a match if it has the columns or the plane of each such component, and no column that is barred. */
INTERNAL bool search_accepts(const weft_query_state *search, const table *t);
/* Needs room for `stride` more bindings. */
INTERNAL void search_admit(weft_query_state *search, const table *t);
/* Forgets the tables whose id is zero, or that have lost a plane that it needs. */
INTERNAL void search_prune(weft_query_state *search);
/* A table's bindings, or NULL if the search does not accept it. */
INTERNAL const weft_binding *search_bindings(const weft_query_state *search, const table *t);
INTERNAL verdict search_weigh(const weft_query_state *search, const table *t);
/* Which of the 64 rows from `word` * 64 pass. */
INTERNAL uint64_t search_sift(const weft_query_state *search, const table *t, size_t word);

static inline table *bound_table(const weft_binding *bindings) {
    return (table *)bindings[0].owner;
}

static inline verdict search_judge(const weft_query_state *search, const table *t) {
    return !search->needs && (t->plane_mask & search->avoid_mask) == 0 ? ROWS_ALL : search_weigh(search, t);
}

/* The bits of `word` that stand for rows of the table. */
static inline uint64_t rows_in_word(const table *t, size_t word) {
    size_t rest = t->count - word * 64;
    return rest >= 64 ? UINT64_MAX : ((uint64_t)1 << rest) - 1;
}

static inline bool role_writes(weft_role role) {
    return role == WEFT_ROLE_WRITE || role == WEFT_ROLE_OPTIONAL_WRITE;
}

static inline bool role_is_optional(weft_role role) {
    return role == WEFT_ROLE_OPTIONAL || role == WEFT_ROLE_OPTIONAL_WRITE;
}

#endif
