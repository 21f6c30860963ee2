/* Work really is shared, split and tiled as the plan says, and kept on one thread where it must be. */
#include "worlds.h"

#include <time.h>

TEST_LOOP(two_systems_run_at_once, 1, 3) {
    weft_world *world = with_motes(eager_world(thread_counts[_i]), 0);
    assert_ok(weft_set_enable(world, &game_pair_set, true));
    ck_assert_uint_eq(play_out(world, 20), 0);
    ck_assert_uint_eq(thread_log.meetings, 40);
}

TEST_LOOP(default_configuration_shares_systems_whenever_they_first_run, 0, 2) {
    weft_world *world = with_motes(game_world_create(&(weft_config){.threads = 2}), 0);
    for (int frame = 0; frame < _i * 100; frame++) {
        weft_update(world, DT);
    }
    assert_ok(weft_set_enable(world, &game_pair_set, true));
    play_out(world, 1);
    ck_assert_uint_eq(thread_log.meetings, 2);
}

static void count_job(void *count, void (*function)(void *data), void *data) {
    ++*(int *)count;
    function(data);
}

/* No work is measured to be as long as this hand-off, however busy the machine. */
TEST(small_world_asks_for_no_thread_and_one_with_many_rows_does) {
    int jobs = 0;
    weft_config config = {.min_handoff_ns = UINT32_MAX, .jobs = {count_job, &jobs}};
    weft_world *world = game_world_create(&config);
    assert_ok(game_Speck_spawn_many(world, NULL, 20, NULL));
    assert_ok(weft_set_enable(world, &game_tiles_set, true));
    ck_assert_uint_ne(play_out(world, 3), 0);
    ck_assert_int_eq(jobs, 0);

    config.threads = 2;
    world = with_motes(game_world_create(&config), 5000);
    ck_assert_int_eq(jobs, 0);
    play_out(world, 1);
    ck_assert_int_gt(jobs, 0);
}

static void count_slow_job(void *count, void (*function)(void *data), void *data) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    count_job(count, function, data);
}

/* A busy machine can only delay the first frame that asks for no help. */
TEST_LOOP(phase_comes_to_run_alone_where_help_is_slow_unless_all_work_is_to_be_shared, 0, 2) {
    int jobs = 0;
    weft_config config = {.threads = 2, .min_handoff_ns = (uint32_t)_i, .jobs = {count_slow_job, &jobs}};
    weft_world *world = with_motes(game_world_create(&config), 5000);
    assert_ok(weft_system_enable(world, &game_sum_in_a_loop_system, true));
    uint64_t frames = 0;
    do {
        jobs = 0;
        assert_ok(weft_update(world, DT));
        frames++;
    } while (jobs != 0 && (_i == 0 || frames < 20));
    ck_assert_uint_gt(frames, 1);
    ck_assert_int_eq(jobs != 0, _i);
    ck_assert_uint_eq(game_Sum_read(world)->total, 1000 * frames);
    weft_world_destroy(world);
}

TEST_LOOP(main_thread_system_stays_on_the_caller_beside_another, 1, 3) {
    weft_world *world = with_motes(eager_world(thread_counts[_i]), 0);
    assert_ok(weft_set_enable(world, &game_pair_set, true));
    assert_ok(weft_system_enable(world, &game_meet_right_system, false));
    assert_ok(weft_system_enable(world, &game_meet_at_home_system, true));
    thread_log_record();
    play_out(world, 20);
    ck_assert_uint_eq(thread_log.meetings, 40);
    ck_assert_uint_eq(thread_log.threads, 1);
}

static size_t motes_other_than(const weft_world *world, uint32_t value) {
    size_t count = 0;
    WEFT_EACH(game_motes, row, world) {
        count += row.mote->value != value;
    }
    return count;
}

TEST_LOOP(rows_of_one_system_run_on_two_threads_at_once, 1, 3) {
    weft_world *world = with_motes(game_world_create(&(weft_config){.threads = thread_counts[_i]}), 5000);
    assert_ok(weft_system_enable(world, &game_meet_in_rows_system, true));
    assert_ok(weft_update(world, DT));
    ck_assert_uint_eq(thread_log.meetings, 2);
    ck_assert_uint_eq(motes_other_than(world, 1), 0);
    weft_world_destroy(world);
}

TEST_LOOP(tiled_systems_alternate_block_by_block_unless_run_one_by_one, 0, 2) {
    weft_world *world = with_motes(game_world_create(&(weft_config){.threads = 1, .one_by_one = _i}), 4 * 512 + 1);
    assert_ok(weft_set_enable(world, &game_tiles_set, true));
    assert_ok(weft_update(world, DT));
    ck_assert_uint_eq(thread_log.switches, _i ? 2 : 10);
    assert_ok(weft_update(world, DT));
    ck_assert_uint_eq(motes_other_than(world, 3), 0);
    assert_ok(weft_system_enable(world, &game_double_mote_system, false));
    assert_ok(weft_update(world, DT));
    ck_assert_uint_eq(motes_other_than(world, 4), 0);
    weft_world_destroy(world);
}

TEST_LOOP(executors_keep_to_their_one_thread, 0, 3) {
    weft_world *world = with_motes(eager_world(thread_counts[_i]), 3000);
    assert_ok(weft_system_enable(world, &game_main_rows_system, true));
    for (int round = 0; round < 5; round++) {
        assert_ok(weft_update(world, DT));
        assert_ok(weft_schedule_run(world, &game_at_home_schedule));
    }
    ck_assert(thread_log.threads == 1 && !thread_log_record());
    thread_log_reset();
    for (int round = 0; round < 5; round++) {
        assert_ok(weft_schedule_run(world, &game_away_schedule));
    }
    ck_assert(thread_log.threads == 1 && thread_log_record());
    weft_world_destroy(world);
}

enum { SENDERS = 4, LETTERS = 2000 };

typedef struct sender {
    pthread_t thread;
    weft_world *world;
    uint32_t number;
} sender;

static void *send_letters(void *data) {
    const sender *self = data;
    for (uint32_t i = 0; i < LETTERS; i++) {
        game_Letter_send(self->world, (game_Letter){self->number, i});
    }
    return NULL;
}

TEST_LOOP(async_events_from_any_thread_arrive_once_in_each_senders_order, 0, 3) {
    weft_world *world = with_motes(eager_world(thread_counts[_i]), 0);
    sender senders[SENDERS];
    for (uint32_t i = 0; i < SENDERS; i++) {
        senders[i] = (sender){.world = world, .number = i};
        ck_assert_int_eq(pthread_create(&senders[i].thread, NULL, send_letters, &senders[i]), 0);
    }
    for (size_t i = 0; i < SENDERS; i++) {
        for (int frame = 0; frame < 50; frame++) {
            weft_update(world, DT);
        }
        pthread_join(senders[i].thread, NULL);
    }
    assert_ok(weft_update(world, DT));
    for (size_t i = 0; i < SENDERS; i++) {
        ck_assert_uint_eq(game_Mail_read(world)->next[i], LETTERS);
    }
    ck_assert_uint_eq(game_Mail_read(world)->disorder, 0);
    weft_world_destroy(world);
}
