/* Tasks, futures and weft_parallel_for, with every kind of helper. */
#include "pool_fixture.h"

FIXTURE(set_up, tear_down)

typedef void *(*task_body)(weft_tasks own, void *data);

/* Aborts, since tasks call it too. */
static weft_future start_after(task_body run, void *data, const weft_future *after, size_t after_count) {
    weft_future future;
    weft_task task = {.run = run, .data = data, .after = after, .after_count = after_count};
    if (weft_task_start(tasks, &task, &future) != WEFT_OK) {
        abort();
    }
    return future;
}

static weft_future start(task_body run, void *data) {
    return start_after(run, data, NULL, 0);
}

static void *increment(weft_tasks own, void *data) {
    (void)own;
    ++*(int *)data;
    return data;
}

TEST_LOOP(future_gives_its_result_once, 0, POOL_KINDS) {
    open_pool(_i);
    int runs = 0;
    void *result = NULL;
    weft_future future = start(increment, &runs);
    assert_ok(weft_future_wait(tasks, future, &result));
    ck_assert(result == &runs && runs == 1);
    weft_future successor = start(increment, &runs);
    ck_assert_uint_eq(successor.index, future.index);
    ck_assert(weft_future_ready(tasks, future));
    ck_assert_int_eq(weft_future_wait(tasks, future, &result), WEFT_NOT_FOUND);
    ck_assert_ptr_null(result);
    ck_assert_int_eq(weft_future_drop(tasks, future), WEFT_NOT_FOUND);
    assert_ok(weft_future_wait(tasks, successor, NULL));
}

TEST_LOOP(task_that_is_only_polled_finishes, 0, POOL_KINDS) {
    open_pool(_i);
    int runs = 0;
    weft_future future = start(increment, &runs);
    while (!weft_future_ready(tasks, future)) {
        run_late_jobs();
    }
    ck_assert_int_eq(runs, 1);
}

typedef struct two_tasks {
    weft_future futures[2];
    int runs[2];
} two_tasks;

static void start_from_job(void *data, size_t index) {
    two_tasks *started = data;
    started->futures[index] = start(increment, &started->runs[index]);
}

TEST_LOOP(task_started_inside_a_loop_finishes_without_a_wait, 0, POOL_KINDS) {
    two_tasks started = {0};
    open_pool(_i);
    thread_pool_for(pool, 2, start_from_job, NULL, &started);
    while (!weft_future_ready(tasks, started.futures[0]) || !weft_future_ready(tasks, started.futures[1])) {
        run_late_jobs();
    }
    ck_assert(started.runs[0] == 1 && started.runs[1] == 1);
}

static void *fibonacci(weft_tasks own, void *data) {
    int *n = data;
    if (*n >= 2) {
        int parts[2] = {*n - 1, *n - 2};
        weft_future futures[2] = {start(fibonacci, &parts[0]), start(fibonacci, &parts[1])};
        weft_future_wait(own, futures[0], NULL);
        weft_future_wait(own, futures[1], NULL);
        *n = parts[0] + parts[1];
    }
    return NULL;
}

TEST_LOOP(tasks_wait_on_tasks, 0, POOL_KINDS) {
    open_pool(_i);
    int n = 15;
    assert_ok(weft_future_wait(tasks, start(fibonacci, &n), NULL));
    ck_assert_int_eq(n, 610);
}

enum { CHAIN = 100000 };
static int links[CHAIN + 1];

static void *follow_link(weft_tasks own, void *data) {
    (void)own;
    int *link = data;
    link[1] = link[0] + 1;
    return NULL;
}

/* Runs as a task, so that a pool with no helpers does not run each link as it starts. */
static void *build_chain_and_wait(weft_tasks own, void *data) {
    weft_future last = {0};
    for (size_t i = 0; i < CHAIN; i++) {
        weft_future before = last;
        weft_task_start(own, &(weft_task){follow_link, &links[i], &last, 1}, &last);
        weft_future_drop(own, before);
    }
    weft_future_wait(own, last, NULL);
    *(int *)data = links[CHAIN];
    return NULL;
}

TEST_LOOP(long_chain_runs_in_order, 0, POOL_KINDS) {
    open_pool(_i);
    int length = 0;
    assert_ok(weft_future_wait(tasks, start(build_chain_and_wait, &length), NULL));
    ck_assert_int_eq(length, CHAIN);
}

typedef struct node {
    const struct node *inputs[2];
    weft_future future;
    uint64_t paths;
} node;

static void *sum_paths(weft_tasks own, void *data) {
    (void)own;
    node *self = data;
    self->paths = self->inputs[0]->paths + self->inputs[1]->paths;
    return NULL;
}

TEST_LOOP(stacked_diamonds_run_in_order, 0, POOL_KINDS) {
    open_pool(_i);
    node levels[61][2] = {{{.paths = 1}, {.paths = 1}}};
    for (size_t level = 1; level <= 60; level++) {
        const node *below = levels[level - 1];
        weft_future after[] = {below[0].future, below[1].future, below[0].future};
        for (node *made = levels[level]; made < levels[level] + 2; made++) {
            *made = (node){.inputs = {&below[0], &below[1]}};
            made->future = start_after(sum_paths, made, after, 3);
        }
    }
    for (size_t side = 0; side < 2; side++) {
        assert_ok(weft_future_wait(tasks, levels[60][side].future, NULL));
        ck_assert_uint_eq(levels[60][side].paths, UINT64_C(1) << 60);
    }
}

TEST(waiting_runs_what_is_needed_and_nothing_else) {
    open_pool(LATE_JOBS);
    int unrelated = 0;
    int needed = 0;
    start(increment, &unrelated);
    weft_future earlier = start(increment, &needed);
    start_after(increment, &unrelated, &earlier, 1);
    assert_ok(weft_future_wait(tasks, start_after(increment, &needed, &earlier, 1), NULL));
    ck_assert(needed == 2 && unrelated == 0);
    run_late_jobs();
    ck_assert_int_eq(unrelated, 2);
}

static void meet_in_range(void *data, size_t first, size_t count) {
    (void)first;
    (void)count;
    ++*(atomic_int *)data;
    await_value(data, 2);
}

static void *run_meeting_loop(weft_tasks own, void *arrived) {
    weft_parallel_for(own, 2, 1, meet_in_range, arrived);
    return NULL;
}

TEST(waiting_helps_with_the_loop_of_a_running_task) {
    open_pool(TWO_THREADS);
    atomic_int arrived = 0;
    weft_future future = start(run_meeting_loop, &arrived);
    await_value(&arrived, 1);
    assert_ok(weft_future_wait(tasks, future, NULL));
    ck_assert_int_eq(arrived, 2);
}

typedef struct waiter {
    weft_future awaited;
    weft_status status;
} waiter;

static void *wait_for(weft_tasks own, void *data) {
    waiter *self = data;
    self->status = weft_future_wait(own, self->awaited, NULL);
    return NULL;
}

TEST_LOOP(task_that_waits_for_itself_or_its_dependent_is_refused, 0, 2) {
    open_pool(LATE_JOBS);
    int runs = 0;
    waiter self = {0};
    weft_future futures[2] = {start(wait_for, &self)};
    futures[1] = start_after(increment, &runs, futures, 1);
    self.awaited = futures[_i];
    assert_ok(weft_future_wait(tasks, futures[1], NULL));
    ck_assert_int_eq(self.status, WEFT_BAD_VALUE);
    ck_assert_int_eq(runs, 1);
}

TEST_LOOP(one_of_two_waiters_gets_the_result, 0, POOL_KINDS) {
    open_pool(_i);
    int n = 12;
    waiter both[2] = {{start(fibonacci, &n), WEFT_MISTAKE}};
    both[1] = both[0];
    start(wait_for, &both[0]);
    start(wait_for, &both[1]);
    thread_pool_drain(pool);
    ck_assert_int_eq(both[0].status + both[1].status, WEFT_OK + WEFT_NOT_FOUND);
    ck_assert_int_eq(n, 144);
}

static void *count_down(weft_tasks own, void *data) {
    if (--*(int *)data != 0) {
        weft_task_start(own, &(weft_task){.run = count_down, .data = data}, NULL);
    }
    return NULL;
}

TEST_LOOP(destroying_finishes_tasks_and_those_that_they_start, 0, POOL_KINDS) {
    open_pool(_i);
    int left = 2000;
    int dropped = 0;
    start(count_down, &left);
    assert_ok(weft_future_drop(tasks, start(increment, &dropped)));
    close_pool();
    ck_assert(left == 0 && dropped == 1);
}

TEST(consumed_futures_leave_no_memory_behind) {
    open_pool(LATE_JOBS);
    int runs = 0;
    assert_ok(weft_future_wait(tasks, start(increment, &runs), NULL));
    size_t level = heap.bytes;
    for (int i = 0; i < 100; i++) {
        weft_future_drop(tasks, start(increment, &runs));
        weft_task_start(tasks, &(weft_task){.run = increment, .data = &runs}, NULL);
        run_late_jobs();
    }
    ck_assert_int_eq(runs, 201);
    ck_assert_uint_eq(heap.bytes, level);
}

TEST(slot_at_its_last_generation_retires) {
    open_pool(ONE_THREAD);
    int runs = 0;
    assert_ok(weft_future_wait(tasks, start(increment, &runs), NULL));
    pool->graph.slots.items[0].generation = UINT32_MAX;
    assert_ok(weft_future_wait(tasks, start(increment, &runs), NULL));
    ck_assert_uint_eq(start(increment, &runs).index, 1);
}

TEST(bad_tasks_and_futures_are_refused) {
    open_pool(TWO_THREADS);
    weft_future future = {7, 7};
    ck_assert_int_eq(weft_future_wait(tasks, future, NULL), WEFT_NOT_FOUND);
    ck_assert_int_eq(weft_task_start(tasks, NULL, &future), WEFT_BAD_VALUE);
    ck_assert_uint_eq(future.generation, 0);
    ck_assert_int_eq(weft_future_wait(tasks, future, NULL), WEFT_NOT_FOUND);
    ck_assert_int_eq(weft_task_start(tasks, &(weft_task){0}, NULL), WEFT_BAD_VALUE);
    ck_assert_int_eq(weft_task_start(tasks, &(weft_task){increment, NULL, NULL, 1}, NULL), WEFT_BAD_VALUE);
    ck_assert_int_eq(weft_task_start(tasks, &(weft_task){increment, NULL, &future, SIZE_MAX}, NULL), WEFT_NO_MEMORY);
}

TEST_LOOP(refusal_of_any_allocation_loses_only_that_task, 0, POOL_KINDS) {
    enum { TASKS = 20 };
    size_t nth = 1;
    for (int started = 0; started != TASKS; nth++) {
        open_pool(_i);
        test_heap_fail_at(&heap, nth);
        int runs = 0;
        weft_future last = {0};
        started = 0;
        for (int i = 0; i < TASKS; i++) {
            weft_future made = {1, 1};
            weft_status status = weft_task_start(tasks, &(weft_task){increment, &runs, &last, 1}, &made);
            ck_assert(status == WEFT_OK || (status == WEFT_NO_MEMORY && made.generation == 0));
            started += status == WEFT_OK;
            last = status == WEFT_OK ? made : last;
        }
        test_heap_recover(&heap);
        assert_ok(weft_future_wait(tasks, last, NULL));
        ck_assert(runs == started && started >= TASKS - 1);
        tear_down();
    }
    ck_assert_uint_gt(nth, TASKS + 2); /* the table of future slots was refused too */
}

static void note_range(void *data, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        ((size_t *)data)[i] += first + 1;
    }
}

TEST_LOOP(parallel_for_makes_the_same_ranges_with_any_helpers, 0, POOL_KINDS) {
    static const struct {
        size_t count, grain, length;
    } cases[] = {{0, 0, 1}, {1, 0, 1}, {256, 0, 1}, {257, 0, 2}, {999, 10, 10}, {999, 1, 1}, {999, SIZE_MAX, 999}};
    open_pool(_i);
    for (size_t c = 0; c < LENGTH_OF(cases); c++) {
        size_t starts[1000] = {0};
        size_t faults = 0;
        weft_parallel_for(tasks, cases[c].count, cases[c].grain, note_range, starts);
        for (size_t i = 0; i < LENGTH_OF(starts); i++) {
            faults += starts[i] != (i < cases[c].count ? i - i % cases[c].length + 1 : 0);
        }
        ck_assert_uint_eq(faults, 0);
    }
}
