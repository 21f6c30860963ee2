/* The sync test. `misbehave` keeps a count in a C static, and lets it out in the way that Rules.quirk names. */
#include "fixture.h"

FIXTURE(NULL, clean_up)

static weft_world *new_tested_stage(void) {
    weft_world *world = new_midgame();
    assert_ok(weft_set_enable(world, &game_play_set, true));
    assert_ok(weft_sync_test_enable(world, true));
    return world;
}

TEST(deterministic_game_passes_and_ends_as_it_would_untested) {
    weft_world *tested = new_tested_stage();
    weft_world *plain = new_tested_stage();
    assert_ok(weft_sync_test_enable(plain, false));
    for (int frame = 0; frame < 30; frame++) {
        play(tested, 1);
        play(plain, 1);
        assert_ok(weft_step(tested));
        assert_ok(weft_step(plain));
        assert_same_state(tested, plain);
    }
    ck_assert_ptr_null(weft_sync_test_result(tested));
}

static const struct {
    game_Quirk quirk;
    weft_difference_kind kind;
    bool about_hero;
    const char *subject;
    const char *field;
    const char *text;
} quirks[] = {
    {GAME_QUIRK_COMPONENT, WEFT_DIFFERS_COMPONENT, true, "Padded", "marks[1]",
     "entity 1v1: Padded.marks[1]: 1 against 2"},
    {GAME_QUIRK_LOCAL, WEFT_DIFFERS_SYSTEM, false, "misbehave", "seen", "locals of misbehave.seen: 1 against 2"},
    {GAME_QUIRK_COMMAND_VALUE, WEFT_DIFFERS_COMMAND, true, "Health", "points",
     "entity 1v1: add Health.points: 1 against 2"},
    {GAME_QUIRK_EXTRA_COMMAND, WEFT_DIFFERS_COMMAND, true, "", "",
     "entity 1v1: destroy: not queued then against queued"},
    {GAME_QUIRK_NAME, WEFT_DIFFERS_COMMAND, true, "", "", "entity 1v1: rename: \"Ann\" against \"Bo\""},
    {GAME_QUIRK_EVENT, WEFT_DIFFERS_EVENTS, false, "Unheard", "[0].number",
     "emitted events Unheard[0].number: 1 against 2"},
    {GAME_QUIRK_TURN, WEFT_DIFFERS_SYSTEM, false, "misbehave", "", "its turn: taken against skipped"},
};

TEST_LOOP(state_in_a_c_static_is_traced_to_its_frame_system_entity_and_field, 0, sizeof quirks / sizeof quirks[0]) {
    weft_world *world = new_tested_stage();
    weft_entity hero = named(world, "hero");
    play(world, 3);
    game_Rules_resource(world)->quirk = quirks[_i].quirk;
    ck_assert_int_eq(weft_update(world, FRAME), WEFT_DESYNC);
    const weft_desync *found = weft_sync_test_result(world);
    ck_assert_str_eq(found->difference.text, quirks[_i].text);
    ck_assert(found->frame == 11 && found->system == &game_misbehave_system);
    ck_assert_int_eq(found->difference.kind, quirks[_i].kind);
    assert_same_entity(found->difference.entity, quirks[_i].about_hero ? hero : weft_entity_null());
    ck_assert_str_eq(found->difference.subject, quirks[_i].subject);
    ck_assert_str_eq(found->difference.field, quirks[_i].field);
    ck_assert_uint_eq(weft_world_time(world).frame, 12);
}

TEST(what_a_queued_call_does_is_traced_to_the_commit) {
    weft_world *world = new_tested_stage();
    play(world, 1);
    game_Rules_resource(world)->quirk = GAME_QUIRK_CALL;
    ck_assert_int_eq(weft_update(world, FRAME), WEFT_DESYNC);
    ck_assert_str_eq(weft_world_error(world),
                     "two runs of frame 9 (tick 5) differ after a commit: resource Rules.level: 1 against 2");
    ck_assert_ptr_null(weft_sync_test_result(world)->system);
}

TEST(first_desync_is_kept_until_the_test_is_turned_off) {
    weft_world *world = new_tested_stage();
    game_Rules_resource(world)->quirk = GAME_QUIRK_LOCAL;
    ck_assert_int_eq(weft_update(world, FRAME), WEFT_DESYNC);
    ck_assert_int_eq(weft_update(world, FRAME), WEFT_DESYNC);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "frame 9 (tick 5) differ after the system misbehave"));
    ck_assert_uint_eq(weft_sync_test_result(world)->frame, 8);
    assert_ok(weft_sync_test_enable(world, false));
    play(world, 1);
    ck_assert_ptr_null(weft_sync_test_result(world));
}

static void count_and_meddle(void *world, const game_Rules *before, const game_Rules *after) {
    ck_assert_int_eq(before->level + 1, after->level);
    game_Tally_resource(game_render_app(world))->hooks++;
    assert_ok(weft_system_run(world, &game_breed_system, 0));
}

TEST(subscribers_and_sub_apps_see_each_frame_once) {
    weft_world *world = new_tested_stage();
    game_Rules_subscribe(world, "level", count_and_meddle, world);
    for (int frame = 0; frame < 4; frame++) {
        game_Rules_resource(world)->level++;
        play(world, 1);
    }
    const game_Tally *counts = game_Tally_read(game_render_app(world));
    ck_assert(counts->hooks == 4 && counts->sum == 12);
}

/* Outside state is saved at each checkpoint, which makes its `size` a way to act in the middle of both runs. */
static uint32_t pings_sent;

static size_t send_ping(void *world) {
    pings_sent += game_Ping_send(world) == WEFT_OK ? 1 : 0;
    return 0;
}

static void save_nothing(void *user, void *bytes) {
    (void)user;
    (void)bytes;
}

static void restore_nothing(void *user, const void *bytes, size_t size) {
    save_nothing(user, (void *)bytes);
    ck_assert_uint_eq(size, 0);
}

TEST(async_events_sent_at_any_moment_are_read_once) {
    weft_world *world = new_tested_stage();
    weft_outside_state pinger = {
        .name = "pinger", .size = send_ping, .save = save_nothing, .restore = restore_nothing, .user = world};
    assert_ok(weft_world_include_state(world, &pinger));
    pings_sent = 0;
    for (int frame = 0; frame < 5; frame++) {
        send_ping(world);
        play(world, 1);
    }
    assert_ok(weft_sync_test_enable(world, false));
    play(world, 1);
    ck_assert_uint_gt(pings_sent, 20);
    ck_assert_uint_eq(game_Tally_read(world)->pings, pings_sent);
}

TEST(lack_of_memory_is_never_reported_as_a_desync_and_the_frame_runs_once) {
    weft_world *world = new_tested_stage();
    play(world, 14);
    weft_snapshot *start = weft_snapshot_create(world);
    size_t nth = 0;
    size_t refusals = 0;
    do {
        assert_ok(weft_snapshot_restore(start, world));
        refusals = heap.refusals;
        test_heap_fail_at(&heap, ++nth);
        weft_status status = weft_update(world, FRAME);
        test_heap_recover(&heap);
        ck_assert_int_eq(status, heap.refusals != refusals ? WEFT_NO_MEMORY : WEFT_OK);
        ck_assert(weft_world_time(world).frame == 23 && !weft_world_verify(world));
    } while (heap.refusals != refusals);
    ck_assert(nth > 10 && !weft_sync_test_result(world));
    weft_snapshot_destroy(start);
}

TEST_LOOP(turning_the_test_on_and_its_first_frame_survive_a_refusal, 0, 12) {
    weft_world *world = new_midgame();
    test_heap_fail_from(&heap, 1 + (size_t)(_i * (_i + 8)));
    weft_status status = weft_sync_test_enable(world, true);
    status = status == WEFT_OK ? weft_update(world, FRAME) : status;
    test_heap_recover(&heap);
    ck_assert_int_eq(status, WEFT_NO_MEMORY);
    assert_ok(weft_sync_test_enable(world, true));
    play(world, 2);
}
