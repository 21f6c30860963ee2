/* A busy game on all the modules gives one result, however it is run. */
#include "game.h"
#include "support/allocator.h"
#include "support/test.h"

enum { ROCKS = 700, FRAMES = 40, HALFWAY = 17 };

static weft_world *empty_world(uint32_t threads, weft_allocator allocator) {
    weft_world *world =
        game_world_create(&(weft_config){.threads = threads, .min_handoff_ns = 1, .allocator = allocator});
    ck_assert_ptr_nonnull(world);
    return world;
}

static weft_world *busy_world(uint32_t threads, weft_allocator allocator) {
    weft_world *world = empty_world(threads, allocator);
    assert_ok(weft_system_enable(world, &game_count_neighbours_system, true));
    weft_math_Rect level = weft_rect_around(weft_vec2(0, 0), weft_vec2(25, 25));
    weft_collision_Level_resource(world)->bounds = level;
    weft_spawn_SpawnRandom_resource(world)->random = weft_random(5);
    game_Ship ship = game_Ship_default();
    ship.shoot.cooldown.interval = 0.03F;
    ship.shoot.projectile.initialiser.spread = 40;
    ship.shoot.projectile.initialiser.lifetime = (weft_math_Range){0.1F, 0.3F};
    weft_entity hull = game_Ship_spawn(world, &ship);

    const weft_math_Vec2 nozzles[] = {{-1, 1}, {-1, -1}};
    weft_spawn_Spawner exhaust = {.profile = {.source = "motes"}, .rule = {.timer = weft_timer(0.05F), .amount = 3}};
    exhaust.profile.placer.kind = WEFT_SPAWN_PLACER_KIND_OVER_POINTS;
    exhaust.profile.placer.points = weft_spawn_weft_math_Vec2_list_of(nozzles, 2);
    exhaust.profile.initialiser = (weft_spawn_Initialiser){.spread = 90, .speed = {1, 5}, .lifetime = {0.1F, 0.2F}};
    weft_entity engine = game_Box_spawn(world, NULL);
    assert_ok(weft_spawn_Spawner_set(world, engine, exhaust));
    assert_ok(weft_collision_Collider_enable(world, engine, false));
    assert_ok(weft_entity_set_parent(world, engine, hull));

    weft_entity eye = weft_entity_create(world);
    assert_ok(weft_transform_Camera_set(world, eye, weft_transform_Camera_default()));
    assert_ok(weft_motion_Spin_set(world, eye, (weft_motion_Spin){70, {1, 2, 3}}));

    weft_spawn_SpawnRequest rocks = {.profile = {.source = "Rock"}, .amount = ROCKS};
    rocks.profile.placer = (weft_spawn_Placer){.kind = WEFT_SPAWN_PLACER_KIND_IN_BOUNDS, .bounds = level};
    rocks.profile.initialiser = (weft_spawn_Initialiser){.spread = 360, .speed = {2, 9}};
    assert_ok(weft_spawn_SpawnRequest_send(world, rocks));
    return world;
}

/* Frames run none, one or two steps. */
static uint64_t play_frame(weft_world *world, int frame) {
    weft_shooter_TwinStick_resource(world)->pads[0] = (weft_shooter_Pad){
        .move = weft_vec2_from_angle((float)frame * 7),
        .aim = weft_vec2_from_angle((float)frame * -23),
        .fire = 1,
    };
    assert_ok(weft_update(world, 0.007F + 0.011F * (float)(frame % 3)));
    return weft_world_hash(world);
}

static void play_alike(weft_world *a, weft_world *b, int from, int to) {
    for (int frame = from; frame < to; frame++) {
        ck_assert_msg(play_frame(a, frame) == play_frame(b, frame), "the worlds differ after frame %d", frame);
    }
}

static void finish(weft_world *a, weft_world *b) {
    ck_assert(game_Rock_count(a) == ROCKS && game_Bullet_count(a) > 3 && game_Mote_count(a) > 0);
    ck_assert_uint_gt(weft_collision_Collision_recent(a).count + weft_collision_Grid_read(a)->entries.count, ROCKS);
    ck_assert_uint_eq(weft_world_get_stats(a).ignored_commands, 0);
    weft_world_destroy(a);
    weft_world_destroy(b);
}

TEST_LOOP(hash_is_the_same_at_any_thread_count, 0, 2) {
    weft_world *alone = busy_world(1, (weft_allocator){0});
    weft_world *shared = busy_world(_i == 0 ? 2 : 8, (weft_allocator){0});
    play_alike(alone, shared, 0, FRAMES);
    finish(alone, shared);
}

TEST(hash_is_the_same_after_a_rollback) {
    weft_world *steady = busy_world(1, (weft_allocator){0});
    weft_world *rewound = busy_world(2, (weft_allocator){0});
    play_alike(steady, rewound, 0, HALFWAY);
    weft_snapshot *snapshot = weft_snapshot_create(rewound);
    assert_ok(weft_snapshot_take(snapshot, rewound));
    for (int frame = 100; frame < 110; frame++) {
        play_frame(rewound, frame);
    }
    assert_ok(weft_snapshot_restore(snapshot, rewound));
    weft_snapshot_destroy(snapshot);
    play_alike(steady, rewound, HALFWAY, FRAMES);
    finish(steady, rewound);
}

TEST(hash_is_the_same_after_a_save_into_a_new_world) {
    weft_world *steady = busy_world(1, (weft_allocator){0});
    for (int frame = 0; frame < HALFWAY; frame++) {
        play_frame(steady, frame);
    }
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(steady, &save));
    weft_world *loaded = empty_world(2, (weft_allocator){0});
    assert_ok(weft_load_memory(loaded, save.bytes, save.size));
    weft_save_buffer_free(&save);
    play_alike(steady, loaded, HALFWAY, FRAMES);
    finish(steady, loaded);
}

TEST(steps_without_frames_do_not_hoard_memory) {
    test_heap heap = {0};
    weft_world *world = busy_world(1, test_allocator(&heap));
    size_t warm = 0;
    for (int step = 0; step < 150; step++) {
        warm = step == 30 ? heap.bytes : warm;
        assert_ok(weft_step(world));
    }
    ck_assert_uint_le(heap.bytes, warm + warm / 20);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}
