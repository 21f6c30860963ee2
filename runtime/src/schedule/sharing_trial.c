#include "sharing_trial.h"

/* The first run of a round finds the data in the wrong caches, and does not count. */
enum { RUNS_PER_ROUND = 3 };
/* Sharing is tried again after so many, since the system may have moved the threads. */
enum { MOST_ALONE_ROUNDS = 32 };
/* One slow run can lose a trial, so a lost one is repeated, after this many times as long a wait as the last. */
enum { BACKOFF = 4, LONGEST_WAIT = 4096 };
/* A longer run has more data than the caches hold, and a trial would be felt. */
enum { LONGEST_TRIAL_NS = 10000000 };

uint64_t sharing_trial_alone_ns(const sharing_trial *trial) {
    return trial->alone_rounds != 0 ? trial->shared_ns : 0;
}

static bool alone_is_faster(const sharing_trial *trial) {
    return trial->alone_ns + trial->alone_ns / 16 < trial->shared_ns;
}

static void end_alone_round(sharing_trial *trial) {
    trial->alone_ns = trial->best_ns;
    bool won = alone_is_faster(trial);
    trial->alone_rounds = won && trial->alone_rounds < MOST_ALONE_ROUNDS ? trial->alone_rounds + 1 : 0;
    trial->wait = won ? 0 : (uint32_t)min_size(BACKOFF * trial->wait + 1, LONGEST_WAIT);
    trial->shared_rounds = 0;
}

static void end_shared_round(sharing_trial *trial) {
    trial->shared_ns = trial->best_ns;
    bool due = ++trial->shared_rounds >= trial->wait || alone_is_faster(trial);
    trial->alone_rounds = due && trial->shared_ns < LONGEST_TRIAL_NS;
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
        end_alone_round(trial);
    } else {
        end_shared_round(trial);
    }
}
