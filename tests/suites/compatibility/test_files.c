/* Saves and scenes. */
#include "before.h"
#include "fixture.h"
#include "weft/scene.h"

FIXTURE(make_world, destroy_world)

TEST(a_save_gives_the_same_world) {
    game_Hoarder_spawn(world, NULL);
    assert_ok(weft_update(world, 1));
    uint64_t hash = weft_world_hash(world);
    weft_save_buffer buffer = {0};
    assert_ok(weft_save_memory(world, &buffer));
    ck_assert(buffer.capacity >= buffer.size && buffer.allocator.allocate);
    assert_ok(weft_save_file(world, scratch_path()));

    assert_ok(weft_world_clear(world));
    assert_ok(weft_load_memory(world, buffer.bytes, buffer.size));
    ck_assert_uint_eq(weft_world_hash(world), hash);
    assert_ok(weft_world_clear(world));
    assert_ok(weft_load_file(world, scratch_path()));
    ck_assert_uint_eq(weft_world_hash(world), hash);

    assert_ok(weft_save_file_with(world, scratch_path(), &(weft_save_options){.game_version = 2}));
    ck_assert_int_eq(weft_load_file_with(world, scratch_path(), &(weft_load_options){.max_memory = 1}), WEFT_NO_MEMORY);
    ck_assert_int_eq(weft_load_memory(world, buffer.bytes, buffer.size - 1), WEFT_BAD_FILE);
    ck_assert_int_eq(remove(scratch_path()), 0);
    ck_assert_int_eq(weft_load_file(world, scratch_path()), WEFT_IO_ERROR);
    weft_save_buffer_free(&buffer);
}

static void note_loss(void *user, const weft_loss *loss) {
    static const struct {
        const char *path;
        weft_loss_kind kind;
    } expected[] = {
        {"Life.armor", WEFT_LOSS_REMOVED},       {"Sample.yes", WEFT_LOSS_RETYPED},
        {"Sample.byte", WEFT_LOSS_OUT_OF_RANGE}, {"Sample.single", WEFT_LOSS_ROUNDED},
        {"Sample.word", WEFT_LOSS_CUT},          {"Life", WEFT_LOSS_TOGGLE},
    };
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        *(int *)user += strcmp(loss->path, expected[i].path) == 0 && loss->kind == expected[i].kind && loss->count == 1;
    }
}

static weft_status migrate(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    weft_entity_span entities = weft_archive_entities(old);
    ck_assert(weft_archive_version(old) == 7 && entities.count == 1);
    weft_entity keeper = entities.items[0];
    weft_saved life = weft_archive_component(old, keeper, "Life");
    weft_saved pair = weft_saved_field(weft_archive_component(old, keeper, "Sample"), "pair");
    assert_same_entity(weft_saved_entity(weft_saved_field(life, "owner")), keeper);
    ck_assert(weft_saved_count(pair) == 2 && weft_saved_number(weft_saved_item(pair, 1), 0) == 2.5);
    ck_assert(!weft_saved_exists(weft_saved_field(life, "points")));
    ck_assert_str_eq(weft_saved_text(weft_saved_field(weft_archive_resource(old, "Rules"), "mode")), "playing");
    ck_assert_int_eq(weft_saved_integer(weft_saved_field(weft_archive_local(old, "tick"), "runs"), 0), 4);
    ck_assert_uint_eq(weft_saved_count(weft_archive_events(old, "Blow")), 1);
    game_Health_pointer(draft, keeper)->points += (int32_t)weft_saved_integer(weft_saved_field(life, "armor"), 0);
    return WEFT_OK;
}

TEST(a_save_of_an_earlier_schema_is_migrated) {
    weft_world *old = before_world_create(NULL);
    before_Keeper values = {
        .life = {.hp = 30, .armor = 5},
        .sample = {.byte = 300, .single = 0.1, .word = weft_string_of("lengthy"), .pair = {0, 2.5F}},
    };
    weft_entity keeper = before_Keeper_spawn(old, &values);
    before_Life_pointer(old, keeper)->owner = keeper;
    assert_ok(before_Life_enable(old, keeper, false));
    assert_ok(before_Blow_send(old, before_Blow_default()));
    weft_save_buffer buffer = {0};
    assert_ok(weft_save_memory_with(old, &buffer, &(weft_save_options){.game_version = 7}));
    weft_world_destroy(old);

    int losses = 0;
    weft_load_options options = {.on_loss = note_loss, .migrate = migrate, .user = &losses};
    assert_ok(weft_load_memory_with(world, buffer.bytes, buffer.size, &options));
    ck_assert_int_eq(losses, 6);
    ck_assert(points_of(keeper) == 35 && game_Game_read(world)->mode == GAME_MODE_PLAYING);
    ck_assert_str_eq(weft_loss_text(WEFT_LOSS_OUT_OF_RANGE), "out of range");
    weft_save_buffer_free(&buffer);
}

static const char camp[] = "{\"weft_scene\": 1, \"entities\": [{\"name\": \"Olaf\", \"prefab\": \"Raider\"}]}";

TEST(scenes_load_switch_and_unload) {
    weft_entity first;
    weft_entity second;
    weft_entity third;
    assert_ok(weft_scene_load(world, weft_scene_string("camp", camp), &first));
    assert_ok(
        weft_scene_load(world, (weft_scene_source){.text = camp, .length = strlen(camp), .name = "cave"}, &second));
    assert_same_entity(weft_scene_active(world), weft_scene_first(world));
    assert_same_entity(weft_scene_of(world, weft_entity_find(world, "Olaf")), first);
    assert_same_entity(weft_scene_find(world, "cave"), second);

    assert_ok(weft_scene_set_active(world, second));
    assert_ok(weft_scene_switch(world, weft_scene_string("hill", camp), &third));
    ck_assert_str_eq(weft_scene_name(world, third), "hill");
    ck_assert(!weft_entity_alive(world, second));
    assert_ok(weft_scene_unload(world, first));
    ck_assert_uint_eq(game_Raider_count(world), 1);
    ck_assert_int_ge(WEFT_SCENE_VERSION, 1);
}

TEST(an_exported_scene_spawns_again) {
    weft_entity hoarder = game_Hoarder_spawn(world, NULL);
    game_Sample_pointer(world, hoarder)->friend_of = weft_entity_create(world);
    weft_scene_selection selection = {.root = hoarder, .resources = true, .cut_dangling = true};
    weft_scene_json json;
    assert_ok(weft_scene_export_memory(world, &json, &selection));
    ck_assert(json.length == strlen(json.text) && json.capacity > json.length && json.allocator.release);
    assert_ok(weft_scene_export_file(world, scratch_path(), &selection));
    ck_assert(strcmp(drain(fopen(scratch_path(), "rb")), json.text) == 0);
    weft_scene_json_free(&json);

    weft_entity copy;
    weft_scene_source source = weft_scene_file(scratch_path());
    assert_ok(weft_scene_spawn(world, source, hoarder, &copy));
    ck_assert(game_Hoarder_is(world, copy));
    assert_same_entity(weft_entity_parent(world, copy), hoarder);
    assert_null_entity(game_Sample_pointer(world, copy)->friend_of);
    ck_assert_int_eq(remove(source.path), 0);
}
