/* What every kind of index shares: the query that says which entities it holds, a write log that says what may have
 * changed, and the one call that brings it up to date. That call comes before a reading body begins, or when the host
 * asks, while no body runs. Between two such calls an index only reads its own memory, so threads share it freely.
 *
 * An index is not state. A world that only holds a state has none, and what an index gives must follow from the state
 * alone, however the world came to it. */
#ifndef WEFT_INDEX_INDEX_H
#define WEFT_INDEX_INDEX_H

#include "../state/world_state.h"
#include "../storage/write_log.h"
#include "../threads/thread_pool.h"

typedef struct weft_index_state index_state;

typedef struct index_kind {
    size_t size; /* of its struct, which starts with an index_state and is otherwise zeroed */
    /* Sets up what never grows, in the state's arena. */
    bool (*init)(index_state *index);
    /* Takes in what `log` says, which may be nothing. False if there is no memory, and `release` then follows. */
    bool (*update)(index_state *index, thread_pool *pool);
    /* Frees all that `update` took. The log of the next update will say that any entity may have changed. */
    void (*release)(index_state *index);
    /* Finishes what `update` put off, so that any thread may then ask anything. It may be NULL. */
    bool (*finish)(index_state *index);
    bool lists_entities; /* it gains from knowing which entities changed, and not only that some did */
} index_kind;

/* The constant half of an index. The values that it reads are those of the query's WEFT_ROLE_READ terms. */
typedef struct index_info {
    const index_kind *kind;
    const weft_index *index;
    const query_info *query;
} index_info;

typedef ARRAY(index_info) index_layout;

struct weft_index_state {
    const void *shared; /* first: what the inline functions of weft/contract.h read, if any do */
    const index_info *info;
    world_state *state;
    query_state *query;
    write_log log;
};

/* A world's indexes, in the order of the layout. */
typedef struct index_set {
    index_state **items;
    size_t count;
} index_set;

/* Adds an index to a layout, and marks the components whose values it reads as watched. `mem` is an arena. */
INTERNAL bool index_layout_add(memory *mem, index_layout *layout, store_layout *stored, const index_kind *kind,
                               const weft_index *index);
/* The place of the first index that was added for this table; the layout's count if there is none. */
INTERNAL size_t index_layout_find(const index_layout *layout, const weft_index *index);

/* After a failure, indexes_release still works. */
INTERNAL bool indexes_init(index_set *set, const index_layout *layout, world_state *state);
/* Gives back their memory. Each is built anew when it is next read. */
INTERNAL void indexes_release(const index_set *set);

/* Brings an index up to date. False if there is no memory, and then it must not be read. */
INTERNAL bool index_refresh(index_state *index, thread_pool *pool);
/* The same, with nothing put off, as a body needs it. */
INTERNAL bool index_refresh_fully(index_state *index, thread_pool *pool);

#endif
