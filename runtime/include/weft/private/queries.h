/* Part of weft/contract.h: what a query is made of, and the cursor that walks its rows. */
#ifndef WEFT_PRIVATE_QUERIES_H
#define WEFT_PRIVATE_QUERIES_H

#include "../../weft.h"

WEFT_BEGIN_C

typedef enum weft_role {
    WEFT_ROLE_READ,
    WEFT_ROLE_WRITE,
    WEFT_ROLE_OPTIONAL,
    WEFT_ROLE_OPTIONAL_WRITE,
    WEFT_ROLE_WITH,
    WEFT_ROLE_WITHOUT,
    WEFT_ROLE_ADDED, /* this and the next two imply WITH */
    WEFT_ROLE_CHANGED,
    WEFT_ROLE_ANY_CHANGED
} weft_role;

/* Which side of a flag a query sees: active or enabled, the opposite, or both. */
typedef enum weft_flag_filter { WEFT_MATCH_ON, WEFT_MATCH_OFF, WEFT_MATCH_ALL } weft_flag_filter;

typedef struct weft_term {
    const weft_component *component; /* or a prefab's or pool's mark */
    weft_role role;
} weft_term;

/* One field of `order_by`. */
typedef struct weft_order_key {
    size_t term;
    size_t column; /* among those of the term */
    size_t offset; /* in the component's struct */
    const weft_type *type;
    bool descending;
} weft_order_key;

struct weft_query {
    const char *name; /* unique within its body: "each", "towers", "camera.targets" */
    const weft_term *terms;
    size_t term_count;
    weft_flag_filter entities;
    weft_flag_filter components;
    bool parents_first;
    bool derived; /* a prefab's mark also stands for those of the prefabs that extend it */
    const weft_order_key *order;
    size_t order_count;
};

/* A query bound to a world, with the tables that it matches. */
typedef struct weft_query_state weft_query_state;

/* Where a sparse component's values are: in row `rows[entity.index] - 1` of its columns, if that entry is not zero. */
typedef struct weft_sparse {
    uint32_t *rows;
    uint32_t extent;
    void *const *columns;
} weft_sparse;

/* One term's place in one table. bindings[0] holds the entities and bindings[1 + t] term t. `columns` has one entry per
 * field with `layout: fields` and one otherwise; it is NULL for a tag, and for an optional term that the table lacks.
 */
typedef struct weft_binding {
    void *const *columns;
    const void *owner;
} weft_binding;

WEFT_INLINE const weft_entity *weft_bound_entities(const weft_binding *bindings) {
    return (const weft_entity *)bindings[0].columns[0];
}

/* The row in the columns of a sparse term, for an entity that has it. A table term's row is the entity's own. */
WEFT_INLINE size_t weft_sparse_row(weft_binding binding, weft_entity entity) {
    return ((const weft_sparse *)binding.owner)->rows[entity.index] - 1;
}

/* Tests of one row, for any storage. `slot` is an index into `bindings`. */
bool weft_row_has(const weft_binding *bindings, size_t slot, size_t row);
bool weft_row_enabled(const weft_binding *bindings, size_t slot, size_t row); /* has it, and it is on */
bool weft_row_active(const weft_binding *bindings, size_t row);

/* A place in a query. It holds no lock, so a loop may be left by any route. */
typedef struct weft_cursor {
    const weft_query_state *state; /* NULL for a cursor that yields nothing */
    const weft_binding *bindings;
    const uint64_t *version; /* the store's count of row moves, which must stay `seen` */
    uint64_t seen;
    uint64_t bits; /* rows still to yield, counted from `base` */
    size_t base;
    size_t match;     /* with order_by: the version of the order, */
    size_t next_row;  /* and the place in it */
    weft_entity root; /* with parents_first: the tree being walked, */
    weft_entity node; /* and the place in it */
    bool in_trees;
} weft_cursor;

const weft_query_state *weft_world_query_state(const weft_world *world,
                                               const weft_query *query); /* NULL after a mistake */
weft_cursor weft_query_begin(const weft_query_state *q);
size_t weft_query_count(const weft_query_state *q);
weft_status weft_query_sort(const weft_query_state *q);
/* The bindings and row of one entity, or NULL if the query does not match it. */
const weft_binding *weft_query_find(const weft_query_state *q, weft_entity entity, size_t *row);
bool weft_cursor_refill(weft_cursor *cursor);

/* The next row, to be read through `cursor->bindings`. */
WEFT_INLINE bool weft_cursor_next(weft_cursor *cursor, size_t *row) {
    if (!WEFT_LIKELY(cursor->bits != 0 && *cursor->version == cursor->seen)) {
        weft_cursor refilled = *cursor; /* the copy escapes, so the cursor itself can stay in registers */
        bool found = weft_cursor_refill(&refilled);
        *cursor = refilled;
        if (!found) {
            return false;
        }
    }
    *row = cursor->base + weft_lowest_bit(cursor->bits);
    cursor->bits &= cursor->bits - 1;
    return true;
}

/* The next run of rows. It is one row long if a term's values are sparse, or an optional term is sparse or toggled. */
bool weft_cursor_next_batch(weft_cursor *cursor, size_t *first, size_t *count);

WEFT_END_C

#endif
