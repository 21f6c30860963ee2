/* Tasks, sequences and profiles. */
#include "fixture.h"

#include <stdatomic.h>

FIXTURE(make_world, destroy_world)

static void *double_it(weft_tasks tasks, void *data) {
    (void)tasks;
    *(int *)data *= 2;
    return data;
}

static void add_indices(void *data, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        *(atomic_size_t *)data += i;
    }
}

static void run_at_once(void *user, void (*function)(void *data), void *data) {
    ++*(int *)user;
    function(data);
}

TEST(tasks_follow_one_another) {
    weft_tasks tasks = weft_world_tasks(world);
    int number = 3;
    weft_future first;
    weft_future second;
    void *result = NULL;
    assert_ok(weft_task_start(tasks, &(weft_task){.run = double_it, .data = &number}, &first));
    weft_task next = {.run = double_it, .data = &number, .after = &first, .after_count = 1};
    assert_ok(weft_task_start(tasks, &next, &second));
    ck_assert(first.index != second.index || first.generation != second.generation);
    assert_ok(weft_future_wait(tasks, second, &result));
    ck_assert(result == &number && number == 12 && weft_future_ready(tasks, first));
    assert_ok(weft_future_drop(tasks, first));
    ck_assert_int_eq(weft_future_drop(tasks, first), WEFT_NOT_FOUND);
}

TEST(a_lent_job_system_is_asked_for_help) {
    int submitted = 0;
    weft_jobs jobs = {.submit = run_at_once, .user = &submitted};
    weft_world *own = game_world_create(&(weft_config){.threads = 2, .min_handoff_ns = 1, .jobs = jobs});
    atomic_size_t sum = 0;
    weft_parallel_for(weft_world_tasks(own), 100, 10, add_indices, &sum);
    ck_assert(sum == 4950 && submitted > 0);
    weft_world_destroy(own);
}

static const int digits[] = {3, 1, 4, 1, 5, 9};

#define DIGITS WEFT_SEQ_OF(digits, 6)

static bool is_above(const void *item, void *user) {
    return *(const int *)item > *(int *)user;
}

static void square(const void *item, void *out, void *user) {
    (void)user;
    *(int *)out = *(const int *)item * *(const int *)item;
}

static void add(const void *item, void *total) {
    *(int *)total += *(const int *)item;
}

static int descending(const void *a, const void *b, void *user) {
    (void)user;
    return *(const int *)b - *(const int *)a;
}

static int64_t parity(const void *item, void *user) {
    (void)user;
    return *(const int *)item % 2;
}

TEST(adapters_stack) {
    weft_seq_test test = is_above;
    weft_seq all = DIGITS;
    weft_seq large = weft_seq_filter(&all, sizeof(int), test, &(int){1});
    weft_seq squares = weft_seq_map(&large, sizeof(int), sizeof(int), square, NULL);
    weft_seq later = weft_seq_skip(&squares, 1);
    weft_seq two = weft_seq_take(&later, 2);
    weft_seq first = weft_seq_of_items(digits, 1, sizeof(int));
    weft_seq both = weft_seq_chain(&two, &first);
    int total = 0;
    assert_ok(weft_seq_fold(&both, sizeof(int), add, &total));
    ck_assert_int_eq(total, 16 + 25 + 3);

    game_Raider_spawn(world, NULL);
    weft_seq rows = game_foes_rows(world);
    ck_assert_uint_eq(weft_seq_count(&rows), 1);
    ck_assert(!weft_seq_next(&rows, 1, &total) && weft_seq_status(&rows) == WEFT_BAD_VALUE);
    ck_assert_int_ge(WEFT_SEQ_MAX_ITEM, 512);
}

TEST(adapters_pair_items) {
    typedef struct {
        int first, second;
    } couple;
    typedef struct {
        size_t index;
        int item;
    } numbered;
    weft_seq left = DIGITS;
    weft_seq right = WEFT_SEQ_OF(digits + 2, 4);
    couple pair;
    numbered entry;
    weft_seq stage = WEFT_SEQ_ZIP(&left, &right, couple);
    ck_assert(weft_seq_next(&stage, sizeof pair, &pair) && pair.first == 3 && pair.second == 4);
    weft_seq_pair swapped = WEFT_SEQ_PAIR(couple, second, first);
    stage = weft_seq_zip(&left, &right, swapped);
    ck_assert(weft_seq_next(&stage, sizeof pair, &pair) && pair.first == 1 && pair.second == 1);
    stage = WEFT_SEQ_ENUMERATE(&left, numbered);
    ck_assert(weft_seq_next(&stage, sizeof entry, &entry) && entry.index == 0 && entry.item == 4);
    stage = weft_seq_enumerate(&right, WEFT_SEQ_PAIR(numbered, index, item));
    ck_assert(weft_seq_next(&stage, sizeof entry, &entry) && entry.index == 0 && entry.item == 5);
}

TEST(terminals_test_collect_and_sort) {
    int found[6];
    size_t count = 0;
    weft_seq seq = DIGITS;
    ck_assert(weft_seq_find(&seq, sizeof(int), is_above, &(int){3}, found) && found[0] == 4);
    ck_assert(weft_seq_any(&seq, sizeof(int), is_above, &(int){4}));
    ck_assert(weft_seq_all(&seq, sizeof(int), is_above, &(int){8}));
    seq = DIGITS;
    ck_assert(!weft_seq_none(&seq, sizeof(int), is_above, &(int){3}));
    ck_assert(weft_seq_collect(&seq, WEFT_SEQ_INTO(found, 6)) == 3 && found[2] == 9);

    weft_seq_buffer into = {.items = found, .capacity = 6, .item_size = sizeof(int)};
    seq = DIGITS;
    assert_ok(weft_seq_sort_by(&seq, into, descending, NULL, &count));
    ck_assert(count == 6 && found[0] == 9 && found[5] == 1);
    weft_seq_group groups[2];
    seq = DIGITS;
    assert_ok(weft_seq_group_by(&seq, into, parity, NULL, groups, 2, &count));
    ck_assert(count == 2 && groups[1].key == 1 && groups[1].first == 1 && groups[1].count == 5);
}

static void count_watches(void *user, const char *name) {
    *(atomic_int *)user += strstr(name, "watch") != NULL;
}

TEST(profiles_and_traces_name_systems) {
    atomic_int edges = 0;
    assert_ok(
        weft_profile_start(world, &(weft_profiler){.begin = count_watches, .end = count_watches, .user = &edges}));
    assert_ok(weft_update(world, 0));
    assert_ok(weft_profile_stop(world));
    ck_assert(edges == 2 && weft_system_get_stats(world, &game_watch_system).seconds > 0);

    assert_ok(weft_trace_start(world, scratch_path()));
    assert_ok(weft_update(world, 0));
    assert_ok(weft_trace_stop(world));
    ck_assert_ptr_nonnull(strstr(drain(fopen(scratch_path(), "rb")), "watch"));
    ck_assert_int_eq(remove(scratch_path()), 0);
}
