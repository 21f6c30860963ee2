/* The choice between sharing a phase and running it alone, on made-up times. */
#include "schedule/sharing_trial.c"

#include "support/test.h"

enum { MS = 1000000 };

typedef struct outcome {
    int alone_runs;
    uint64_t total_ns;
    uint64_t longest_ns;
} outcome;

/* A run that is not done when its time alone is up does the rest at the shared speed. */
static outcome play(sharing_trial *trial, int runs, uint64_t alone_ns, uint64_t shared_ns) {
    outcome seen = {0};
    for (int run = 0; run < runs; run++) {
        uint64_t allowed = sharing_trial_alone_ns(trial);
        uint64_t ns = alone_ns <= allowed ? alone_ns : allowed + shared_ns * (alone_ns - allowed) / alone_ns;
        sharing_trial_note_run(trial, ns);
        seen.alone_runs += allowed != 0;
        seen.total_ns += ns;
        seen.longest_ns = ns > seen.longest_ns ? ns : seen.longest_ns;
    }
    return seen;
}

TEST(work_that_gains_from_threads_is_tried_alone_seldom_and_for_a_limited_time) {
    outcome seen = play(&(sharing_trial){0}, 10000, 16 * MS, MS);
    ck_assert_int_eq(seen.alone_runs, 7);
    ck_assert_uint_lt(seen.longest_ns, 2 * MS);
}

TEST(work_that_loses_by_threads_takes_little_longer_than_on_one) {
    outcome seen = play(&(sharing_trial){0}, 1000, MS, 2 * MS);
    ck_assert_uint_lt(seen.total_ns, 1040 * MS);
}

TEST(work_is_shared_when_both_ways_are_alike) {
    ck_assert_int_lt(play(&(sharing_trial){0}, 1000, MS, MS + MS / 20).alone_runs, 20);
}

TEST(a_long_run_is_never_tried_alone) {
    ck_assert_int_eq(play(&(sharing_trial){0}, 1000, 10 * MS, 20 * MS).alone_runs, 0);
}

TEST(the_choice_follows_the_machine) {
    sharing_trial trial = {0};
    play(&trial, 50, 3 * MS, 2 * MS);
    ck_assert_int_gt(play(&trial, 200, 3 * MS, 5 * MS).alone_runs, 180);
    play(&trial, RUNS_PER_ROUND * (MOST_ALONE_ROUNDS + 1), 3 * MS, 2 * MS);
    ck_assert_int_le(play(&trial, 200, 3 * MS, 2 * MS).alone_runs, 2);
}

TEST(the_choice_follows_the_work) {
    sharing_trial trial = {0};
    play(&trial, 50, MS, 2 * MS);
    ck_assert_int_le(play(&trial, 200, 16 * MS, 8 * MS).alone_runs, 5);
    play(&trial, 200, MS / 10, MS / 5);
    ck_assert_int_gt(play(&trial, 200, MS / 10, MS / 5).alone_runs, 180);
}

TEST(one_slow_run_does_not_end_running_alone_for_long) {
    sharing_trial trial = {0};
    play(&trial, 50, MS, 2 * MS);
    sharing_trial_note_run(&trial, 9 * MS);
    ck_assert_int_ge(play(&trial, 50, MS, 2 * MS).alone_runs, 50 - RUNS_PER_ROUND);
}
