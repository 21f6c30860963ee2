#include "game.h"
#include "support/test.h"

static weft_world *world;

static weft_world *new_world(void) {
    return game_world_create(&(weft_config){.threads = 1, .fixed_dt = 1.0F / 64});
}

static void open_world(void) {
    world = new_world();
}

static void close_world(void) {
    weft_world_destroy(world);
}

FIXTURE(open_world, close_world)

static game_Seen seen_after_frame(weft_world *which) {
    assert_ok(weft_update(which, 0));
    return *game_Seen_read(which);
}

TEST(writing_a_transient_field_is_no_change) {
    weft_entity actor = game_Actor_spawn(world, NULL);
    ck_assert_uint_eq(seen_after_frame(world).sprites, 1);
    ck_assert_uint_eq(seen_after_frame(world).sprites, 1);
    assert_ok(game_Sprite_set(world, actor, (game_Sprite){.texture = 70}));
    ck_assert_uint_eq(seen_after_frame(world).sprites, 1);
    assert_ok(game_Sprite_set(world, actor, (game_Sprite){.image = 1}));
    ck_assert_uint_eq(seen_after_frame(world).sprites, 2);
}

TEST(a_trigger_sees_a_transient_field_only_if_it_names_it) {
    assert_ok(weft_system_enable(world, &game_watch_frame_rate_system, true));
    game_Display_resource(world)->frame_rate = 60;
    game_Seen seen = seen_after_frame(world);
    ck_assert(seen.displays == 0 && seen.frame_rates == 1);
    game_Display_resource(world)->width = 640;
    seen = seen_after_frame(world);
    ck_assert(seen.displays == 1 && seen.frame_rates == 1);
}

static void write_images(weft_world *which, weft_entity only, uint32_t image) {
    WEFT_EACH(game_sprites, row, which) {
        if (weft_entity_is_null(only) || weft_entity_equal(row.entity, only)) {
            FIELD(row.sprite, image) = image;
        }
    }
}

/* The first actor has a change that is settled, and all three have one that is not compared yet. */
TEST_LOOP(a_write_through_a_pointer_can_be_taken_back_after_a_load_or_a_restore, 0, 4) {
    bool by_save = _i % 2 == 0;
    bool taken_back = _i / 2 == 0;
    weft_entity actors[3];
    assert_ok(game_Actor_spawn_many(world, NULL, 3, actors));
    ck_assert_uint_eq(seen_after_frame(world).sprites, 3);
    assert_ok(game_Sprite_set(world, actors[0], (game_Sprite){.image = 5}));
    write_images(world, weft_entity_null(), 9);

    weft_world *copy = new_world();
    weft_save_buffer save = {0};
    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_ok(weft_save_memory(world, &save));
    assert_ok(by_save ? weft_load_memory(copy, save.bytes, save.size) : weft_snapshot_restore(snapshot, copy));
    ck_assert_str_eq(weft_world_error(copy), "");
    ck_assert_uint_eq(weft_world_hash(copy), weft_world_hash(world));

    for (weft_world *which = world; which; which = which == world ? copy : NULL) {
        write_images(which, actors[0], taken_back ? 5 : 9);
        write_images(which, actors[1], taken_back ? 0 : 9);
        ck_assert_uint_eq(seen_after_frame(which).sprites, taken_back ? 3 + 2 : 3 + 3);
    }
    ck_assert_uint_eq(weft_world_hash(copy), weft_world_hash(world));
    weft_snapshot_destroy(snapshot);
    weft_save_buffer_free(&save);
    weft_world_destroy(copy);
}

#ifndef VARIANT_FIELDS
TEST_LOOP(every_write_through_a_pointer_is_seen_however_many_there_are, 62, 68) {
    weft_entity actors[70];
    assert_ok(game_Actor_spawn_many(world, NULL, 70, actors));
    assert_ok(weft_system_enable(world, &game_upload_system, false));
    seen_after_frame(world);
    for (int i = 0; i < _i; i++) {
        game_Sprite_pointer(world, actors[i])->image = 1;
    }
    ck_assert_uint_eq(seen_after_frame(world).sprites, 70 + (unsigned)_i);
}
#endif

TEST_LOOP(a_fixed_reader_sees_the_same_events_at_any_frame_rate, 4, 10) {
    int rate = 1 << _i;
    assert_ok(weft_start(world));
    assert_ok(game_Actor_spawn_many(world, NULL, 70000, NULL));
    assert_ok(weft_system_enable(world, &game_upload_system, false));
    assert_ok(weft_update(world, 0));
    assert_ok(game_Ping_send_many(world, (game_Ping[10]){0}, 10));
    size_t faults = 0;
    for (int frame = 0; frame < rate / 2; frame++) {
        faults += weft_update(world, 1.0F / (float)rate) != WEFT_OK;
    }
    const game_Seen *seen = game_Seen_read(world);
    ck_assert(faults == 0 && seen->births == 70000 && seen->slow_births == 70000);
    ck_assert(seen->pings == 10 && seen->slow_pings == 3);
}
