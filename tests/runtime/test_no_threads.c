/* A build with no threads runs everything on the caller. */
#define WEFT_NO_THREADS
#include "pool_fixture.h"

FIXTURE(set_up, tear_down)

static void add_range(void *total, size_t first, size_t count) {
    *(size_t *)total += first * count;
}

static void *run_loop(weft_tasks own, void *total) {
    weft_parallel_for(own, 5, 1, add_range, total);
    return total;
}

static void *start_and_wait(weft_tasks own, void *total) {
    weft_future future;
    void *result = NULL;
    weft_task_start(own, &(weft_task){.run = run_loop, .data = total}, &future);
    weft_future_wait(own, future, &result);
    return result;
}

TEST_LOOP(task_has_finished_when_it_has_started, 0, POOL_KINDS) {
    open_pool(_i);
    size_t total = 0;
    void *result = NULL;
    weft_future future;
    assert_ok(weft_task_start(tasks, &(weft_task){.run = start_and_wait, .data = &total}, &future));
    ck_assert(total == 10 && thread_pool_threads(pool) == 1 && lent_count == 0);
    assert_ok(weft_future_wait(tasks, future, &result));
    ck_assert_ptr_eq(result, &total);
}

static void set_flag(void *flag) {
    *(bool *)flag = true;
}

TEST(posting_runs_the_job) {
    background_thread *background = background_thread_create(&mem);
    bool ran = false;
    background_thread_post(background, set_flag, &ran);
    ck_assert(ran);
    background_thread_destroy(background);
}
