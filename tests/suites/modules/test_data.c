/* Scenes and saves: a bad name or value is a status or a reported loss. The default mistake handler would abort. */
#include "fixture.h"
#include "weft/scene.h"

FIXTURE(open_default_world, close_world)

static weft_status load_entity(const char *components) {
    char text[512];
    snprintf(text, sizeof text, "{\"weft_scene\": 1, \"entities\": [{\"components\": {%s}}]}", components);
    return weft_scene_load(world, weft_scene_string("level", text), NULL);
}

TEST(scene_with_an_unknown_source_is_refused_with_its_place) {
    uint64_t before = weft_world_hash(world);
    ck_assert_int_eq(load_entity("\"Spawner\": {\"profile\": {\"source\": \"Rok\"}}"), WEFT_BAD_FILE);
    ck_assert_str_eq(weft_world_error(world),
                     "level:1:82: error: 'Rok' is not a prefab or a pool of the schema; did you mean 'Rock'?");
    ck_assert_int_eq(load_entity("\"Shoot\": {\"projectile\": {\"source\": \"bulets\"}}"), WEFT_BAD_FILE);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "did you mean 'bullets'?"));
    ck_assert_uint_eq(weft_world_hash(world), before);
}

TEST(scene_may_give_an_empty_or_a_former_source) {
    assert_ok(load_entity("\"Spawner\": {\"profile\": {\"source\": \"\"}}"));
    assert_ok(load_entity("\"Spawner\": {\"profile\": {\"source\": \"game.Boulder\"}}"));
    steps(2);
    ck_assert_uint_eq(game_Rock_count(world), 1);
}

TEST_LOOP(scene_with_senseless_numbers_plays, 0, 4) {
    static const char *const forms[] = {
        "\"Transform2D\": {\"position\": {\"x\": #}, \"rotation\": #, \"scale\": {\"y\": #}}, \"Smooth2D\": {},"
        "\"Spawner\": {\"profile\": {\"source\": \"bullets\", \"placer\": {\"kind\": 99}}}",
        "\"Spawner\": {\"rule\": {\"timer\": {\"interval\": #, \"elapsed\": #}}, \"profile\": {\"source\": \"motes\","
        "\"placer\": {\"kind\": \"over_points\"}, \"initialiser\": {\"spread\": #, \"lifetime\": {\"max\": #}}}}",
        "\"Shoot\": {\"projectile\": {\"source\": \"bullets\"}, \"speed\": #, \"intensity\": #, \"cooldown\": "
        "{\"elapsed\": #}}, \"Aim2D\": {\"direction\": {\"x\": #}}, \"Heading\": {\"turn_rate\": #}",
        "\"RigidBody2D\": {\"kind\": 7, \"mass\": #}, \"Move2D\": {\"damping\": #}, \"Spin\": {\"speed\": #},"
        "\"RigidBody3D\": {\"drag\": #}, \"Camera\": {\"aspect\": #}, \"Controlled\": {\"pad\": 255}",
    };
    const char *number = (const char *[]){"\"nan\"", "\"-inf\"", "-1e38", "0"}[_i];
    for (size_t i = 0; i < 4; i++) {
        char text[400] = "";
        for (const char *c = forms[i]; *c != 0; c++) {
            size_t used = strlen(text);
            snprintf(text + used, sizeof text - used, "%.*s", *c == '#' ? 9 : 1, *c == '#' ? number : c);
        }
        assert_ok(load_entity(text));
    }
    assert_ok(weft_update(world, 3));
    ck_assert_ptr_null(weft_world_verify(world));
}

TEST(scene_with_a_senseless_grid_is_searched_and_plays) {
    static const char text[] =
        "{\"weft_scene\": 1, \"resources\": {\"GridSettings\": {\"cell_size\": \"nan\"},"
        "\"Contacts\": {\"pairs\": [{}, {}]}, \"Grid\": {\"columns\": 1, \"rows\": 1, \"reach\": 4000000000,"
        "\"starts\": [0, 4000000], \"entries\": [{}], \"row_stretches\": [{\"from\": -9, \"first\": 999999}]}}}";
    WITH(game_Dented, game_Box_spawn(world, NULL));
    game_Box_spawn(world, NULL);
    assert_ok(weft_system_enable(world, &game_count_neighbours_system, true));
    assert_ok(weft_scene_load(world, weft_scene_string("level", text), NULL));
    steps(1);
    ck_assert_uint_eq(weft_collision_Contacts_read(world)->pairs.count, 1);
}

TEST(save_with_an_unknown_source_reports_the_loss_and_plays_on) {
    weft_entity ship = game_Ship_spawn(world, NULL);
    WITH(weft_spawn_Spawner, ship)->profile = (weft_spawn_Profile){.source = "Gone"};
    WITH(weft_shooter_Shoot, ship)->projectile = (weft_spawn_Profile){.source = "game.Gone"};
    weft_shooter_TwinStick_resource(world)->pads[0].fire = 1;
    assert_ok(weft_spawn_SpawnRequest_send(world, (weft_spawn_SpawnRequest){.profile.source = "Gone", .amount = 1}));
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    weft_save_buffer_free(&save);
    const char *losses = weft_world_error(world);
    ck_assert_msg(strstr(losses, "Spawner.profile.source (removed)") &&
                      strstr(losses, "Shoot.projectile.source (removed)") &&
                      strstr(losses, "SpawnRequest.profile.source (removed)"),
                  "%s", losses);
    steps(4);
    ck_assert_uint_eq(weft_entity_count(world), 1);
}

/* Release 1.0.0 wrote the file after nine steps of 1/8 s. The later figures are what it reached seven steps on. */
TEST(save_of_the_first_release_opens_whole_and_plays_on_alike) {
    open_world(0.125F);
    assert_ok(weft_load_file(world, "tests/suites/modules/release1.save"));
    ck_assert_str_eq(weft_world_error(world), "");
    weft_entity rock = weft_entity_find(world, "rock");
    ck_assert(weft_entity_count(world) == 10 && game_Bullet_count(world) == 4 && game_Mote_count(world) == 2);
    assert_vec2(pose(rock).position, -6, -0.659115);
    assert_ok(weft_update(world, 0.875F));
    ck_assert(weft_entity_count(world) == 16 && game_Bullet_count(world) == 8 && game_Mote_count(world) == 4);
    assert_vec2(pose(rock).position, -6, -1.936244);
    assert_near(weft_transform_World3D_pointer(world, weft_entity_find(world, "eye"))->matrix.m[14], 4);
    assert_ok(weft_entity_destroy(world, weft_entity_find(world, "nest")));
    steps(1);
    ck_assert_uint_eq(game_Mote_count(world), 0);
}
