/* Timing, a profiler's hooks, and trace files. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: for mkstemp */

#include "worlds.h"

#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct zones {
    atomic_int open;
    atomic_int of_breed;
} zones;

static void begin_zone(void *user, const char *name) {
    zones *seen = user;
    seen->open++;
    seen->of_breed += strcmp(name, "breed") == 0;
}

static void end_zone(void *user, const char *name) {
    (void)name;
    ((zones *)user)->open--;
}

TEST_LOOP(profile_times_systems_and_changes_no_result, 0, 3) {
    weft_world *world = eager_world(thread_counts[_i]);
    zones seen = {0};
    assert_ok(weft_update(world, DT));
    ck_assert(weft_system_get_stats(world, &game_age_system).seconds == 0);
    assert_ok(weft_profile_start(world, &(weft_profiler){begin_zone, end_zone, &seen}));
    for (int frame = 0; frame < 3; frame++) {
        assert_ok(weft_update(world, DT));
    }
    assert_ok(weft_profile_stop(world));
    double seconds = weft_system_get_stats(world, &game_age_system).seconds;
    assert_ok(weft_update(world, DT));
    weft_system_stats stats = weft_system_get_stats(world, &game_age_system);
    ck_assert(seconds > 0 && stats.seconds == seconds && stats.runs == 5);
    ck_assert(seen.open == 0 && seen.of_breed == 3);
    assert_ok(weft_profile_start(world, NULL));
    ck_assert_uint_eq(play_out(world, 5), play_out(eager_world(1), 10));
}

typedef struct track {
    const char *open[8];
    size_t depth;
    double time;
} track;

/* Follows one event on its thread's track: time never runs back, and an end closes the zone begun last. */
static void follow(track *t, const char *phase, const char *name, double time) {
    ck_assert_double_ge(time, t->time);
    t->time = time;
    if (strcmp(phase, "B") == 0) {
        ck_assert_uint_lt(t->depth, 8);
        t->open[t->depth++] = name;
    } else {
        ck_assert(strcmp(phase, "E") == 0 && t->depth != 0);
        ck_assert_str_eq(t->open[--t->depth], name);
    }
}

TEST_LOOP(trace_is_json_with_balanced_zones_on_each_thread, 0, 3) {
    char path[] = "/tmp/weft-trace-XXXXXX";
    close(mkstemp(path));
    weft_world *world = eager_world(thread_counts[_i]);
    thread_log_reset();
    assert_ok(weft_set_enable(world, &game_pair_set, _i != 0));
    assert_ok(weft_trace_start(world, path));
    play_out(world, 4);
    json_t *events = json_load_file(path, 0, NULL);
    unlink(path);
    track tracks[8] = {0};
    int commits = 0;
    for (size_t i = 1; i < json_array_size(events); i++) {
        const char *name = NULL;
        const char *phase = NULL;
        int process = 0;
        int thread = 0;
        double time = 0;
        ck_assert_int_eq(json_unpack(json_array_get(events, i), "{ss ss si si sF !}", "name", &name, "ph", &phase,
                                     "pid", &process, "tid", &thread, "ts", &time),
                         0);
        ck_assert(thread >= 1 && thread <= 8);
        follow(&tracks[thread - 1], phase, name, time);
        commits += strcmp(name, "commit") == 0;
    }
    for (size_t i = 0; i < 8; i++) {
        ck_assert_uint_eq(tracks[i].depth, 0);
    }
    ck_assert_int_eq(commits, 8);
    ck_assert((tracks[1].time > 0) == (_i != 0));
    json_decref(events);
}

TEST(trace_that_cannot_be_written_is_an_error) {
    weft_world *world = eager_world(1);
    ck_assert_int_eq(weft_trace_start(world, "no such folder/trace.json"), WEFT_IO_ERROR);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "no such folder/trace.json"));
    if (access("/dev/full", W_OK) == 0) {
        assert_ok(weft_trace_start(world, "/dev/full"));
        ck_assert_int_eq(weft_trace_stop(world), WEFT_IO_ERROR);
    }
    assert_ok(weft_trace_stop(world));
    weft_world_destroy(world);
}
