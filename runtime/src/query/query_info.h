/* The constant half of a query: the ids of its terms, and the filters that say which rows of a table match. */
#ifndef WEFT_QUERY_QUERY_INFO_H
#define WEFT_QUERY_QUERY_INFO_H

#include "../storage/layout.h"

/* A row passes if it is set in all REQUIRE bitsets, in no EXCLUDE bitset, and in one ANY bitset if there are any. The
 * last two rules are for `prefabs: derived`, and their marks may be table components: a row must have one of the
 * PREFAB marks if there are any, and none of the NOT_PREFAB marks. */
typedef enum filter_rule { FILTER_REQUIRE, FILTER_EXCLUDE, FILTER_ANY, FILTER_PREFAB, FILTER_NOT_PREFAB } filter_rule;

typedef struct row_filter {
    filter_rule rule;
    uint32_t id;
    bool of_changes; /* the bitset belongs to this query, and is not counted */
} row_filter;

typedef struct query_info {
    const weft_query *query;
    uint32_t *ids; /* one per term */
    ARRAY(row_filter) filters;
    uint64_t excluded_mask; /* to be tested against a table's bitset_mask */
    bool requires_bits;     /* there is a filter other than EXCLUDE */
    bool needs_nothing;     /* it requires no component, so it must skip the entities that stand for scenes */
    bool tracks_changes;
    size_t derived_term; /* one more than the term that the PREFAB filters stand for, or zero */
    bool row_by_row;     /* neighbouring rows need not have neighbouring values */
    bool for_host;       /* loops over it may change the world, and write behind the scheduler's back */
    bool top_level;      /* it is no body's, so a loop that writes has the world to itself */
} query_info;

/* Adds the query's bitsets of changes to the layout. `reader` is the body whose query it is, or NULL. One that is
 * neither a body's nor the host's belongs to an index, and only such a query matches ghosts. */
INTERNAL query_info *query_info_create(memory *mem, store_layout *layout, const weft_query *query,
                                       const weft_label *reader, bool for_host);

static inline bool role_writes(weft_role role) {
    return role == WEFT_ROLE_WRITE || role == WEFT_ROLE_OPTIONAL_WRITE;
}

static inline bool role_is_optional(weft_role role) {
    return role == WEFT_ROLE_OPTIONAL || role == WEFT_ROLE_OPTIONAL_WRITE;
}

/* Whether a body gets the term's values. */
static inline bool role_has_values(weft_role role) {
    return role < WEFT_ROLE_WITH;
}

#endif
