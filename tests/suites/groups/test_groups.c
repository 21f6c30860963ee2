/* Each world of a group gives what it would alone, whether it is whole or packed. */
#include "game.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"
#include "weft/group.h"

#include <math.h>

enum { FEW = 5, MANY = 64 };

static test_heap heap;
static mistake_log mistakes;
static weft_group *group;
static weft_world *alone[MANY];
static size_t alone_count;

static weft_status seed(void *user, weft_world *world, size_t index) {
    (void)user;
    game_Dice_resource(world)->state = (uint32_t)index * 7919;
    return WEFT_OK;
}

static weft_config config_with(uint32_t threads) {
    return (weft_config){.threads = threads,
                         .min_handoff_ns = 1,
                         .allocator = test_allocator(&heap),
                         .on_mistake = record_mistake,
                         .user = &mistakes};
}

/* The group, and a lone twin of each of its worlds. */
static void make_both(size_t count, uint32_t threads) {
    weft_config config = config_with(threads);
    group = weft_group_create(&game_schema, count, &config);
    assert_ok(weft_group_each(group, seed, NULL));
    for (alone_count = 0; alone_count < count; alone_count++) {
        alone[alone_count] =
            game_world_create(&(weft_config){.threads = 1, .on_mistake = record_mistake, .user = &mistakes});
        seed(NULL, alone[alone_count], alone_count);
    }
}

static void start_empty(void) {
    group = NULL;
    alone_count = 0;
}

static void destroy_both(void) {
    weft_group_destroy(group);
    while (alone_count != 0) {
        weft_world_destroy(alone[--alone_count]);
    }
    assert_no_leaks(&heap);
    assert_no_mistake(&mistakes);
}

FIXTURE(start_empty, destroy_both)

static weft_status compare_with_twin(void *user, weft_world *world, size_t index) {
    (void)user;
    const weft_world *twin = alone[index];
    weft_world_stats stats = weft_world_get_stats(world);
    weft_world_stats wanted = weft_world_get_stats(twin);
    int codes[2] = {0, 0};
    bool same = !weft_world_verify(world) && weft_world_hash(world) == weft_world_hash(twin) &&
                stats.ignored_commands == wanted.ignored_commands && stats.dropped_seconds == wanted.dropped_seconds &&
                weft_system_get_stats(world, &game_digest_system).runs ==
                    weft_system_get_stats(twin, &game_digest_system).runs &&
                weft_exit_requested(world, &codes[0]) == weft_exit_requested(twin, &codes[1]) && codes[0] == codes[1] &&
                strcmp(weft_world_error(world), weft_world_error(twin)) == 0;
    return same ? WEFT_OK : WEFT_DESYNC;
}

#define assert_as_alone() assert_ok(weft_group_each(group, compare_with_twin, NULL))

static void visit_both(weft_status (*visit)(void *user, weft_world *world, size_t index), void *user) {
    assert_ok(weft_group_each(group, visit, user));
    for (size_t i = 0; i < alone_count; i++) {
        visit(user, alone[i], i);
    }
}

static void step_both(int steps) {
    for (int step = 0; step < steps; step++) {
        assert_ok(weft_group_step(group));
        for (size_t i = 0; i < alone_count; i++) {
            weft_step(alone[i]);
        }
    }
}

/* What it leaves is still pending when the world is packed. */
static weft_status interfere(void *user, weft_world *world, size_t index) {
    (void)user;
    WEFT_EACH(game_walkers, row, world) {
        row.health->points += row.entity.index % 3 == index % 3;
    }
    return game_Shout_send(world, (game_Shout){(uint32_t)index});
}

TEST_LOOP(every_world_gives_what_it_would_alone_at_any_thread_count, 0, 4) {
    make_both(_i < 2 ? FEW : MANY, _i % 2 == 0 ? 1 : 3);
    for (int round = 0; round < 8; round++) {
        step_both(4);
        visit_both(interfere, NULL);
        float dt = round == 5 ? 0.2F : 0.025F; /* the long frame drops time */
        assert_ok(weft_group_update(group, dt));
        for (size_t i = 0; i < alone_count; i++) {
            weft_update(alone[i], dt);
        }
        assert_as_alone();
    }
    ck_assert_uint_gt(weft_world_get_stats(alone[1]).ignored_commands, 0);
    ck_assert_uint_ne(weft_world_hash(alone[0]), weft_world_hash(alone[1]));
}

TEST(packed_world_holds_a_few_kilobytes_and_a_whole_one_keeps_its_addresses) {
    make_both(MANY, 1);
    step_both(10);
    size_t packed = heap.bytes;
    weft_world *worlds[MANY];
    const game_Dice *dice[MANY];
    for (size_t i = 0; i < MANY; i++) {
        worlds[i] = weft_group_world(group, i);
        dice[i] = game_Dice_read(worlds[i]);
    }
    ck_assert_uint_gt(heap.bytes, 5 * packed);
    step_both(3);
    for (size_t i = 0; i < MANY; i++) {
        ck_assert(weft_group_world(group, i) == worlds[i] && dice[i]->state == game_Dice_read(alone[i])->state);
        assert_ok(weft_group_release(group, i));
    }
    ck_assert_uint_lt(heap.bytes, 2 * packed);
    step_both(3);
    assert_as_alone();
}

static atomic_int notified;

static void count_notice(void *user, const game_Dice *before, const game_Dice *after) {
    (void)user, (void)before, (void)after;
    notified++;
}

static weft_status attach_something(void *user, weft_world *world, size_t index) {
    (void)user;
    switch (index) {
    case 1:
        return weft_entity_set_name(world, weft_entity_create(world), "named");
    case 3:
        return game_Dice_subscribe(world, NULL, count_notice, NULL).id != 0 ? WEFT_OK : WEFT_NO_MEMORY;
    case 5:
        game_Walker_queue_spawn(game_host(world)->spawn.walker, NULL);
        return WEFT_OK;
    case 7:
        return game_Walker_spawn_many(world, NULL, 2000, NULL);
    case 9:
        return weft_sync_test_enable(world, true);
    default:
        return WEFT_OK;
    }
}

TEST(world_that_can_no_longer_be_packed_stays_whole_and_loses_nothing) {
    make_both(MANY, 2);
    step_both(2);
    visit_both(attach_something, NULL);
    notified = 0;
    step_both(3);
    assert_as_alone();
    ck_assert_int_eq(notified, 2 * 3);
}

static weft_status queue_walker(void *user, weft_world *world, size_t index) {
    (void)user;
    game_Walker_queue_spawn(game_host(world)->spawn.walker, &(game_Walker){.health = {(int32_t)index}});
    return WEFT_OK;
}

TEST(world_is_packed_again_once_its_host_queue_is_empty) {
    make_both(MANY, 2);
    step_both(10);
    size_t packed = heap.bytes;
    visit_both(queue_walker, NULL);
    ck_assert_uint_gt(heap.bytes, 4 * packed);
    step_both(1);
    ck_assert_uint_lt(heap.bytes, 2 * packed);
    assert_as_alone();
}

static void count_advance(void *count, weft_status status) {
    *(int *)count += status == WEFT_OK;
}

static weft_status observe_tenth(void *observer, weft_world *world, size_t index) {
    return index == 10 ? weft_world_observe(world, observer) : WEFT_OK;
}

TEST(observer_hears_only_of_the_world_that_it_was_given_to) {
    static int advances;
    static weft_observer observer = {.user = &advances, .advanced = count_advance};
    advances = 0;
    make_both(MANY, 2);
    step_both(2);
    assert_ok(weft_group_each(group, observe_tenth, &observer));
    step_both(3);
    ck_assert_int_eq(advances, 3);
    assert_as_alone();
}

static weft_status keep_seventh(void *kept, weft_world *world, size_t index) {
    if (index == 7) {
        *(weft_world **)kept = weft_group_world(group, 7) == world ? world : NULL;
        return weft_group_world(group, 8) ? WEFT_OK : WEFT_NOT_FOUND;
    }
    return WEFT_OK;
}

TEST(visit_may_ask_for_the_address_of_its_own_world_and_not_of_a_packed_one) {
    make_both(MANY, 1);
    weft_world *kept = NULL;
    ck_assert_int_eq(weft_group_each(group, keep_seventh, (void *)&kept), WEFT_NOT_FOUND);
    assert_mistake(&mistakes, "world 8 is packed and the group is running");
    step_both(3);
    ck_assert_uint_eq(weft_world_hash(kept), weft_world_hash(alone[7]));
    assert_as_alone();
}

TEST_LOOP(reset_changes_one_world_and_ends_its_pause, 0, 2) {
    make_both(_i == 0 ? FEW : MANY, 2);
    step_both(5);
    weft_snapshot *snapshot = weft_snapshot_create(alone[0]);
    step_both(5);
    assert_ok(weft_group_pause(group, 3, true));
    ck_assert_int_eq(weft_group_reset(group, 3, NULL), WEFT_MISTAKE);
    assert_mistake(&mistakes, "the snapshot is NULL");
    ck_assert(weft_group_paused(group, 3));
    weft_snapshot_restore(NULL, alone[3]);
    mistakes.count = 0;

    assert_ok(weft_group_reset(group, 3, snapshot));
    assert_ok(weft_snapshot_restore(snapshot, alone[3]));
    weft_snapshot_destroy(snapshot);
    ck_assert(!weft_group_paused(group, 3));
    step_both(5);
    assert_as_alone();
}

TEST(reset_leaves_a_world_packed_and_needs_no_memory_once_it_has_the_room) {
    make_both(MANY, 1);
    step_both(5);
    weft_snapshot *snapshot = weft_snapshot_create(alone[0]);
    size_t packed = heap.bytes;
    size_t calls = 0;
    for (size_t i = 0; i < 2 * (size_t)MANY; i++) {
        calls = i == MANY ? heap.calls : calls;
        assert_ok(weft_group_reset(group, i % MANY, snapshot));
        weft_snapshot_restore(snapshot, alone[i % MANY]);
    }
    ck_assert_uint_eq(heap.calls, calls);
    ck_assert_uint_lt(heap.bytes, 2 * packed);
    weft_snapshot_destroy(snapshot);
    step_both(2);
    assert_as_alone();
}

static weft_status restore(void *snapshot, weft_world *world, size_t index) {
    (void)index;
    return weft_snapshot_restore(snapshot, world);
}

TEST(threads_restore_one_snapshot_at_once_and_it_may_outlive_the_group) {
    make_both(MANY, 3);
    step_both(5);
    weft_snapshot *snapshot = weft_snapshot_create(weft_group_world(group, 2));
    visit_both(restore, snapshot);
    step_both(2);
    assert_as_alone();
    weft_group_destroy(group);
    group = NULL;
    assert_ok(weft_snapshot_restore(snapshot, alone[0]));
    weft_snapshot_destroy(snapshot);
}

static weft_status exit_or_stop(void *user, weft_world *world, size_t index) {
    (void)user;
    if (index == 1) {
        weft_request_exit(world, 42);
    }
    return index == 2 || index == 4 ? weft_stop(world) : WEFT_OK;
}

TEST_LOOP(world_that_exits_runs_on_and_one_that_makes_a_mistake_fails_alone, 0, 2) {
    make_both(_i == 0 ? FEW : MANY, 2);
    step_both(2);
    visit_both(exit_or_stop, NULL);
    ck_assert_int_eq(weft_group_step(group), WEFT_MISTAKE);
    ck_assert_uint_eq(mistakes.count, 2);
    for (size_t i = 0; i < alone_count; i++) {
        ck_assert_int_eq(weft_group_status(group, i), weft_step(alone[i]));
    }
    assert_mistake(&mistakes, "weft_step: the world has been stopped");
    assert_as_alone();

    assert_ok(weft_group_pause(group, 2, true));
    assert_ok(weft_group_pause(group, 4, true));
    assert_ok(weft_group_step(group));
    assert_ok(weft_group_status(group, 2));
    ck_assert_uint_eq(weft_world_time(weft_group_world(group, 1)).tick, 4);
    ck_assert_uint_eq(weft_world_time(weft_group_world(group, 2)).tick, 2);
}

TEST(bad_arguments_change_nothing) {
    make_both(FEW, 2);
    ck_assert_int_eq(weft_group_update(group, -1), WEFT_BAD_VALUE);
    ck_assert_int_eq(weft_group_update(group, NAN), WEFT_BAD_VALUE);
    ck_assert_ptr_null(weft_group_world(group, FEW));
    assert_mistake(&mistakes, "weft_group_world: there is no world 5 in a group of 5");
    ck_assert_int_eq(weft_group_each(group, NULL, NULL), WEFT_MISTAKE);
    assert_mistake(&mistakes, "the function is NULL");
    weft_config config = config_with(1);
    ck_assert_ptr_null(weft_group_create(&game_schema, SIZE_MAX, &config));
    config.fixed_dt = -1;
    ck_assert_ptr_null(weft_group_create(&game_schema, 1, &config));
    assert_mistake(&mistakes, "fixed_dt");
    assert_as_alone();
    weft_world_destroy(weft_group_world(group, 0));
    assert_mistake(&mistakes, "only its group");
}

TEST(worlds_come_and_go_in_a_group_that_starts_empty) {
    make_both(0, 2);
    assert_ok(weft_group_step(group));
    weft_world *added[FEW];
    for (size_t i = 0; i < FEW; i++) {
        added[i] = weft_group_add(group);
        assert_ok(weft_group_step(group));
    }
    assert_ok(weft_group_pause(group, 2, true));
    assert_ok(weft_group_remove(group, 1));
    ck_assert(weft_group_count(group) == FEW - 1 && weft_group_paused(group, 1));
    ck_assert_ptr_eq(weft_group_world(group, 1), added[2]);
    ck_assert_uint_eq(weft_world_time(added[2]).tick, FEW - 2);
}

TEST(creating_a_group_fails_whole_whichever_allocation_is_refused) {
    weft_config config = config_with(2);
    for (size_t nth = 1, refusals = SIZE_MAX; refusals != heap.refusals; nth++) {
        refusals = heap.refusals;
        test_heap_fail_at(&heap, nth);
        weft_group *made = weft_group_create(&game_schema, MANY, &config);
        test_heap_recover(&heap);
        ck_assert(made ? weft_group_count(made) == MANY : refusals != heap.refusals);
        weft_group_destroy(made);
        assert_no_leaks(&heap);
    }
}

/* A world that reports the refusal takes its twin's state, so that the next round starts level. */
static weft_status level_with_twin(void *failed, weft_world *world, size_t index) {
    if (((const bool *)failed)[index]) {
        weft_snapshot *snapshot = weft_snapshot_create(alone[index]);
        weft_snapshot_restore(snapshot, world);
        weft_snapshot_destroy(snapshot);
    }
    return !weft_world_verify(world) && weft_world_hash(world) == weft_world_hash(alone[index]) ? WEFT_OK : WEFT_DESYNC;
}

TEST(refused_allocation_fails_at_most_one_world) {
    make_both(MANY, 1);
    size_t failures = 0;
    for (size_t nth = 1; nth < 60; nth++) {
        test_heap_fail_at(&heap, nth);
        weft_status status = weft_group_step(group);
        test_heap_recover(&heap);
        bool failed[MANY];
        size_t count = 0;
        for (size_t i = 0; i < MANY; i++) {
            weft_step(alone[i]);
            failed[i] = weft_group_status(group, i) != WEFT_OK;
            count += failed[i];
        }
        ck_assert(count == 0 ? status == WEFT_OK : count == 1 && status == WEFT_NO_MEMORY);
        assert_ok(weft_group_each(group, level_with_twin, failed));
        failures += count;
    }
    ck_assert_uint_gt(failures, 10);
}

TEST(world_that_there_is_no_memory_to_unpack_stays_as_it_was) {
    make_both(MANY, 1);
    step_both(12);
    size_t nth = 0;
    do {
        test_heap_fail_at(&heap, ++nth);
    } while (!weft_group_world(group, 9));
    test_heap_recover(&heap);
    ck_assert_uint_gt(nth, 10);
    assert_as_alone();
}

static void count_job(void *user, void (*function)(void *data), void *data) {
    ++*(int *)user;
    function(data);
}

TEST(group_asks_for_no_help_once_its_updates_prove_short) {
    int jobs = 0;
    weft_config config = {.threads = 2, .min_handoff_ns = UINT32_MAX, .jobs = {count_job, &jobs}};
    group = weft_group_create(&game_schema, FEW, &config);
    for (int i = 0; i < 30; i++) {
        assert_ok(weft_group_step(group));
    }
    ck_assert(jobs > 0 && jobs <= 8);
}
