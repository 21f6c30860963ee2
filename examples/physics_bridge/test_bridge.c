#include "experiment.h"
#include "support/test.h"

static weft_world *world;

static void make_world(void) {
    world = game_world_create(NULL);
    game_Floor_spawn(world, NULL);
}

static void destroy_world(void) {
    weft_world_destroy(world);
}

FIXTURE(make_world, destroy_world)

static void count_shape(cpShape *shape, void *count) {
    (void)shape;
    ++*(int *)count;
}

static int shapes_in_the_engine(void) {
    int count = 0;
    cpSpaceEachShape(game_Physics_read(world)->space, count_shape, &count);
    return count;
}

static weft_status play(int steps) {
    weft_status status = WEFT_OK;
    for (int i = 0; i < steps && status == WEFT_OK; i++) {
        status = weft_step(world);
    }
    return status;
}

TEST(bodies_come_and_go_with_their_entities) {
    weft_entity crate = throw_crate(world, cpv(0, 3), cpvzero);
    weft_entity copy = weft_entity_clone(world, crate);
    ck_assert_int_eq(shapes_in_the_engine(), 3);
    ck_assert_ptr_ne(game_Box_pointer(world, crate)->shape, game_Box_pointer(world, copy)->shape);
    assert_ok(weft_entity_destroy(world, crate));
    ck_assert_int_eq(shapes_in_the_engine(), 2);
    assert_ok(weft_world_reset(world));
    ck_assert_int_eq(shapes_in_the_engine(), 0);
}

TEST(bodies_are_rebuilt_after_a_load) {
    weft_entity crate = throw_crate(world, cpv(0, 3), cpvzero);
    assert_ok(play(10));
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_world_clear(world));
    throw_crate(world, cpv(0, 1), cpvzero);
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    weft_save_buffer_free(&save);
    ck_assert_int_eq(shapes_in_the_engine(), 2);
    assert_ok(play(120));
    ck_assert_double_eq_tol(game_Motion_pointer(world, crate)->position.y, 0.5, 0.01);
}

TEST(box_without_a_size_gets_no_body) {
    game_Crate flat = game_Crate_default();
    flat.box.size = cpvzero;
    game_Crate_spawn(world, &flat);
    assert_ok(play(1));
    ck_assert_int_eq(shapes_in_the_engine(), 1);
}

TEST_LOOP(replays_agree_with_each_other_but_only_flight_with_the_first_run, 0, SCENARIOS) {
    outcome found;
    ck_assert(measure_rollback((scenario)_i, &found));
    ck_assert(found.same_hash_at_once && found.between_restores == 0 && found.from_load == 0);
    ck_assert_int_eq(found.from_first_run == 0, _i == IN_FLIGHT);
}

TEST(sync_test_passes_in_flight_and_fails_in_contact) {
    throw_crate(world, cpv(0, 3), cpvzero);
    assert_ok(weft_sync_test_enable(world, true));
    assert_ok(play(30));
    ck_assert_int_eq(play(30), WEFT_DESYNC);
}

TEST(renderer_gets_the_crates_and_not_the_floor) {
    throw_crate(world, cpv(2, 3), cpvzero);
    assert_ok(weft_update(world, 0));
    const game_Vec_list *points = &game_DrawList_read(game_render_app(world))->points;
    ck_assert(points->count == 1 && cpveql(points->items[0], cpv(2, 3)));
}
