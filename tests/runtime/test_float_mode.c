/* Work runs in the float mode of the thread that made it, and a thread that helps gets its own mode back. */
#include "pool_fixture.h"

#include "support/float_modes.h"

FIXTURE(set_up, tear_down)

typedef struct observation {
    int expected;
    int jobs; /* how many must be running at once, so that each is on a thread of its own */
    atomic_int arrived;
    atomic_int wrong;
} observation;

static void observe(void *data) {
    observation *seen = data;
    seen->wrong += observed_float_mode() != seen->expected;
    seen->arrived++;
    await_value(&seen->arrived, seen->jobs);
}

static void observe_in_job(void *data, size_t index) {
    (void)index;
    observe(data);
}

static void *observe_in_task(weft_tasks unused, void *data) {
    (void)unused;
    observe(data);
    return NULL;
}

TEST_LOOP(loop_runs_in_the_mode_of_its_caller, TWO_THREADS, POOL_KINDS) {
    open_pool(_i);
    for (int round = 0; round <= FLOAT_MODE_COUNT; round++) {
        observation seen = {.expected = round % FLOAT_MODE_COUNT, .jobs = (int)thread_pool_threads(pool)};
        enter_float_mode(seen.expected);
        thread_pool_for(pool, (size_t)seen.jobs, observe_in_job, NULL, &seen);
        ck_assert_int_eq(seen.wrong, 0);
        ck_assert_int_eq(observed_float_mode(), seen.expected);
    }
}

TEST_LOOP(task_runs_in_the_mode_that_it_was_started_in, 0, POOL_KINDS) {
    observation seen[FLOAT_MODE_COUNT] = {0};
    weft_future last = {0};
    open_pool(_i);
    for (int mode = 0; mode < FLOAT_MODE_COUNT; mode++) {
        seen[mode] = (observation){.expected = mode, .jobs = 1};
        enter_float_mode(mode);
        weft_task task = {.run = observe_in_task, .data = &seen[mode], .after = &last, .after_count = 1};
        assert_ok(weft_task_start(tasks, &task, &last));
    }
    enter_float_mode(MODE_DEFAULT);
    assert_ok(weft_future_wait(tasks, last, NULL));
    ck_assert_int_eq(observed_float_mode(), MODE_DEFAULT);
    for (int mode = 0; mode < FLOAT_MODE_COUNT; mode++) {
        ck_assert(seen[mode].arrived == 1 && seen[mode].wrong == 0);
    }
}

TEST_LOOP(thread_of_a_job_system_gets_its_own_mode_back, 1, FLOAT_MODE_COUNT) {
    observation seen = {.expected = MODE_DEFAULT, .jobs = 1};
    open_pool(LATE_JOBS);
    assert_ok(weft_task_start(tasks, &(weft_task){.run = observe_in_task, .data = &seen}, NULL));
    enter_float_mode(_i);
    run_late_jobs();
    ck_assert_int_eq(observed_float_mode(), _i);
    enter_float_mode(MODE_DEFAULT);
    ck_assert(seen.arrived == 1 && seen.wrong == 0);
}

static void round_upward(void *data) {
    (void)data;
    enter_float_mode(MODE_UPWARD);
}

static void do_nothing(void *data, size_t index) {
    (void)data;
    (void)index;
}

TEST_LOOP(mode_that_first_sets_stays_with_the_caller, 0, POOL_KINDS) {
    open_pool(_i);
    thread_pool_for(pool, 4, do_nothing, round_upward, NULL);
    ck_assert_int_eq(observed_float_mode(), MODE_UPWARD);
    enter_float_mode(MODE_DEFAULT);
}

static void print_a_tenth(void *text) {
    (void)snprintf(text, 8, "%.2f", 0.101);
}

TEST(background_job_runs_in_the_mode_of_its_poster) {
    background_thread *background = background_thread_create(&mem);
    char text[8];
    enter_float_mode(MODE_UPWARD);
    background_thread_post(background, print_a_tenth, text);
    for (int mode = FLOAT_MODE_COUNT - 1; mode >= 0; mode--) {
        observation seen = {.expected = mode, .jobs = 1};
        enter_float_mode(mode);
        background_thread_post(background, observe, &seen);
        background_thread_wait(background);
        ck_assert(seen.arrived == 1 && seen.wrong == 0);
    }
    background_thread_destroy(background);
    ck_assert_str_eq(text, "0.11");
}
