/* The same world comes out whatever runs it and whatever runs beside it, and every run ends. */
#include "bare.h"
#include "other.h"
#include "support/mistakes.h"
#include "worlds.h"

#include <stdlib.h>

TEST(thousand_frames_agree_at_every_thread_count) {
    weft_world *model = game_world_create(&(weft_config){.threads = 1, .one_by_one = true});
    weft_world *worlds[] = {eager_world(1), eager_world(2), eager_world(3), eager_world(8), eager_world(32)};
    size_t count = sizeof worlds / sizeof(weft_world *);
    for (int frame = 0; frame < 1000; frame++) {
        assert_ok(weft_update(model, DT));
        uint64_t sum = checksum(model);
        uint64_t hash = weft_world_hash(model);
        for (size_t i = 0; i < count; i++) {
            if (weft_update(worlds[i], DT) != WEFT_OK || checksum(worlds[i]) != sum ||
                weft_world_hash(worlds[i]) != hash) {
                ck_abort_msg("world %zu differs in frame %d", i, frame);
            }
        }
    }
    ck_assert_uint_gt(game_critters_count(model), 1024);
    ck_assert_uint_gt(game_Tally_read(model)->hits, 10000);
    for (size_t i = 0; i < count; i++) {
        weft_world_destroy(worlds[i]);
    }
    weft_world_destroy(model);
}

/* A job system that runs each job at once, on a new thread, or only after the world has gone. */
typedef enum lending { LEND_INLINE, LEND_THREADS, LEND_LATE, LENDING_COUNT } lending;

typedef struct lent_job {
    struct lent_job *next;
    void (*function)(void *data);
    void *data;
    pthread_t thread;
} lent_job;

typedef struct lender {
    lending way;
    pthread_mutex_t lock;
    lent_job *jobs;
    atomic_size_t submitted;
} lender;

static void *run_lent_job(void *data) {
    const lent_job *job = data;
    job->function(job->data);
    return NULL;
}

static void submit(void *user, void (*function)(void *data), void *data) {
    lender *engine = user;
    engine->submitted++;
    if (engine->way == LEND_INLINE) {
        function(data);
        return;
    }
    lent_job *job = malloc(sizeof *job);
    pthread_mutex_lock(&engine->lock);
    *job = (lent_job){.next = engine->jobs, .function = function, .data = data};
    engine->jobs = job;
    if (engine->way == LEND_THREADS) {
        pthread_create(&job->thread, NULL, run_lent_job, job);
    }
    pthread_mutex_unlock(&engine->lock);
}

static void finish_jobs(lender *engine) {
    for (;;) {
        pthread_mutex_lock(&engine->lock);
        lent_job *job = engine->jobs;
        engine->jobs = job ? job->next : NULL;
        pthread_mutex_unlock(&engine->lock);
        if (!job) {
            return;
        }
        if (engine->way == LEND_THREADS) {
            pthread_join(job->thread, NULL);
        } else {
            run_lent_job(job);
        }
        free(job);
    }
}

static void *identity(weft_tasks tasks, void *data) {
    (void)tasks;
    return data;
}

/* The host's task spans a frame, in which a system's task waits for another and both run parallel loops. */
static void check_tasks(weft_world *world) {
    weft_future future = {0};
    void *result = NULL;
    assert_ok(weft_task_start(weft_world_tasks(world), &(weft_task){.run = identity, .data = world}, &future));
    assert_ok(weft_system_enable(world, &game_sum_in_tasks_system, true));
    assert_ok(weft_update(world, DT));
    assert_ok(weft_future_wait(weft_world_tasks(world), future, &result));
    ck_assert_ptr_eq(result, world);
    ck_assert_uint_eq(game_Sum_read(world)->total, 1998000);
}

TEST_LOOP(tasks_from_the_host_and_from_a_system_finish, 0, 3) {
    weft_world *world = eager_world(thread_counts[_i]);
    check_tasks(world);
    ck_assert_uint_eq(play_out(world, 29), play_out(eager_world(1), 30));
}

TEST_LOOP(hosts_job_system_gives_the_same_world, 0, LENDING_COUNT) {
    lender engine = {.way = (lending)_i, .lock = PTHREAD_MUTEX_INITIALIZER};
    weft_world *world = game_world_create(&(weft_config){.threads = 4, .min_handoff_ns = 1, .jobs = {submit, &engine}});
    check_tasks(world);
    ck_assert_uint_eq(play_out(world, 29), play_out(eager_world(1), 30));
    finish_jobs(&engine);
    ck_assert_uint_gt(engine.submitted, 0);
}

TEST_LOOP(world_with_no_systems_or_all_off_still_keeps_time, 0, 3) {
    weft_config config = {.threads = thread_counts[_i], .min_handoff_ns = 1};
    weft_world *worlds[] = {bare_world_create(&config), game_world_create(&config)};
    for (size_t i = 0; i < 2; i++) {
        for (size_t k = 0; weft_system_at(worlds[i], k); k++) {
            assert_ok(weft_system_enable(worlds[i], weft_system_at(worlds[i], k), false));
        }
        ck_assert_int_eq(weft_run(worlds[i], &(weft_loop){.dt = DT, .max_frames = 100}), 0);
        ck_assert_uint_eq(weft_world_time(worlds[i]).tick, 100);
        ck_assert_uint_eq(weft_entity_count(worlds[i]), 0);
        weft_world_destroy(worlds[i]);
    }
}

TEST(ten_thousand_threaded_worlds_are_created_and_destroyed) {
    int failures = 0;
    for (int i = 0; i < 10000; i++) {
        weft_world *world = other_world_create(&(weft_config){.threads = 2});
        failures += weft_task_start(weft_world_tasks(world), &(weft_task){.run = identity}, NULL) != WEFT_OK;
        failures += weft_update(world, DT) != WEFT_OK;
        weft_world_destroy(world);
    }
    ck_assert_int_eq(failures, 0);
}

static void *play_game(void *sum) {
    *(uint64_t *)sum = play_out(eager_world(2), 40);
    return NULL;
}

TEST(worlds_of_one_schema_and_of_two_share_nothing) {
    uint64_t sums[3] = {0};
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++) {
        ck_assert_int_eq(pthread_create(&threads[i], NULL, play_game, &sums[i]), 0);
    }
    weft_world *other = other_world_create(NULL);
    ck_assert_int_eq(weft_run(other, &(weft_loop){.max_frames = 5000}), 0);
    ck_assert_uint_eq(other_Tally_read(other)->frames, 5000);
    weft_world_destroy(other);
    pthread_join(threads[0], NULL);
    pthread_join(threads[1], NULL);
    play_game(&sums[2]);
    ck_assert(sums[2] != 0 && sums[0] == sums[2] && sums[1] == sums[2]);
}

TEST(tables_of_another_schema_are_a_named_mistake) {
    mistake_log log = {0};
    weft_world *world = other_world_create(&(weft_config){.on_mistake = record_mistake, .user = &log});
    ck_assert_ptr_null(game_Tally_resource(world));
    assert_mistake(&log, "'game.Tally' is not part of this world, which was made from the schema 'other'");
    ck_assert_int_eq(game_Letter_send(world, game_Letter_default()), WEFT_MISTAKE);
    assert_mistake(&log, "game.Letter");
    ck_assert_uint_eq(game_Hit_recent(world).count, 0);
    assert_mistake(&log, "game.Hit");
    ck_assert_int_eq(weft_system_run(world, &game_age_system, 0), WEFT_MISTAKE);
    assert_mistake(&log, "game.age");
    ck_assert_int_eq(weft_set_enable(world, &game_life_set, false), WEFT_MISTAKE);
    assert_mistake(&log, "game.life");
    ck_assert_int_eq(weft_schedule_run(world, &game_update_schedule), WEFT_MISTAKE);
    assert_mistake(&log, "game.update");
    ck_assert_uint_eq(game_critters_count(world), 0);
    assert_mistake(&log, "critters");
    weft_world_destroy(world);
}
