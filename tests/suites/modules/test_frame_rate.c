/* The same steps give the same world in any grouping into frames, at any thread count. */
#include "fixture.h"

/* The input changes once in each round. Every round has as many frames, so that the clocks agree too. */
enum { ROUNDS = 8, ROUND_STEPS = 8, ROUND_FRAMES = 34, QUARTERS = 4 };

static const float STEP = 1.0F / 32;

static weft_math_Vec2 anywhere(weft_math_Random *random) {
    return weft_random_in_rect(random, weft_rect_around(weft_vec2(0, 0), weft_vec2(4, 4)));
}

static weft_entity build_level(weft_math_Random *random) {
    weft_collision_Level_resource(world)->bounds = weft_rect_around(weft_vec2(0, 0), weft_vec2(5, 5));
    weft_entity room = entity_at(1, 0);
    *transform(room) = (weft_transform_Transform2D){{1, 0}, weft_random_between(random, 0, 360), {-1, 1}};
    for (int i = 0; i < 24; i++) {
        weft_entity thing = i % 3 == 0 ? game_Box_spawn(world, NULL) : game_Rock_spawn(world, NULL);
        transform(thing)->position = anywhere(random);
        WITH(weft_transform_Smooth2D, thing);
        if (i % 3 != 0) {
            *velocity(thing) = weft_vec2_scale(anywhere(random), 4);
            WITH(weft_collision_Confined, thing)->edge = i % 4 == 0 ? WEFT_COLLISION_EDGE_WRAP : 0;
        }
        assert_ok(weft_entity_reparent_in_place(world, thing, i % 2 == 0 ? room : weft_entity_null()));
    }
    weft_entity ship = game_Ship_spawn(world, NULL);
    WITH(weft_shooter_Shoot, ship)->cooldown.interval = 0.1F;
    weft_entity engine = entity_at(-1, 0);
    WITH(weft_transform_Size, engine)->wanted = weft_vec3(2, -1, 1);
    WITH(weft_transform_Camera, engine);
    WITH(weft_motion_RigidBody3D, engine);
    WITH(weft_motion_Spin, engine)->speed = 50;
    *WITH(weft_spawn_Spawner, engine) = (weft_spawn_Spawner){
        .profile = {.source = "motes", .placer.offset = {1, 1}, .initialiser = {.spread = 90, .lifetime.min = 0.3F}},
        .rule = {.timer = weft_timer(0.07F), .amount = 1},
    };
    assert_ok(weft_entity_set_parent(world, engine, ship));
    return ship;
}

/* Without `grouping`, each frame is one step. With it, a frame is from a quarter of a step to eight. */
static uint64_t play(uint64_t seed, weft_math_Random *grouping) {
    world = game_world_create(&(weft_config){.threads = grouping ? 3 : 1, .min_handoff_ns = 1, .fixed_dt = STEP});
    assert_ok(weft_system_enable(world, &game_count_neighbours_system, true));
    weft_math_Random random = weft_random(seed);
    weft_entity ship = build_level(&random);
    for (int round = 0; round < ROUNDS; round++) {
        weft_shooter_Pad *pad = &weft_shooter_TwinStick_resource(world)->pads[0];
        *pad = (weft_shooter_Pad){.move = weft_random_direction(&random), .aims_at_point = true};
        pad->aim = anywhere(&random);
        pad->fire = round % 3 == 0 ? 0 : 1;
        transform(round % 2 == 0 ? ship : game_Rock_first(world))->position = anywhere(&random);
        uint32_t left = ROUND_STEPS * QUARTERS;
        for (int frame = 0; frame < ROUND_FRAMES; frame++) {
            uint32_t most = frame % 2 == 0 ? 3 : 32;
            uint32_t quarters = grouping ? 1 + weft_random_below(grouping, most) : QUARTERS;
            quarters = quarters < left ? quarters : left;
            left -= quarters;
            assert_ok(weft_update(world, STEP * (float)quarters / QUARTERS));
        }
    }
    ck_assert(weft_world_time(world).tick == (uint64_t)ROUNDS * ROUND_STEPS && game_Bullet_count(world) > 3);
    uint64_t hash = weft_world_hash(world);
    close_world();
    return hash;
}

TEST_LOOP(any_grouping_of_steps_into_frames_gives_the_same_world, 0, 6) {
    uint64_t expected = play((uint64_t)_i, NULL);
    weft_math_Random grouping = weft_random(100 + (uint64_t)_i);
    for (int i = 0; i < 2; i++) {
        ck_assert_uint_eq(play((uint64_t)_i, &grouping), expected);
    }
}
