/* A body bound to one world: its context, filled in from its access table, and all that the context points to.
 *
 * When a system's rows are split, each job has its own context, commands, events and contributions. Jobs are handed in
 * in order, which is row order, so the split leaves no trace. */
#ifndef WEFT_SCHEDULE_BOUND_BODY_H
#define WEFT_SCHEDULE_BOUND_BODY_H

#include "../commands/commit.h"
#include "../commands/reducer.h"
#include "../commands/scratch.h"
#include "../threads/thread_pool.h"
#include "plan.h"
#include "prefetcher.h"
#include "weft/observe.h"

/* Rows run in blocks: see row_driver.h. Those of a tiled table that is too long for the caches are short, so that
 * fetching the next overlaps with the work on this one. */
enum { BLOCK_ROWS = 512, LONG_TABLE = 32768, SHORT_BLOCK_ROWS = 128 };

typedef struct job_context {
    _Alignas(CACHE_LINE) char *ctx; /* the struct that the body gets */
    accessor *accessors;
    reducer *reducers;
    scratch_space *scratch; /* NULL unless the body has it */
    command_queue commands;
    prefetcher prefetcher;
    uint64_t ns; /* spent in the body while a profile was on */
} job_context;

/* A member of the context that is filled in anew for each run. */
typedef struct bound_access {
    weft_access_kind kind;
    bool hold;
    bool consumes;
    bool outer;
    size_t offset;
    void *source; /* a singleton, tracker, event_reader, weft_computation, weft_state or accessor */
    value_vec
        copy; /* an exclusive system or a consumer reads a copy of its events, since it makes their queue change */
    uint64_t first_event; /* the number of the first in that copy */
} bound_access;

typedef struct bound_body {
    const weft_body *body;
    query_state *each;
    void *ctx;            /* the first job's */
    weft_time *only_time; /* that context's time, if there is nothing else to do before or after a run; else NULL */
    size_t plain_rows; /* a table with at most this many rows, which all pass, needs nothing but the generated loop */
    ARRAY(job_context *) jobs;
    size_t jobs_used; /* since the last commit */
    ARRAY(bound_access) refreshed;
    ARRAY(index_state *) indexes;
    bool tracks_changes; /* it reads changes, or writes a component that is watched */
    bool settles;        /* it writes something that has growable fields */
    bool prefetches;
    bool sorts; /* one of its queries has `order_by` */
    const body_plan *plan;
    struct bound_app *app;
    query_state **queries;
    command_source source;
    change_marks before_nested; /* for an exclusive system that runs others: the changes that this run is to see, */
    change_marks during_nested; /* and those that the others left for its next */
} bound_body;

/* Who is changing the world, for observers. */
typedef struct named_actor {
    weft_actor kind;
    const weft_label *label; /* or NULL */
} named_actor;

/* The bodies of one world, and what they are bound to. */
typedef struct bound_app {
    const app_plan *plan;
    world_state *state;
    world_state *outer; /* the main world's, for a sub-app */
    const index_set *indexes;
    const index_set *outer_indexes;
    committer *commit;
    thread_pool *pool;
    bound_body *bodies;            /* in the order of the plan's */
    body_counters *counters;       /* the same, in whole cache lines */
    weft_time now;                 /* what hooks are told */
    const weft_schedule *schedule; /* the innermost that is under way, or NULL */
    named_actor acting;            /* whose changes set off the hooks that run now */
    /* NULL unless an observer asks for it. */
    void (*acted)(void *world, weft_actor actor, const char *name);
} bound_app;

static inline void app_tell_acted(const bound_app *app, named_actor who) {
    if (app->acted) {
        app->acted(app->commit->context.world, who.kind, who.label ? who.label->name : NULL);
    }
}

/* `app` starts with the members before `bodies`. After a failure, bodies_free still works. */
INTERNAL bool bodies_bind(bound_app *app);
INTERNAL void bodies_free(bound_app *app);
/* Gives back the memory of the queues, while no command is queued. */
INTERNAL void bodies_trim(bound_app *app);
/* Readies up to `count` jobs from the first one's context, and returns how many there was memory for. */
INTERNAL size_t body_split(bound_body *b, size_t count);

static inline size_t counters_size(const app_plan *plan) {
    return plan->bodies.count * sizeof(body_counters);
}

#endif
