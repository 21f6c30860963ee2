#include "story.h"
#include "support/test.h"
#include "weft/record.h"
#include "weft/scene.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_ENTITIES = 64, DESCRIPTION_SIZE = 8192 };

static weft_world *world;

static void make_world(void) {
    world = fort_world_create(&(weft_config){.threads = 2, .fixed_dt = 0.2F, .max_fixed_steps = 5});
}

static void destroy_world(void) {
    weft_world_destroy(world);
}

FIXTURE(make_world, destroy_world)

static void refuse_loss(void *user, const weft_loss *loss) {
    (void)user;
    ck_abort_msg("%s was lost", loss->path);
}

static weft_status check_version(void *user, weft_world *draft, const weft_archive *old) {
    (void)user, (void)draft;
    return weft_archive_version(old) == STORY_VERSION ? WEFT_OK : WEFT_BAD_VALUE;
}

static const weft_load_options whole = {.on_loss = refuse_loss, .migrate = check_version};

static weft_entity at(const char *path) {
    weft_entity entity = weft_entity_find_path(world, weft_entity_null(), path);
    ck_assert_msg(!weft_entity_is_null(entity), "there is no %s", path);
    return entity;
}

static void load_save(const char *folder) {
    weft_status status = weft_load_file_with(world, story_file(folder, "world.save").text, &whole);
    ck_assert_msg(status == WEFT_OK, "%s", weft_world_error(world));
}

/* Hashes are compared as long as WEFT_VERSION is that of the file, and the work on a release may change them. */
static bool has_played(weft_status status) {
    return status == WEFT_OK || status == WEFT_DESYNC;
}

static weft_replay *open_recording(const char *folder) {
    weft_replay_options options = {.load = whole};
    weft_replay *replay = weft_replay_open(world, story_file(folder, "run.rec").text, &options);
    ck_assert_msg(replay, "%s", weft_world_error(world));
    return replay;
}

static void play_recording(const char *folder) {
    weft_replay *replay = open_recording(folder);
    for (int frame = 0; frame < STORY_FRAMES; frame++) {
        ck_assert_msg(has_played(weft_replay_next(replay)), "%s", weft_world_error(world));
    }
    ck_assert_int_eq(weft_replay_next(replay), WEFT_NOT_FOUND);
    weft_replay_close(replay);
    leave_things_pending(world);
}

static void seek_in_recording(const char *folder) {
    weft_replay *replay = open_recording(folder);
    ck_assert_msg(has_played(weft_replay_seek(replay, STORY_FRAMES)), "%s", weft_world_error(world));
    weft_replay_close(replay);
    leave_things_pending(world);
}

static void (*const ways_to_the_end[])(const char *folder) = {load_save, play_recording, seek_in_recording};

/* Every entity, in the order of the handles. */
static void assert_entities(const char *path) {
    weft_entity by_index[MOST_ENTITIES] = {0};
    for (weft_entity e = weft_entity_first(world); !weft_entity_is_null(e); e = weft_entity_next(world, e)) {
        ck_assert_uint_lt(e.index, MOST_ENTITIES);
        by_index[e.index] = e;
    }
    char found[DESCRIPTION_SIZE] = "";
    for (size_t i = 0; i < MOST_ENTITIES; i++) {
        if (!weft_entity_is_null(by_index[i])) {
            weft_entity_format(found + strlen(found), sizeof found - strlen(found), world, by_index[i]);
        }
    }
    char expected[DESCRIPTION_SIZE] = "";
    FILE *file = fopen(path, "rb");
    ck_assert(file && fread(expected, 1, sizeof expected - 1, file) != 0 && fclose(file) == 0);
    size_t same = 0;
    while (found[same] == expected[same] && found[same]) {
        same++;
    }
    ck_assert_msg(found[same] == expected[same], "%s has \"%.80s\", not \"%.80s\"", path, expected + same,
                  found + same);
}

static void assert_tally(const char *expected) {
    char text[256];
    weft_value_format(text, sizeof text, &fort_Tally_type, fort_Tally_read(world));
    ck_assert_str_eq(text, expected);
}

static void assert_singletons(void) {
    weft_time time = weft_world_time(world);
    ck_assert(time.frame == 8 && time.tick == 21 && time.elapsed == 4);
    ck_assert(fort_Screen_get(world) == FORT_SCREEN_SIEGE && fort_Pause_get(world) == FORT_PAUSE_PAUSED);
    ck_assert(fort_Score_read(world)->points == 204 && fort_Boss_read(world)->anger == 2);
    ck_assert(weft_resource_read(world, &fort_Fog_resource_info) && fort_Court_read(world)->members.count == 2);
    ck_assert_uint_eq(fort_listen_local_read(world)->runs, 41);
    ck_assert_uint_eq(fort_counter_local_read(world, &fort_listen_system, "counter")->turns, 51);
    ck_assert_float_eq(weft_system_interval(world, &fort_listen_system), 0.25F);
    ck_assert(!weft_system_enabled(world, &fort_tinker_system) && !weft_set_enabled(world, &fort_extras_set));
    ck_assert_uint_eq(fort_flags_available(world), 2);
    assert_tally("{hurt: 6, born: 5, stirred: 1, left: 0, lifecycle: 39, howls: 1, mail: 7, tools: 5}");
}

/* Three changes, one new guard, one entity that has left a query, three lifecycle events and one held howl. No trigger
 * fires again. */
static void assert_pending_things_are_seen(void) {
    assert_ok(fort_Pause_enter(world, FORT_PAUSE_RUNNING));
    assert_ok(weft_update(world, FRAME_DT));
    assert_tally("{hurt: 9, born: 6, stirred: 2, left: 1, lifecycle: 42, howls: 21, mail: 7, tools: 5}");
    ck_assert_uint_eq(fort_Score_read(world)->points, 205);
}

static void assert_indexes_find(void) {
    weft_entity_span attackers;
    assert_ok(fort_attackers_find(world, at("King"), &attackers));
    ck_assert(attackers.count == 1 && weft_entity_equal(attackers.items[0], at("Rebel")));
    weft_neighbour nearest[2];
    size_t count = 0;
    assert_ok(weft_index_nearest(world, &fort_nearby_index, nearest, 2, 1, (double[]){0, 12}, &count));
    ck_assert(count == 1 && weft_entity_equal(nearest[0].entity, at("Keep/flag")));
}

static void assert_links_and_scopes_end(void) {
    weft_entity crown = at("Crown");
    assert_ok(weft_entity_destroy(world, at("King")));
    ck_assert(!weft_entity_alive(world, crown) && !fort_Target_has(world, at("Rebel")));
    ck_assert(weft_entity_is_null(fort_Purse_pointer(world, at("Rebel"))->claims.items[0].holder));
    ck_assert_uint_eq(fort_Court_read(world)->members.count, 1);

    weft_entity raider = at("Raider");
    weft_entity mercenary = at("Mercenary");
    size_t count = weft_entity_count(world);
    assert_ok(fort_Screen_enter(world, FORT_SCREEN_OVER));
    ck_assert(!weft_entity_alive(world, raider) && !weft_entity_alive(world, mercenary));
    ck_assert_uint_eq(weft_entity_count(world), count - 2);
    ck_assert_uint_eq(fort_Score_read(world)->points, 0);
}

static fort_Place place_of(weft_entity entity) {
    fort_Place place;
    ck_assert(fort_Place_get(world, entity, &place));
    return place;
}

static void assert_is_a_chief(weft_entity chief) {
    ck_assert(fort_Guard_is(world, chief) && !fort_Health_enabled(world, chief));
    ck_assert_int_eq(fort_Health_pointer(world, chief)->points, 200);
    ck_assert_uint_eq(fort_Purse_pointer(world, chief)->amounts[FORT_GOOD_GOLD], 5);
    weft_entity club = weft_entity_find_path(world, chief, "club");
    ck_assert(place_of(club).x == 1 && place_of(club).y == 3);
    assert_same_entity(fort_Carried_pointer(world, club)->by, chief);
    ck_assert(fort_Flag_is(world, weft_entity_find_path(world, chief, "banner")));
}

static void assert_has_the_camp(void) {
    assert_is_a_chief(at("Grok"));
    ck_assert_uint_eq(fort_Purse_pointer(world, at("Grok"))->amounts[FORT_GOOD_WOOD], 2);
    ck_assert_uint_eq(fort_Purse_pointer(world, at("Runt"))->amounts[FORT_GOOD_STONE], 8);
    ck_assert(weft_entity_is_null(weft_entity_first_child(world, at("Runt"))));
    ck_assert_str_eq(fort_Nest_pointer(world, at("Keep"))->kind.text, "Ogre");
    ck_assert_str_eq(fort_Nest_pointer(world, at("Keep"))->guard.text, "Raider");
    assert_same_entity(fort_Target_pointer(world, at("Keep"))->who, at("Runt"));
    ck_assert_float_eq(place_of(at("Keep/flag")).y, 12);
    ck_assert(weft_entity_is_null(weft_entity_next_sibling(world, at("Keep/flag"))));
}

static void assert_game_goes_on(void) {
    ck_assert_ptr_null(weft_world_verify(world));
    ck_assert_str_eq(weft_scene_name(world, weft_scene_active(world)), "camp");
    assert_has_the_camp();
    assert_singletons();
    assert_pending_things_are_seen();
    assert_indexes_find();
    assert_links_and_scopes_end();
    assert_is_a_chief(weft_template_spawn(world, "Chief"));
}

TEST_LOOP(save_and_recording_of_release_1_1_open_whole, 0, 3) {
    ways_to_the_end[_i](RELEASE_1_1);
    assert_entities(RELEASE_1_1 "/entities.txt");
    assert_game_goes_on();
}

TEST(save_of_a_sub_app_of_release_1_1_opens_only_there) {
    ck_assert_int_eq(weft_load_file(world, RELEASE_1_1 "/atlas.save"), WEFT_BAD_FILE);
    assert_ok(weft_load_file(fort_atlas_app(world), RELEASE_1_1 "/atlas.save"));
    ck_assert_uint_eq(fort_Boss_read(fort_atlas_app(world))->anger, 77);
}

static void define_empty_templates(void) {
    const char *text = "{\"weft_scene\": 1, \"templates\": {\"Ogre\": {}, \"Chief\": {}}}";
    assert_ok(weft_scene_spawn(world, weft_scene_string("empty", text), weft_entity_null(), NULL));
}

TEST(written_scene_of_release_1_1_loads_and_redefines) {
    define_empty_templates();
    assert_ok(weft_scene_spawn(world, weft_scene_file(RELEASE_1_1 "/camp.json"), weft_entity_null(), NULL));
    ck_assert_uint_eq(weft_entity_count(world), 6);
    assert_has_the_camp();
    assert_is_a_chief(weft_template_spawn(world, "Chief"));
}

TEST(exported_scene_of_release_1_1_loads) {
    define_empty_templates(); /* an export has none, and the nest names one */
    weft_status status =
        weft_scene_spawn(world, weft_scene_file(RELEASE_1_1 "/exported.json"), weft_entity_null(), NULL);
    ck_assert_msg(status == WEFT_OK, "%s", weft_world_error(world));
    ck_assert_uint_eq(weft_entity_count(world), 6);
    assert_has_the_camp();
}

TEST(files_that_are_written_today_open_too) {
    char temporary[64];
    (void)snprintf(temporary, sizeof temporary, "/tmp/weft-formats-%ld", (long)getpid());
    const char *kept = getenv("KEEP_FILES_IN");
    const char *folder = kept ? kept : temporary;
    ck_assert_msg(mkdir(folder, 0777) == 0, "cannot make the new folder %s", folder);
    write_story(folder);
    for (size_t i = 0; i < sizeof ways_to_the_end / sizeof *ways_to_the_end; i++) {
        ways_to_the_end[i](folder);
        assert_game_goes_on();
    }
    const char *names[] = {"run.rec", "exported.json", "world.save", "atlas.save", ""};
    for (size_t i = 0; !kept && i < sizeof names / sizeof *names; i++) {
        ck_assert_int_eq(remove(story_file(folder, names[i]).text), 0);
    }
}
