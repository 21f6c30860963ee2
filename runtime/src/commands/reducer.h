/* A reducer takes one job's contributions to one field, and folds them in so that the split of rows leaves no trace.
 *
 * A body only adds its contributions to a small batch. They are then dealt with in a loop of their own, where their
 * cache misses overlap. If the system cannot read the field, a batch is folded at once: always when the job has all the
 * rows, and when order makes no difference, whenever no other job is folding. Any other batch is logged, in buckets by
 * address. All that goes to one number is then in one bucket of each job, in row order, so when the system ends threads
 * can fold different buckets side by side.
 *
 * Finding an entity's row already spaces out the misses, so a batch gains a component nothing. Where it would be folded
 * at once, and nothing watches the component, the body folds each contribution directly.
 *
 * A resource's contributions are first gathered in partials: in a private copy of the field if that is small, and
 * otherwise, for a sum of floats, in a list whose duplicates are merged. Only a sum of floats can tell where a partial
 * ends, so only it ends one every PARTIAL_ROWS rows. */
#ifndef WEFT_COMMANDS_REDUCER_H
#define WEFT_COMMANDS_REDUCER_H

#include "accessor.h"

enum { PARTIAL_ROWS = 128, BATCH_LENGTH = 64, MAX_BUCKETS = 32 };

typedef ARRAY(weft_contribution) contribution_list;

typedef struct reducer {
    _Alignas(CACHE_LINE) weft_reducer shared; /* first: a handle points here */
    const weft_reduction *reduction;
    world_state *state;
    const weft_label *system;
    const singleton *resource;
    weft_contribution *batch; /* empty for a field that is copied */
    contribution_list *log;   /* one for each bucket */
    size_t bucket_count;      /* a power of two */
    bool in_place;            /* nothing needs logging in this run */
    atomic_bool *own_turn;    /* set while a job folds; on a cache line of its own */
    atomic_bool *turn;        /* the first job's, if jobs may take turns to fold in this run; else NULL */
    contribution_list unmerged;
    ARRAY(size_t) firsts; /* while merging, a hash table: one more than the place of an address's first contribution */
} reducer;

/* `component` is NULL for a resource. The reducer's fixed parts come from the state's arena. */
INTERNAL bool reducer_init(reducer *r, const weft_reduction *reduction, world_state *state, const weft_label *system,
                           const component_store *component, uint32_t threads);
/* Gives back the memory of a reducer that holds nothing. It can be used again. */
INTERNAL void reducer_trim(reducer *r);

/* `first` is the same reducer of the first job, or NULL if this job has all of the system's rows. */
INTERNAL void reducer_begin(reducer *r, const reducer *first);
INTERNAL void reducer_end_batch(reducer *r);
INTERNAL void reducer_end_partial(reducer *r);
/* The number of contributions in the log. */
INTERNAL size_t reducer_logged(const reducer *r);
/* Once the system and its last batch have ended, each bucket is folded, and then the last partial. */
INTERNAL void reducer_fold_bucket(reducer *r, size_t number);
INTERNAL void reducer_finish(reducer *r);

static inline bool has_ordered_partials(const weft_reduction *reduction) {
    return reduction->ordered && reduction->resource;
}

#endif
