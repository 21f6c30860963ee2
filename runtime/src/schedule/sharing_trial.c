#include "sharing_trial.h"

/* The first run of a round finds the data in the wrong caches, and does not count. */
enum { RUNS_PER_ROUND = 3 };
/* Sharing is tried again after so many, since the system may have moved the threads. */
enum { MOST_ALONE_ROUNDS = 32 };
/* A longer run has more data than the caches hold, and a trial would be felt. */
enum { LONGEST_TRIAL_NS = 10000000 };

uint64_t sharing_trial_alone_ns(const sharing_trial *trial) {
    return trial->alone_rounds != 0 ? trial->shared_ns : 0;
}

static bool alone_is_faster(const sharing_trial *trial) {
    return trial->alone_ns + trial->alone_ns / 8 < trial->shared_ns;
}

/* A failed trial takes at most twice as long as a shared run. After one, the next comes only when shared runs have come
 * to take longer than it did, or have shrunk so far that it says nothing about them. */
static bool is_worth_trying(const sharing_trial *trial) {
    return trial->shared_ns < LONGEST_TRIAL_NS && (alone_is_faster(trial) || trial->alone_ns > 4 * trial->shared_ns);
}

void sharing_trial_note_run(sharing_trial *trial, uint64_t ns) {
    bool alone = trial->alone_rounds != 0;
    bool failed = alone && ns > trial->shared_ns + trial->shared_ns / 4;
    if (++trial->runs <= 2 || ns < trial->best_ns || failed) {
        trial->best_ns = ns;
    }
    if (trial->runs < RUNS_PER_ROUND && !failed) {
        return;
    }
    trial->runs = 0;
    if (alone) {
        trial->alone_ns = trial->best_ns;
        bool stays = alone_is_faster(trial) && trial->alone_rounds < MOST_ALONE_ROUNDS;
        trial->alone_rounds = stays ? trial->alone_rounds + 1 : 0;
    } else {
        trial->shared_ns = trial->best_ns;
        trial->alone_rounds = is_worth_trying(trial);
    }
}
