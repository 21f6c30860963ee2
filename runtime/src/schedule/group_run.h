/* One run of a system_group: deciding which of its systems run, splitting their rows into jobs, and running a job. */
#ifndef WEFT_SCHEDULE_GROUP_RUN_H
#define WEFT_SCHEDULE_GROUP_RUN_H

#include "system_instance.h"

/* Each world keeps one per group, so that it remembers the group's cost. */
typedef struct group_run {
    const system_group *group;
    bound_body **running; /* has room for all of the group's systems */
    size_t running_count;
    bool has_extras; /* some running system needs more than its time */
    size_t job_count;
    size_t rows;        /* in the tables of the running systems, if there is more than one job */
    uint64_t jobs_ns;   /* what those took together */
    uint64_t last_cost; /* nanoseconds, when last measured */
    uint64_t cost;      /* the lesser of the last two, since an interrupt can make any one look long */
    uint32_t timings;   /* so far, up to two */
} group_run;

/* Decides which systems run, and fills in their contexts. `nodes` are those of the group's schedule. */
INTERNAL void group_begin(group_run *run, system_instance *systems, const schedule_node *nodes, const weft_time *time);
/* Splits the rows into at most `most` jobs. */
INTERNAL void group_split(group_run *run, size_t most);
/* With a profiler, each system is timed, and takes all of the job's rows before the next. */
INTERNAL void group_run_job(const group_run *run, size_t job, const weft_profiler *profiler);
INTERNAL void group_end(group_run *run);

/* A world no larger than a block is not worth tiling or splitting. */
INTERNAL bool spans_blocks(const world_state *state);

static inline void zone_begin(const weft_profiler *profiler, const char *name) {
    if (profiler && profiler->begin) {
        profiler->begin(profiler->user, name);
    }
}

static inline void zone_end(const weft_profiler *profiler, const char *name) {
    if (profiler && profiler->end) {
        profiler->end(profiler->user, name);
    }
}

#endif
