#include "fixture.h"
#include "support/mistakes.h"

FIXTURE(open_default_world, close_world)

static weft_spawn_Spawner *spawner(weft_entity entity) {
    return WITH(weft_spawn_Spawner, entity);
}

static weft_entity spawner_of(const weft_component *mark, float interval, uint32_t amount) {
    weft_entity entity = entity_at(0, 0);
    spawner(entity)->profile = weft_spawn_profile_of(mark);
    spawner(entity)->profile.initialiser.lifetime.min = 1000;
    spawner(entity)->rule = (weft_spawn_Rule){.timer = weft_timer(interval), .amount = amount};
    return entity;
}

/* Fills `rows` with the spawned entities, oldest first as long as none has died. */
static size_t list_spawns(game_spawns_row *rows) {
    size_t count = 0;
    WEFT_EACH(game_spawns, row, world) {
        rows[count++] = row;
    }
    return count;
}

TEST(batches_are_cut_to_what_the_pool_has_free) {
    spawner_of(&game_motes_pool.mark, 2, 3);
    for (int frame = 1; frame <= 16; frame++) {
        size_t before = game_Mote_count(world);
        assert_ok(weft_update(world, 0.5F));
        ck_assert_uint_eq(game_Mote_count(world) - before, frame == 4 || frame == 8 ? 3 : frame == 12 ? 1 : 0);
    }
}

TEST(despawns_make_room_for_spawns_of_the_same_step) {
    weft_entity entity = spawner_of(&game_motes_pool.mark, 1, 7);
    spawner(entity)->profile.initialiser.lifetime.min = 1;
    steps(3);
    weft_entity old = game_Mote_first(world);
    ck_assert(weft_entity_alive(world, old));
    steps(1);
    ck_assert(!weft_entity_alive(world, old));
    ck_assert_uint_eq(spawner(entity)->spawned, 14);
}

TEST(due_batch_waits_for_enough_room_and_no_more_pile_up) {
    weft_entity entity = spawner_of(&game_motes_pool.mark, 2, 1);
    spawner(entity)->rule.min_free = 7;
    steps(21);
    ck_assert_uint_eq(spawner(entity)->spawned, 1);
    assert_ok(weft_entity_set_components(world, game_Mote_first(world),
                                         &(weft_component_value){&weft_spawn_Despawn_component, NULL}, 1));
    spawner(entity)->rule.min_free = 0;
    steps(1);
    ck_assert_uint_eq(spawner(entity)->spawned, 2);
    ck_assert_uint_eq(game_Mote_count(world), 1);
}

TEST(rule_keeps_to_its_limits_and_pauses_while_disabled) {
    weft_entity entity = spawner_of(&game_Mote_prefab.mark, 0.25F, 2);
    spawner(entity)->rule.max_alive = 5;
    spawner(entity)->rule.total = 6;
    assert_ok(weft_spawn_Spawner_enable(world, entity, false));
    steps(3);
    assert_ok(weft_spawn_Spawner_enable(world, entity, true));
    steps(1);
    ck_assert_uint_eq(game_Mote_count(world), 4);
    steps(3);
    ck_assert_uint_eq(game_Mote_count(world), 5);
    assert_ok(weft_entity_destroy(world, game_Mote_first(world)));
    assert_ok(weft_entity_destroy(world, game_Mote_first(world)));
    steps(3);
    ck_assert_uint_eq(game_Mote_count(world), 4);
}

TEST(row_stands_in_the_emitters_space_and_hooks_see_it_there) {
    weft_entity entity = spawner_of(&game_Mote_prefab.mark, 0.5F, 3);
    *transform(entity) = (weft_transform_Transform2D){{5, 5}, 90, {1, 1}};
    spawner(entity)->profile.placer =
        (weft_spawn_Placer){.kind = WEFT_SPAWN_PLACER_KIND_ALONG_AXIS, .offset = {1, 0}, .axis = {0, 2}};
    spawner(entity)->profile.initialiser.speed.min = 3;
    steps(1);
    game_spawns_row rows[3];
    ck_assert_uint_eq(list_spawns(rows), 3);
    for (int i = 0; i < 3; i++) {
        assert_vec2(rows[i].transform2d->position, 5 - 2 * i, 6);
        assert_vec2(game_Landing_pointer(world, rows[i].entity)->at, 5 - 2 * i, 6);
        assert_vec2(rows[i].velocity2d->linear, 0, 3);
        assert_near(rows[i].transform2d->rotation, 90);
        assert_same_entity(rows[i].spawned_by->spawner, entity);
    }
}

TEST(points_are_taken_in_turn_across_batches) {
    const weft_math_Vec2 points[] = {{1, 0}, {2, 0}, {3, 0}};
    weft_spawn_Placer *placer = &spawner(spawner_of(&game_Mote_prefab.mark, 0.5F, 2))->profile.placer;
    placer->kind = WEFT_SPAWN_PLACER_KIND_OVER_POINTS;
    assert_ok(weft_spawn_weft_math_Vec2_list_assign(weft_world_heap(world), &placer->points, points, 3));
    steps(2);
    game_spawns_row rows[4];
    ck_assert_uint_eq(list_spawns(rows), 4);
    for (int i = 0; i < 4; i++) {
        assert_vec2(rows[i].transform2d->position, i % 3 + 1, 0);
    }
}

TEST_LOOP(random_placers_cover_the_bounds_or_their_edge, 0, 2) {
    weft_spawn_SpawnRequest request = {.profile = {.source = "Mote"}, .amount = 400};
    request.profile.placer.kind = _i == 0 ? WEFT_SPAWN_PLACER_KIND_IN_BOUNDS : WEFT_SPAWN_PLACER_KIND_ON_EDGE;
    request.profile.placer.bounds = weft_rect(weft_vec2(-4, -1), weft_vec2(4, 1));
    assert_ok(weft_spawn_SpawnRequest_send(world, request));
    steps(1);
    int quadrants[4] = {0};
    int on_edge = 0;
    WEFT_EACH(game_spawns, row, world) {
        weft_math_Vec2 at = row.transform2d->position;
        quadrants[(at.x > 0) + 2 * (at.y > 0)] += fabsf(at.x) <= 4 && fabsf(at.y) <= 1;
        on_edge += fabsf(at.x) == 4 || fabsf(at.y) == 1;
    }
    ck_assert_int_eq(quadrants[0] + quadrants[1] + quadrants[2] + quadrants[3], 400);
    ck_assert(quadrants[0] > 70 && quadrants[1] > 70 && quadrants[2] > 70 && quadrants[3] > 70);
    ck_assert_int_eq(on_edge, _i * 400);
}

TEST(tied_spawns_go_with_their_spawner) {
    weft_entity loose = spawner_of(&game_Mote_prefab.mark, 0.5F, 1);
    weft_entity tied = spawner_of(&game_motes_pool.mark, 0.5F, 2);
    spawner(tied)->profile.initialiser.tied = true;
    steps(2);
    ck_assert_uint_eq(game_Mote_count(world), 6);
    assert_ok(weft_entity_destroy(world, loose));
    assert_ok(weft_entity_destroy(world, tied));
    steps(1);
    ck_assert_uint_eq(game_Mote_count(world), 2);
    ck_assert_uint_eq(game_motes_available(world), 7);
}

TEST(former_name_spawns_and_a_later_system_initialises_in_the_same_step) {
    assert_ok(weft_spawn_SpawnRequest_send(
        world, (weft_spawn_SpawnRequest){.profile = {.source = "game.Boulder"}, .amount = 1}));
    steps(1);
    ck_assert_uint_eq(game_Dented_pointer(world, game_Rock_first(world))->hits, 100);
}

TEST(wrong_name_is_reported_when_added_and_when_used) {
    mistake_log log = {0};
    close_world();
    world = game_world_create(&(weft_config){.threads = 1, .on_mistake = record_mistake, .user = &log});
    weft_spawn_Profile profile = {.source = "Rok"};
    weft_spawn_Spawner_set(world, weft_entity_create(world),
                           (weft_spawn_Spawner){.profile = profile, .rule.timer.interval = 9});
    assert_mistake(&log, "a new Spawner spawns 'Rok', which is not a prefab or a pool. There are: bullets motes Box");
    weft_shooter_Shoot_set(world, weft_entity_create(world), (weft_shooter_Shoot){.projectile = profile});
    assert_mistake(&log, "a new Shoot spawns 'Rok'");
    assert_ok(weft_spawn_SpawnRequest_send(world, (weft_spawn_SpawnRequest){.profile = profile, .amount = 1}));
    weft_step(world);
    assert_mistake(&log, "a SpawnRequest spawns 'Rok'");
    ck_assert_uint_eq(weft_entity_count(world), 2);
}

TEST(one_shot_for_each_whole_cooldown_and_the_remainder_is_kept) {
    open_world(0.625F);
    weft_entity ship = game_Ship_spawn(world, NULL);
    weft_shooter_TwinStick_resource(world)->pads[0].fire = 1;
    assert_ok(weft_update(world, 0.625F));
    ck_assert_uint_eq(game_Bullet_count(world), 2);
    assert_ok(weft_update(world, 0.625F));
    ck_assert_uint_eq(game_Bullet_count(world), 5);
    assert_same_entity(weft_shooter_Fired_recent(world).items[0].shooter, ship);
    ck_assert_uint_eq(weft_shooter_Fired_recent(world).items[0].shots, 3);
    weft_shooter_TwinStick_resource(world)->pads[0].fire = 0.5F;
    steps(1);
    ck_assert_uint_eq(game_Bullet_count(world), 6);
}

TEST(pellets_leave_the_muzzle_with_the_shooters_velocity_and_their_own) {
    weft_entity turret = entity_at(0, 0);
    velocity(turret)->x = 2;
    WITH(weft_shooter_Aim2D, turret)->direction = weft_vec2(0, 1);
    *WITH(weft_shooter_Shoot, turret) = (weft_shooter_Shoot){
        .projectile = {.source = "bullets", .placer.offset.x = 3, .initialiser = {.spread = 270, .fan = true}},
        .speed = 20,
        .cooldown = weft_timer(0.5F),
        .intensity = 1,
        .pellets = 3,
    };
    steps(1);
    game_spawns_row rows[3];
    ck_assert_uint_eq(list_spawns(rows), 3);
    assert_vec2(rows[1].transform2d->position, 1, 3);
    assert_vec2(rows[0].velocity2d->linear, 22, 0);
    assert_vec2(rows[1].velocity2d->linear, 2, 20);
    assert_vec2(rows[2].velocity2d->linear, -18, 0);
}

TEST(sticks_steer_and_aim_outside_their_dead_zone) {
    game_Ship value = game_Ship_default();
    value.controlled.pad = 2;
    weft_entity ship = game_Ship_spawn(world, &value);
    weft_shooter_TwinStick *input = weft_shooter_TwinStick_resource(world);
    input->aim_fires = true;
    input->pads[2] = (weft_shooter_Pad){.move = {3, 4}, .aim = {0, -0.5F}};
    steps(1);
    assert_vec2(*velocity(ship), 9, 12);
    assert_near(transform(ship)->rotation, -90);
    ck_assert_uint_eq(game_Bullet_count(world), 2);
    input->pads[2] = (weft_shooter_Pad){.move = {0.1F, 0}, .aim = {0.1F, 0}};
    steps(1);
    ck_assert_float_eq(WITH(weft_motion_Direction, ship)->throttle, 0);
    assert_vec2(WITH(weft_shooter_Aim2D, ship)->direction, 0, -1);
    ck_assert_uint_eq(game_Bullet_count(world), 2);
    WITH(weft_shooter_Controlled, ship)->pad = 200;
    steps(1);
    ck_assert_float_eq(WITH(weft_motion_Direction, ship)->throttle, 0);
}

TEST(turret_on_a_turned_hull_faces_the_mouse) {
    weft_entity hull = entity_at(4, 0);
    transform(hull)->rotation = 30;
    weft_entity turret = game_Ship_spawn(world, NULL);
    assert_ok(weft_entity_set_parent(world, turret, hull));
    weft_shooter_TwinStick_resource(world)->pads[0] = (weft_shooter_Pad){.aim = {4, 7}, .aims_at_point = true};
    steps(1);
    assert_near(pose(turret).rotation, 90);
}
