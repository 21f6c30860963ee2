/* Each broken rule reaches the handler by name, fails its call, and leaves the world usable. */
#include "fixture.h"

#include <math.h>

FIXTURE(NULL, end_world)

#define assert_refused(call, words)                                                                                    \
    do {                                                                                                               \
        ck_assert_int_eq(call, WEFT_MISTAKE);                                                                          \
        assert_mistake(&mistakes, words);                                                                              \
    } while (0)

static void ignore_change(void *user, const game_Game *before, const game_Game *after) {
    (void)user;
    (void)before;
    (void)after;
}

static void drive_the_world(weft_world *running) {
    assert_refused(weft_start(running), "weft_start was called");
    assert_refused(weft_update(running, 0), "weft_update was called");
    assert_refused(weft_step(running), "weft_step was called");
    assert_refused(weft_stop(running), "weft_stop was called");
    assert_refused(weft_profile_start(running, NULL), "weft_profile_start was called");
    assert_refused(weft_profile_stop(running), "weft_profile_stop was called");
    assert_refused(weft_trace_start(running, "unwritten.json"), "weft_trace_start was called");
    assert_refused(weft_trace_stop(running), "weft_trace_stop was called");
    ck_assert_int_eq(weft_run(running, NULL), 1);
    assert_mistake(&mistakes, "was called");
    weft_world_destroy(running);
    assert_mistake(&mistakes, "weft_world_destroy was called");
    note("refused");
}

static void change_at_once(weft_world *running) {
    assert_refused(weft_world_clear(running), "weft_world_clear was called inside a system");
    assert_refused(weft_world_trim(running), "weft_world_trim");
    assert_refused(game_Boss_insert(running, game_Boss_default()), "weft_resource_insert");
    assert_refused(game_Boss_remove(running), "weft_resource_remove");
    assert_refused(game_Ping_send(running, game_Ping_default()), "weft_event_send");
    assert_refused(game_Ping_clear(running), "weft_event_clear");
    assert_refused(weft_system_enable(running, &game_plain_system, false), "weft_system_enable");
    assert_refused(weft_set_enable(running, &game_ranks_set, true), "weft_set_enable");
    assert_refused(weft_system_run(running, &game_at_tools_system, 0), "weft_system_run");
    assert_refused(weft_schedule_run(running, &game_tools_schedule), "weft_schedule_run");
    assert_refused(weft_unsubscribe(running, (weft_subscription){1}), "weft_unsubscribe");
    ck_assert_uint_eq(game_Game_subscribe(running, NULL, ignore_change, NULL).id, 0);
    assert_mistake(&mistakes, "weft_subscribe");
    ck_assert(weft_entity_is_null(game_Guard_spawn(running, NULL)));
    assert_mistake(&mistakes, "inside a system");
    weft_request_exit(running, 1);
    assert_mistake(&mistakes, "weft_request_exit");
    drive_the_world(running);
}

WORLD_TEST(ordinary_system_may_only_queue) {
    journal_meddling = change_at_once;
    turn_on(meddle);
    assert_frame(0, "refused");
    ck_assert(!weft_exit_requested(world, NULL));
}

static void run_itself(weft_world *running) {
    assert_refused(weft_schedule_run(running, &game_update_schedule), "still under way");
    assert_refused(weft_system_run(running, &game_meddle_alone_system, 0), "'meddle_alone' is part of a run");
    drive_the_world(running);
}

WORLD_TEST(exclusive_system_may_not_drive_the_world_or_run_itself) {
    journal_meddling = run_itself;
    turn_on(meddle_alone);
    assert_frame(0, "refused");
}

static void drive_on_change(void *user, const game_Game *before, const game_Game *after) {
    ignore_change(user, before, after);
    drive_the_world(world);
}

WORLD_TEST(subscriber_may_not_drive_the_world) {
    game_Game_subscribe(world, NULL, drive_on_change, NULL);
    game_Game_resource(world)->level++;
    assert_frame(0, "refused");
}

WORLD_TEST(stopped_world_cannot_go_on) {
    assert_ok(weft_start(world));
    assert_ok(weft_stop(world));
    assert_refused(weft_update(world, 0), "weft_update: the world has been stopped");
    assert_refused(weft_step(world), "has been stopped");
    assert_refused(weft_start(world), "has been stopped");
}

TEST(missing_and_wrong_arguments_are_named) {
    make_world(0);
    ck_assert_uint_eq(game_Game_subscribe(world, "mode.colour", ignore_change, NULL).id, 0);
    assert_mistake(&mistakes, "'Game' has no field 'mode.colour'");
    ck_assert_uint_eq(game_Game_subscribe(world, NULL, NULL, NULL).id, 0);
    assert_mistake(&mistakes, "the callback for 'Game' is NULL");
    assert_refused(weft_resource_remove(world, &game_Game_resource_info), "'Game' does not have `optional: true`");
    assert_refused(weft_trace_start(world, NULL), "the path is NULL");
    assert_refused(weft_world_mistake(world, "a module's 100%s"), "a module's 100%s");
    journal_meddling = NULL;
    turn_on(meddle);
    assert_frame(0, "mistake");
    assert_mistake(&mistakes, "weft_queue_call: the function is NULL");
}

TEST(configuration_out_of_range_makes_no_world) {
    const float steps[] = {-1, NAN, INFINITY};
    weft_config config = {.on_mistake = record_mistake, .user = &mistakes};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        config.fixed_dt = steps[i];
        ck_assert_ptr_null(game_world_create(&config));
        assert_mistake(&mistakes, "fixed_dt must be finite and positive");
    }
    config.fixed_dt = 0;
    config.allocator.allocate = test_allocator(&heap).allocate;
    ck_assert_ptr_null(game_world_create(&config));
    assert_mistake(&mistakes, "an allocator needs both");
}
