/* Modules and sub-apps. */
#include "game.h"
#include "script.h"
#include "support/allocator.h"
#include "support/test.h"

atomic_uint main_frames;
atomic_uint meetings;

static const uint32_t thread_counts[] = {1, 2, 8};
static script told;
static test_heap heap;
static weft_world *world;

static void make_world(int way) {
    told.hooks[0] = '\0';
    world = game_world_create(&(weft_config){.threads = thread_counts[way],
                                             .min_handoff_ns = 1,
                                             .allocator = test_allocator(&heap),
                                             .on_mistake = record_mistake,
                                             .user = &told});
}

static void end_world(void) {
    weft_world_destroy(world);
    world = NULL;
    told.failing = NULL;
    assert_no_mistake(&told.mistakes);
    assert_no_leaks(&heap);
}

FIXTURE(NULL, end_world)

TEST(modules_are_built_once_dependencies_first_and_destroyed_in_reverse) {
    make_world(0);
    ck_assert_str_eq(told.hooks, "+base+left+right+game");
    end_world();
    ck_assert_str_eq(told.hooks, "+base+left+right+game-game-right-left-base");
}

TEST(failed_build_destroys_only_the_modules_built_before) {
    told.failing = "+right";
    make_world(1);
    ck_assert_ptr_null(world);
    ck_assert_str_eq(told.hooks, "+base+left+right-left-base");
}

TEST(module_systems_run_once_and_are_found_by_their_prefix) {
    make_world(1);
    assert_ok(weft_update(world, 0));
    ck_assert_uint_eq(base_Count_read(world)->value, 10);
    ck_assert_ptr_eq(weft_system_find(world, "tick"), &game_tick_system);
    ck_assert_ptr_eq(weft_system_find(world, "base.tick"), &base_tick_system);
    assert_ok(weft_system_enable(world, weft_system_find(world, "right.scale"), false));
    assert_ok(weft_update(world, 0));
    ck_assert_uint_eq(base_Count_read(world)->value, 22);
}

TEST_LOOP(extraction_fills_a_world_of_its_own, 0, 3) {
    make_world(_i);
    game_Figure_spawn(world, NULL);
    game_Figure_spawn(world, &(game_Figure){.sprite = {10}});
    for (int frame = 0; frame < 50; frame++) {
        assert_ok(weft_update(world, 0.5F));
    }
    ck_assert_int_eq(game_Picture_read(game_render_app(world))->shown, 60);
    ck_assert_int_eq(game_Picture_read(world)->shown, 0);
    ck_assert_uint_eq(weft_entity_count(game_render_app(world)), 0);
    ck_assert(weft_world_time(game_render_app(world)).elapsed == 25);
    ck_assert_uint_eq(game_Figure_count(game_audit_app(world)), 100);
    ck_assert_uint_eq(game_Figure_count(world), 2);
}

TEST_LOOP(overlapping_subapp_runs_beside_the_next_frame, 1, 3) {
    main_frames = meetings = 0;
    make_world(_i);
    game_Switches_resource(world)->meet = true;
    assert_ok(weft_update(world, 0));
    assert_ok(weft_update(world, 0));
    ck_assert_uint_eq(meetings, 1);
}

TEST_LOOP(subapp_starts_and_stops_with_its_world_and_its_exit_is_seen_a_frame_later, 0, 3) {
    make_world(_i);
    assert_ok(weft_start(world));
    ck_assert_int_eq(game_Picture_read(game_render_app(world))->stages, 1);
    game_Switches_resource(world)->quit = true;
    ck_assert_int_eq(weft_run(world, NULL), 3);
    ck_assert_uint_eq(weft_world_time(world).frame, 2);
    ck_assert_int_eq(game_Picture_read(game_render_app(world))->stages, 2);
}

TEST(subapp_out_of_memory_fails_the_main_update) {
    make_world(0);
    assert_ok(weft_update(world, 0));
    game_Figure_spawn(world, NULL);
    test_heap_fail_from(&heap, 1);
    ck_assert_int_eq(weft_update(world, 0), WEFT_NO_MEMORY);
    ck_assert_str_eq(weft_world_error(world), "in the sub-app 'audit': no memory");
}

TEST(world_with_subapps_is_made_whole_or_not_at_all) {
    for (size_t nth = 1; !world; nth++) {
        assert_no_leaks(&heap);
        test_heap_fail_at(&heap, nth);
        make_world(1);
    }
    ck_assert_uint_gt(heap.refusals, 20);
}

TEST(subapp_is_not_driven_or_destroyed_alone) {
    make_world(1);
    weft_world *render = weft_subapp_find(world, "render");
    ck_assert_ptr_null(weft_subapp_find(world, "nope"));
    ck_assert_int_eq(weft_update(render, 0), WEFT_MISTAKE);
    assert_mistake(&told.mistakes, "a sub-app follows its main world");
    weft_world_destroy(render);
    assert_mistake(&told.mistakes, "destroyed with its main world");
    ck_assert_int_eq(weft_system_enable(world, &game_show_system, false), WEFT_MISTAKE);
    assert_mistake(&told.mistakes, "for the main app");
    assert_ok(weft_system_enable(render, weft_system_find(render, "show"), false));
}
