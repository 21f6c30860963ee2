/* Clocks, fixed steps, intervals and the ready loop. */
#include "fixture.h"

#include <float.h>
#include <math.h>

FIXTURE(NULL, end_world)

WORLD_TEST(fixed_steps_use_up_time_and_alpha_tells_the_rest) {
    turn_on_set(steps);
    assert_frame(0.125F, "frame(0.125,0.5,0.125,0,0)");
    assert_frame(0.4375F, "step(0.25,0.25,0) step(0.25,0.5,1) frame(0.4375,0.25,0.5625,1,2)");
    assert_ok(weft_step(world));
    assert_journal("step(0.25,0.75,2)");
    assert_frame(0, "frame(0,0.25,0.5625,2,3)");
}

WORLD_TEST(hour_long_frame_is_capped_and_the_loss_reported) {
    assert_ok(weft_update(world, 3600.125F));
    ck_assert_uint_eq(weft_world_time(world).tick, 8);
    ck_assert(weft_world_time(world).alpha == 0.5F);
    ck_assert(weft_world_get_stats(world).dropped_seconds == 3598);
    assert_ok(weft_update(world, FLT_MAX));
    assert_ok(weft_update(world, STEP));
    ck_assert_uint_eq(weft_world_time(world).tick, 17);
}

WORLD_TEST(impossible_dt_is_refused_with_the_clock_intact) {
    const float refused[] = {-0.001F, NAN, INFINITY, -INFINITY};
    assert_frame(0.125F, "");
    turn_on_set(steps);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        ck_assert_int_eq(weft_update(world, refused[i]), WEFT_BAD_VALUE);
        ck_assert_ptr_nonnull(strstr(weft_world_error(world), "weft_update: dt is"));
        ck_assert_int_eq(weft_system_run(world, &game_frame_clock_system, refused[i]), WEFT_BAD_VALUE);
    }
    assert_frame(0.125F, "step(0.25,0.25,0) frame(0.125,0,0.25,1,1)");
}

TEST(frames_that_divide_the_default_step_lose_none) {
    world = game_world_create(&(weft_config){.threads = 1});
    for (int frame = 0; frame < 1800; frame++) {
        weft_update(world, 1.0F / 180);
    }
    ck_assert_uint_eq(weft_world_time(world).tick, 600);
}

WORLD_TEST(interval_keeps_the_remainder_and_is_told_the_time_since_it_ran) {
    turn_on_set(intervals);
    assert_frame(0.75F, "");
    assert_frame(0.75F, "1.5");
    assert_frame(0.5F, "0.5");
    assert_frame(3.25F, "3.25");
    assert_frame(0.5F, "");
    assert_frame(0.25F, "0.75");
}

WORLD_TEST(subsystem_waits_with_its_parent_and_keeps_its_events) {
    turn_on_set(intervals);
    turn_on(with_each_second);
    assert_ok(game_Ping_send(world, game_Ping_default()));
    assert_frame(0.5F, "");
    assert_frame(0.25F, "");
    assert_frame(0.25F, "1 child(1,1)");
}

WORLD_TEST(interval_counts_a_frame_once_however_many_turns_it_has) {
    turn_on(manage_each_second);
    assert_frame(0.5F, "");
    assert_frame(0.5F, "managed(1)");
    assert_frame(0.5F, "");
}

WORLD_TEST(loop_ends_at_its_frame_limit_and_stops_the_world) {
    assert_ok(weft_start(world));
    turn_on_set(stages);
    ck_assert_int_eq(weft_run(world, &(weft_loop){.dt = 0.125F, .max_frames = 5}), 0);
    ck_assert(weft_world_time(world).elapsed == 0.625);
    ck_assert_ptr_nonnull(strstr(journal_take(), "post_update phase_end pre_cleanup cleanup post_cleanup"));
    ck_assert(!weft_exit_requested(world, NULL));
}

WORLD_TEST(loop_returns_the_first_exit_code_after_that_frame) {
    int code = 0;
    game_Script_resource(world)->exit_at = 3;
    turn_on(quit);
    ck_assert_int_eq(weft_run(world, NULL), 7);
    ck_assert_uint_eq(weft_world_time(world).frame, 4);
    weft_request_exit(world, 9);
    ck_assert(weft_exit_requested(world, &code));
    ck_assert_int_eq(code, 7);
}

TEST(paced_loop_is_never_faster_than_asked) {
    make_world(0);
    ck_assert_int_eq(weft_run(world, &(weft_loop){.frames_per_second = 200, .max_frames = 5}), 0);
    ck_assert_double_ge(weft_world_time(world).elapsed, 0.0199);
}

TEST(loop_reports_a_failed_frame) {
    make_world(0);
    ck_assert_int_eq(weft_run(world, &(weft_loop){.dt = -1}), 1);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "dt is -1"));
}
