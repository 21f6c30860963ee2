/* Threads that touch the same data pass its cache lines back and forth. Between cores that share no cache, that can
 * cost more than the second thread gains, and no one wave shows it, since later waves and the commit pay too. So a
 * whole phase is timed both ways, in rounds of a few runs, and goes on in the faster. Results are the same. */
#ifndef WEFT_SCHEDULE_SHARING_TRIAL_H
#define WEFT_SCHEDULE_SHARING_TRIAL_H

#include "../base/internal.h"

/* It starts zeroed, and then shares. */
typedef struct sharing_trial {
    uint64_t shared_ns; /* what a run took in the last round of each kind */
    uint64_t alone_ns;
    uint64_t best_ns;       /* in this round */
    uint32_t runs;          /* the same */
    uint32_t alone_rounds;  /* in a row, with this one; zero while work is shared */
    uint32_t shared_rounds; /* since the last one alone, */
    uint32_t wait;          /* and how many of them come before the next */
} sharing_trial;

/* For how long the next run keeps its work on the calling thread. It shares whatever is left by then, so a trial that
 * fails, or a frame with unusually much to do, loses no more than this. */
INTERNAL uint64_t sharing_trial_alone_ns(const sharing_trial *trial);
INTERNAL void sharing_trial_note_run(sharing_trial *trial, uint64_t ns);

#endif
