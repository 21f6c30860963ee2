/* Recording and observers, added after release 1.0. */
#include "fixture.h"
#include "weft/record.h"

FIXTURE(make_world, destroy_world)

static void note_failure(void *status, weft_status failure, const char *message) {
    ck_assert_ptr_nonnull(strstr(message, "max_bytes"));
    *(weft_status *)status = failure;
}

static void count_actor(void *counts, weft_actor actor, const char *name) {
    ck_assert_ptr_nonnull(name);
    ((int *)counts)[actor]++;
}

TEST(recording_plays_and_seeks) {
    weft_record_options options = {.max_seconds = 100, .save_interval = 2, .hash_interval = 1, .game_version = 3};
    weft_recorder *recorder = weft_record_start(world, scratch_path(), &options);
    weft_entity hero = weft_entity_create(world);
    for (int32_t points = 1; points <= 5; points++) {
        assert_ok(game_Health_set(world, hero, (game_Health){points}));
        assert_ok(weft_update(world, 1));
    }
    assert_ok(weft_replay_seek(weft_record_replay(recorder), 3));
    ck_assert_int_eq(points_of(hero), 3);
    assert_ok(weft_record_stop(recorder));

    weft_replay_options limits = {.load = {0}, .max_bytes = 1 << 24};
    weft_replay *replay = weft_replay_open(world, scratch_path(), &limits);
    int counts[WEFT_ACTOR_COMMIT + 1] = {0};
    weft_replay_observe(replay, count_actor, counts);
    assert_ok(weft_replay_next(replay));
    ck_assert(counts[WEFT_ACTOR_HOST] && counts[WEFT_ACTOR_SYSTEM] && counts[WEFT_ACTOR_HOOK] == 0);
    assert_ok(weft_replay_seek(replay, 5));
    ck_assert_int_eq(points_of(hero), 5);
    weft_replay_range range = weft_replay_get_range(replay);
    ck_assert(range.first == 0 && range.last == 5 && range.present == 5 && range.first_desync == 0 && range.compares);
    weft_replay_close(replay);
    ck_assert_int_eq(remove(scratch_path()), 0);
}

TEST(recorder_tells_of_its_failure) {
    weft_status told = WEFT_OK;
    weft_record_options options = {.save_interval = 1, .max_bytes = 1 << 18, .on_error = note_failure, .user = &told};
    weft_recorder *recorder = weft_record_start(world, scratch_path(), &options);
    weft_record_checkpoint(recorder);
    while (weft_record_status(recorder) == WEFT_OK) {
        assert_ok(weft_update(world, 1));
    }
    ck_assert_int_eq(told, WEFT_IO_ERROR);
    ck_assert_int_eq(weft_record_stop(recorder), WEFT_IO_ERROR);
    ck_assert_int_eq(remove(scratch_path()), 0);
}

static char heard[256];

static void hear(const char *word) {
    size_t length = strlen(heard);
    snprintf(heard + length, sizeof heard - length, "%s ", word);
}

static void hear_call(void *user, const weft_call *call) {
    (void)user;
    ck_assert(call->count == 1 && !call->param && !call->components && !call->values == !call->type);
    hear(call->target ? call->target->name : call->verb);
}

static void hear_return(void *user, bool whole) {
    (void)user;
    hear(whole ? "returned" : "refused");
}

static void hear_loan(void *user, const weft_component *component, weft_entity entity, const weft_resource *resource) {
    (void)user, (void)entity;
    hear(component ? component->label.name : resource->label.name);
}

static void hear_frame(void *user, weft_status status) {
    (void)user;
    hear(status == WEFT_OK ? "advanced" : "failed");
}

static void hear_end(void *user) {
    hear(user);
}

TEST(observer_hears_the_calls_that_can_be_made_again) {
    weft_entity hero = weft_entity_create(world);
    assert_ok(weft_start(world));
    weft_observer observer = {.calling = hear_call, .returned = hear_return, .lending = hear_loan};
    observer.advanced = hear_frame;
    observer.acted = NULL;
    assert_ok(weft_world_observe(world, &observer));
    heard[0] = 0;
    weft_call call;
    assert_ok(weft_call_find(world, "set", "Health", NULL, &call));
    call.entity = hero;
    call.values = &(game_Health){4};
    assert_ok(weft_call_make(world, &call));
    ck_assert_int_eq(game_Visits_resource(world)->count != 0, true);
    assert_ok(weft_step(world));
    weft_world_unobserve(world, &observer);
    ck_assert_int_eq(points_of(hero), 4);

    weft_world *other = game_world_create(NULL);
    weft_observer of_other = {.destroying = hear_end, .user = "gone"};
    assert_ok(weft_world_observe(other, &of_other));
    uint64_t fingerprints[2];
    assert_ok(weft_world_fingerprint(world, &fingerprints[0]));
    assert_ok(weft_world_fingerprint(other, &fingerprints[1]));
    ck_assert_uint_eq(fingerprints[0], fingerprints[1]);
    weft_world_destroy(other);
    ck_assert_str_eq(heard, "Health returned Visits step returned advanced gone ");
}

TEST(fixed_step_can_be_changed) {
    float fixed_dt = 0;
    uint32_t max_fixed_steps = 0;
    assert_ok(weft_world_set_fixed_step(world, 0.5F, 7));
    weft_world_fixed_step(world, &fixed_dt, &max_fixed_steps);
    ck_assert(fixed_dt == 0.5F && max_fixed_steps == 7);
}
