/* A game goes on in a later run: after its stop, with its sub-apps, and however much room its schema keeps. */
#include "after.h"
#include "support/allocator.h"
#include "support/test.h"

static test_heap heap;
static weft_world *first;
static weft_world *next;
static weft_save_buffer save;

static void set_up(void) {
    first = after_world_create(&(weft_config){.threads = 2});
    next = after_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
}

static void tear_down(void) {
    weft_save_buffer_free(&save);
    weft_world_destroy(first);
    weft_world_destroy(next);
    assert_no_leaks(&heap);
}

FIXTURE(set_up, tear_down)

static int run_ten_frames(weft_world *world) {
    return weft_run(world, &(weft_loop){.dt = 0.01F, .max_frames = 10});
}

static weft_status transfer(const weft_world *from, weft_world *to, const weft_load_options *options) {
    assert_ok(weft_save_memory(from, &save));
    return weft_load_memory_with(to, save.bytes, save.size, options);
}

static void assert_tally(const weft_world *world, uint32_t starts, uint32_t frames, uint32_t stops) {
    ck_assert_uint_eq(after_Tally_read(world)->starts, starts);
    ck_assert_uint_eq(after_Tally_read(world)->frames, frames);
    ck_assert_uint_eq(after_Tally_read(world)->stops, stops);
}

TEST(world_saved_after_its_stop_plays_on) {
    assert_ok(run_ten_frames(first));
    assert_ok(transfer(first, next, NULL));
    ck_assert_uint_eq(weft_world_hash(next), weft_world_hash(first));
    assert_ok(run_ten_frames(next));
    assert_tally(next, 1, 20, 2);
    assert_tally(after_atlas_app(next), 1, 10, 1);
}

TEST(world_that_was_asked_to_exit_runs_again_after_a_restore) {
    assert_ok(weft_update(first, 0));
    weft_request_exit(first, 3);
    ck_assert_int_eq(run_ten_frames(first), 3);
    weft_snapshot *stopped = weft_snapshot_create(first);
    assert_ok(weft_snapshot_restore(stopped, first));
    assert_ok(run_ten_frames(first));
    assert_tally(first, 1, 11, 2);
    assert_tally(after_atlas_app(first), 1, 11, 2);
    weft_snapshot_destroy(stopped);
}

TEST(subapp_comes_back_from_a_save_of_its_own) {
    assert_ok(run_ten_frames(first));
    assert_ok(weft_update(next, 0));
    assert_ok(transfer(after_atlas_app(first), after_atlas_app(next), NULL));
    ck_assert_uint_eq(weft_world_hash(after_atlas_app(next)), weft_world_hash(after_atlas_app(first)));
    assert_ok(run_ten_frames(next));
    assert_tally(after_atlas_app(next), 1, 20, 2);
    assert_tally(next, 1, 11, 1);
}

TEST(subapp_goes_back_to_a_snapshot_and_starts_again_if_that_had_not) {
    weft_snapshot *unstarted = weft_snapshot_create(after_atlas_app(first));
    assert_ok(weft_update(first, 0));
    assert_ok(weft_update(first, 0));
    assert_ok(weft_snapshot_restore(unstarted, after_atlas_app(first)));
    assert_ok(weft_update(first, 0));
    assert_tally(after_atlas_app(first), 1, 1, 0);
    assert_tally(first, 1, 3, 0);
    weft_snapshot_destroy(unstarted);
}

TEST(save_of_one_app_is_refused_by_the_others) {
    ck_assert_int_eq(transfer(after_atlas_app(first), next, NULL), WEFT_BAD_FILE);
    ck_assert_str_eq(weft_world_error(next), "memory: the save is of the sub-app 'atlas', not of this world");
    ck_assert_int_eq(transfer(after_atlas_app(first), after_hud_app(next), NULL), WEFT_BAD_FILE);
    ck_assert_int_eq(transfer(first, after_hud_app(next), NULL), WEFT_BAD_FILE);
    ck_assert_str_eq(weft_world_error(after_hud_app(next)),
                     "memory: the save is of a main world, not of the sub-app 'hud'");
}

static weft_status acquire_a_guard(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    (void)old;
    return weft_entity_is_null(after_guards_acquire(draft, NULL)) ? WEFT_NO_MEMORY : WEFT_OK;
}

TEST(migration_of_a_subapp_fails_whole_at_every_allocation) {
    weft_world *atlas = after_atlas_app(next);
    uint64_t untouched = weft_world_hash(atlas);
    for (size_t nth = 1; heap.refusals + 1 == nth; nth++) {
        test_heap_fail_at(&heap, nth);
        weft_status status = transfer(after_atlas_app(first), atlas, &(weft_load_options){.migrate = acquire_a_guard});
        test_heap_recover(&heap);
        ck_assert(heap.refusals == nth ? status == WEFT_NO_MEMORY && weft_world_hash(atlas) == untouched
                                       : status == WEFT_OK);
    }
    ck_assert_uint_eq(after_guards_available(atlas), 1);
}

TEST(room_of_a_pool_does_not_count_against_max_memory) {
    weft_entity particle = after_particles_acquire(first, &(after_Particle){.trail.points[47] = 2});
    assert_ok(transfer(first, next, &(weft_load_options){.max_memory = 100000}));
    after_Trail trail;
    ck_assert(after_Trail_get(next, particle, &trail) && trail.points[47] == 2);
    ck_assert_uint_eq(after_particles_available(next), 19999);
}
