/* Sharing one wave of a schedule among threads: whether that pays, and the jobs that it is cut into. */
#ifndef WEFT_SCHEDULE_WAVE_H
#define WEFT_SCHEDULE_WAVE_H

#include "scheduler.h"

/* The groups of one wave, and their runs in this world. */
typedef struct wave {
    const system_group *groups;
    size_t count;
    group_run *runs;
} wave;

static inline group_run *wave_run(wave w, size_t i) {
    return &w.runs[w.groups[i].first_node];
}

static inline void note_cost(group_run *run, uint64_t ns) {
    run->cost = ns < run->last_cost ? ns : run->last_cost;
    run->last_cost = ns;
    run->timings += run->timings < 2;
}

static inline bool is_heavy(const scheduler *s, const group_run *run) {
    return 2 * (run->cost + 1) >= s->min_handoff_ns;
}

/* Both take a wave whose groups have begun. The second runs and ends them, or returns false for want of memory. */
INTERNAL bool wave_is_worth_sharing(const scheduler *s, wave w);
INTERNAL bool wave_share(scheduler *s, wave w);

#endif
