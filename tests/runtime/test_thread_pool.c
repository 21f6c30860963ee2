/* Parallel loops, and the life of the pool's workers. */
#include "pool_fixture.h"

FIXTURE(set_up, tear_down)

enum { JOBS = 100 };

/* Plain counters, so that ThreadSanitizer sees any job that is not ordered with its caller. */
typedef struct tally {
    int runs[JOBS];
    int firsts;
    uint64_t first_thread;
} tally;

static void count_job(void *data, size_t index) {
    ((tally *)data)->runs[index]++;
}

static void count_first(void *data) {
    ((tally *)data)->firsts++;
    ((tally *)data)->first_thread = thread_id();
}

static int miscounted(const tally *seen, size_t count, int times) {
    int faults = 0;
    for (size_t i = 0; i < JOBS; i++) {
        faults += seen->runs[i] != (i < count ? times : 0);
    }
    return faults;
}

TEST_LOOP(every_job_runs_once_and_first_runs_on_the_caller, 0, POOL_KINDS) {
    open_pool(_i);
    for (size_t count = 0; count <= JOBS; count++) {
        tally seen = {0};
        thread_pool_for(pool, count, count_job, count_first, &seen);
        thread_pool_for(pool, count, count_job, NULL, &seen);
        ck_assert_int_eq(miscounted(&seen, count, 2), 0);
        ck_assert(seen.firsts == 1 && seen.first_thread == thread_id());
    }
    ck_assert_uint_eq(heap.calls, 1);
}

static void run_inner_loop(void *data, size_t index) {
    thread_pool_for(pool, JOBS, count_job, NULL, (tally *)data + index);
}

static void run_middle_loop(void *data, size_t index) {
    thread_pool_for(pool, 5, run_inner_loop, NULL, (tally *)data + 5 * index);
}

TEST_LOOP(loops_nest, 0, POOL_KINDS) {
    open_pool(_i);
    tally seen[20] = {0};
    for (int round = 0; round < 50; round++) {
        thread_pool_for(pool, 4, run_middle_loop, NULL, seen);
    }
    for (size_t i = 0; i < 20; i++) {
        ck_assert_int_eq(miscounted(&seen[i], JOBS, 50), 0);
    }
}

static void run_many_loops(void *data) {
    for (int round = 0; round < 200; round++) {
        thread_pool_for(pool, JOBS, count_job, NULL, data);
    }
}

TEST_LOOP(several_threads_share_one_pool, 0, POOL_KINDS) {
    os_thread callers[3];
    tally seen[3] = {0};
    open_pool(_i);
    for (size_t i = 0; i < 3; i++) {
        callers[i] = (os_thread){.run = run_many_loops, .data = &seen[i], .cores = &pool->cores};
        ck_assert_int_eq(pthread_create(&callers[i].handle, NULL, os_thread_main, &callers[i]), 0);
    }
    for (size_t i = 0; i < 3; i++) {
        thread_join(&callers[i]);
        ck_assert_int_eq(miscounted(&seen[i], JOBS, 200), 0);
    }
}

typedef struct meeting {
    atomic_int arrived;
    int expected;
} meeting;

static void meet_first(void *data) {
    meeting *place = data;
    place->arrived++;
    await_value(&place->arrived, place->expected);
}

static void meet(void *data, size_t index) {
    (void)index;
    meet_first(data);
}

TEST_LOOP(as_many_jobs_meet_as_there_are_threads, TWO_THREADS, POOL_KINDS) {
    open_pool(_i);
    int threads = (int)thread_pool_threads(pool);
    for (int round = 0; round < 40; round++) {
        meeting jobs_alone = {0, threads};
        meeting with_first = {0, threads};
        thread_pool_for(pool, (size_t)threads, meet, NULL, &jobs_alone);
        thread_pool_for(pool, (size_t)threads - 1, meet, meet_first, &with_first);
        ck_assert_int_eq(jobs_alone.arrived + with_first.arrived, 2 * threads);
        sleep_ns((uint64_t)round * 5000); /* to find the workers spinning, falling asleep and asleep */
    }
}

static void meet_then_nest_a_meeting(void *data, size_t index) {
    meeting *places = data;
    meet_first(&places[0]);
    if (index == 1) {
        sleep_ns(2000000); /* so that the caller has gone to sleep */
        thread_pool_for(pool, 2, meet, NULL, &places[1]);
    }
}

TEST(waiting_caller_helps_with_a_loop_nested_in_its_own) {
    open_pool(TWO_THREADS);
    meeting places[2] = {{0, 2}, {0, 2}};
    thread_pool_for(pool, 2, meet_then_nest_a_meeting, NULL, places);
    ck_assert_int_eq(places[1].arrived, 2);
}

static meeting frame_jobs = {0, 2};
static atomic_int frames_done;
static atomic_int run_within_frame;
static uint64_t frame_thread;

static void note_if_within_frame(void) {
    run_within_frame += thread_id() == frame_thread && frames_done == 0;
}

static void *unrelated_task(weft_tasks unused, void *data) {
    (void)unused;
    note_if_within_frame();
    return data;
}

static void unrelated_job(void *data, size_t index) {
    (void)data;
    (void)index;
    note_if_within_frame();
    await_value(&frames_done, 1);
}

static void *unrelated_loop(weft_tasks unused, void *begun) {
    (void)unused;
    ++*(atomic_int *)begun;
    thread_pool_for(pool, JOBS, unrelated_job, NULL, NULL);
    return NULL;
}

static void keep_caller_waiting_beside_other_work(void *begun, size_t index) {
    meet_first(&frame_jobs);
    if (index == 1) {
        weft_task_start(tasks, &(weft_task){.run = unrelated_loop, .data = begun}, NULL);
        await_value(begun, 1);
        weft_task_start(tasks, &(weft_task){.run = unrelated_task}, NULL);
        sleep_ns(20000000);
    }
}

TEST(waiting_caller_leaves_unrelated_tasks_and_their_loops_alone) {
    atomic_int begun = 0;
    open_pool_of(3, (weft_jobs){0});
    frame_thread = thread_id();
    thread_pool_for(pool, 2, keep_caller_waiting_beside_other_work, NULL, &begun);
    frames_done = 1;
    thread_pool_drain(pool);
    ck_assert_int_eq(run_within_frame, 0);
}

TEST(threads_start_only_when_needed_and_sleep_when_idle) {
    open_pool(MANY_THREADS);
    ck_assert_uint_eq(pool->workers, 0);
    thread_pool_for(pool, 3, meet, NULL, &(meeting){0, 3});
    uint32_t asleep = 0;
    while (asleep < 2) {
        sleep_ns(100000);
        workers_lock(pool);
        asleep = pool->new_work.sleepers;
        mutex_unlock(&pool->lock);
    }
    ck_assert_uint_eq(pool->workers, 2);
}

TEST(thread_that_cannot_start_leaves_the_rest_working) {
    threads_allowed = 1;
    open_pool(MANY_THREADS);
    meeting pair = {0, 2};
    tally seen = {0};
    thread_pool_for(pool, 2, meet, NULL, &pair);
    run_many_loops(&seen);
    ck_assert_int_eq(miscounted(&seen, JOBS, 200), 0);
    ck_assert_uint_eq(pool->workers, 1);
    ck_assert_uint_eq(thread_pool_threads(pool), 16);
}

TEST(ten_thousand_pools_are_created_and_destroyed) {
    tally seen = {0};
    for (int i = 0; i < 10000; i++) {
        pool = thread_pool_create(&mem, 4, (weft_jobs){0});
        thread_pool_for(pool, i % 50 == 0 ? JOBS : 0, count_job, NULL, &seen);
        close_pool();
    }
    ck_assert_int_eq(miscounted(&seen, JOBS, 200), 0);
}

TEST(zero_threads_means_the_cores_that_the_process_may_use) {
    cpu_set_t allowed;
    cpu_set_t one;
    ck_assert_int_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    open_pool_of(0, (weft_jobs){0});
    ck_assert_int_eq(thread_pool_threads(pool), CPU_COUNT(&allowed));
    close_pool();
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    open_pool_of(0, (weft_jobs){0});
    ck_assert_int_eq(sched_setaffinity(0, sizeof allowed, &allowed), 0);
    ck_assert_uint_eq(thread_pool_threads(pool), 1);
}

static void pin_this_thread(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
}

static void open_pool_while_pinned(void *data) {
    (void)data;
    pin_this_thread();
    open_pool_of(0, (weft_jobs){0});
}

TEST(pool_made_on_a_pinned_thread_has_the_cores_of_the_process) {
    cpu_set_t allowed;
    ck_assert_int_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    os_thread maker;
    core_set cores = process_cores();
    ck_assert(thread_start(&maker, &cores, open_pool_while_pinned, NULL));
    thread_join(&maker);
    ck_assert_int_eq(thread_pool_threads(pool), CPU_COUNT(&allowed));
}

static void *read_affinity(weft_tasks unused, void *cores) {
    (void)unused;
    return sched_getaffinity(0, sizeof(cpu_set_t), cores) == 0 ? cores : NULL;
}

TEST(worker_is_not_pinned_with_the_thread_that_starts_it) {
    cpu_set_t allowed;
    cpu_set_t of_worker;
    weft_future future;
    ck_assert_int_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    open_pool(TWO_THREADS);
    pin_this_thread();
    assert_ok(weft_task_start(tasks, &(weft_task){.run = read_affinity, .data = &of_worker}, &future));
    while (!weft_future_ready(tasks, future)) {
        sleep_ns(20000);
    }
    ck_assert_int_eq(sched_setaffinity(0, sizeof allowed, &allowed), 0);
    ck_assert(CPU_EQUAL(&of_worker, &allowed));
}

TEST(thread_count_is_capped) {
    open_pool_of(UINT32_MAX, (weft_jobs){0});
    ck_assert_uint_eq(thread_pool_threads(pool), THREAD_POOL_MAX_THREADS);
}

TEST(pool_without_memory_is_null) {
    test_heap_fail_at(&heap, 1);
    ck_assert_ptr_null(thread_pool_create(&mem, 4, (weft_jobs){0}));
}

TEST(jobs_given_to_a_job_system_do_not_accumulate_and_may_outlive_the_pool) {
    tally seen = {0};
    open_pool(LATE_JOBS);
    run_many_loops(&seen);
    ck_assert_uint_eq(lent_count, 3);
    run_late_jobs();
    run_many_loops(&seen);
    ck_assert_uint_eq(lent_count, 3);
    close_pool();
    memset(&mem, 0, sizeof mem);
    ck_assert_uint_eq(heap.blocks, 1);
    run_late_jobs();
    ck_assert_uint_eq(heap.blocks, 0);
    ck_assert_int_eq(miscounted(&seen, JOBS, 400), 0);
}

static void note_index(void *data, size_t index) {
    ((tally *)data)->runs[index] += ((tally *)data)->firsts;
}

TEST(inline_job_system_does_not_run_jobs_ahead_of_first) {
    tally seen = {0};
    open_pool(INLINE_JOBS);
    thread_pool_for(pool, JOBS, note_index, count_first, &seen);
    ck_assert_int_eq(miscounted(&seen, JOBS, 1), 0);
}

TEST(a_thread_takes_its_own_share_from_the_front_and_the_others_from_the_back) {
    static const size_t order[] = {7, 8, 9, 12, 11, 10, 6, 5, 4, 3};
    job_shares shares;
    job_shares_init(&shares, 3, 13, 3);
    size_t index = 0;
    for (size_t i = 0; i < LENGTH_OF(order); i++) {
        ck_assert_uint_eq(job_shares_left(&shares), LENGTH_OF(order) - i);
        ck_assert(job_shares_take(&shares, 1, &index));
        ck_assert_uint_eq(index, order[i]);
    }
    ck_assert(!job_shares_take(&shares, 0, &index));
    ck_assert_uint_eq(job_shares_left(&shares), 0);
}

TEST(more_threads_than_shares_run_every_job_once) {
    tally seen = {0};
    open_pool_of(MAX_JOB_SHARES + 8, (weft_jobs){0});
    run_many_loops(&seen);
    ck_assert_int_eq(miscounted(&seen, JOBS, 200), 0);
}

TEST(a_series_that_runs_alone_asks_for_no_help_until_it_ends) {
    tally seen = {0};
    open_pool(LATE_JOBS);
    ck_assert(thread_pool_begin_series(pool, UINT64_MAX));
    ck_assert(!thread_pool_begin_series(pool, 0));
    thread_pool_for(pool, JOBS, count_job, count_first, &seen);
    ck_assert_uint_eq(lent_count, 0);
    thread_pool_end_series(pool);
    thread_pool_for(pool, JOBS, count_job, NULL, &seen);
    ck_assert_uint_eq(lent_count, 3);
    ck_assert_int_eq(miscounted(&seen, JOBS, 2), 0);
    ck_assert_int_eq(seen.firsts, 1);
}

static void outlast_series_then_meet(void *data, size_t index) {
    if (index != 0) {
        meet_first(data);
    }
    while (index == 0 && clock_ns() < pool->alone_until) {
        sleep_ns(20000);
    }
}

TEST(a_loop_that_outlasts_its_time_alone_shares_the_jobs_that_are_left) {
    meeting place = {0, 2};
    open_pool(TWO_THREADS);
    ck_assert(thread_pool_begin_series(pool, clock_ns() + 2000000));
    thread_pool_for(pool, 3, outlast_series_then_meet, NULL, &place);
    thread_pool_end_series(pool);
    ck_assert_int_eq(place.arrived, 2);
}

static void run_meeting(void *data) {
    thread_pool_for(pool, 2, meet, NULL, data);
}

TEST(a_series_that_runs_alone_leaves_the_loops_of_other_threads_shared) {
    meeting place = {0, 2};
    open_pool(TWO_THREADS);
    ck_assert(thread_pool_begin_series(pool, UINT64_MAX));
    os_thread other = {.run = run_meeting, .data = &place, .cores = &pool->cores};
    ck_assert_int_eq(pthread_create(&other.handle, NULL, os_thread_main, &other), 0);
    thread_join(&other);
    thread_pool_end_series(pool);
    ck_assert_int_eq(place.arrived, 2);
}
