/* The background thread, and the clock. */
#include "pool_fixture.h"

FIXTURE(set_up, tear_down)

typedef struct record {
    int runs;
    uint64_t thread;
    atomic_int released;
} record;

static void note_run(void *data) {
    record *seen = data;
    await_value(&seen->released, 1);
    seen->runs++;
    seen->thread = thread_id();
}

TEST(job_runs_beside_its_poster_and_always_on_one_thread) {
    background_thread *background = background_thread_create(&mem);
    record first = {0};
    record second = {.released = 1};
    background_thread_wait(background);
    background_thread_post(background, note_run, &first);
    first.released = 1;
    background_thread_post(background, note_run, &second);
    ck_assert_int_eq(first.runs, 1);
    background_thread_wait(background);
    ck_assert(second.runs == 1 && second.thread == first.thread && first.thread != thread_id());
    background_thread_destroy(background);
}

TEST(destroying_finishes_the_last_job) {
    background_thread *background = background_thread_create(&mem);
    record seen = {.released = 1};
    for (int i = 0; i < 500; i++) {
        background_thread_post(background, note_run, &seen);
    }
    background_thread_destroy(background);
    ck_assert_int_eq(seen.runs, 500);
}

TEST(background_thread_without_memory_is_null) {
    test_heap_fail_at(&heap, 1);
    ck_assert_ptr_null(background_thread_create(&mem));
    background_thread_destroy(NULL);
}

TEST(thread_starts_with_the_first_job_and_if_it_cannot_the_poster_runs_them_all) {
    background_thread *background = background_thread_create(&mem);
    record seen = {.released = 1};
    threads_allowed = 0;
    background_thread_post(background, note_run, &seen);
    ck_assert(seen.runs == 1 && seen.thread == thread_id());
    threads_allowed = 1;
    background_thread_post(background, note_run, &seen);
    ck_assert(seen.runs == 2 && seen.thread == thread_id());
    background_thread_destroy(background);
}

TEST(sleep_lasts_at_least_as_long_as_asked) {
    uint64_t before = clock_ns();
    sleep_ns(3000000);
    ck_assert_uint_ge(clock_ns() - before, 3000000);
}
