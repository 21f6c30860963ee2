#include "bridge.h"
#include "support/test.h"

TEST(clone_gets_a_ball_of_its_own) {
    engine *e = engine_create();
    weft_world *world = bridge_create(e, NULL);
    weft_entity pebble = game_Pebble_spawn(world, NULL);
    weft_entity copy = weft_entity_clone(world, pebble);
    ck_assert_uint_eq(engine_count(e), 2);
    ck_assert_uint_ne(game_Ball_pointer(world, pebble)->handle.id, game_Ball_pointer(world, copy)->handle.id);
    weft_world_destroy(world);
    engine_destroy(e);
}

TEST(load_keeps_handles_but_not_the_pointer_to_the_engine) {
    engine *e = engine_create();
    weft_world *world = bridge_create(e, NULL);
    weft_entity pebble = game_Pebble_spawn(world, NULL);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    ck_assert_ptr_null(game_Physics_read(world)->engine);
    ck_assert_uint_eq(game_Ball_pointer(world, pebble)->handle.id, 1);
    ck_assert_uint_eq(engine_count(e), 1);

    game_Physics_resource(world)->engine = e;
    weft_save_buffer_free(&save);
    weft_world_destroy(world);
    engine_destroy(e);
}

TEST(overwriting_a_ball_runs_no_hook) {
    engine *e = engine_create();
    weft_world *world = bridge_create(e, NULL);
    weft_entity pebble = game_Pebble_spawn(world, NULL);
    assert_ok(game_Ball_set(world, pebble, game_Ball_default()));
    ck_assert_uint_eq(engine_count(e), 1);
    ck_assert_uint_eq(game_Ball_pointer(world, pebble)->handle.id, 0);
    weft_world_destroy(world);
    engine_destroy(e);
}
