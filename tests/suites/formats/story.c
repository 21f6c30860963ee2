#include "story.h"
#include "support/test.h"
#include "weft/record.h"
#include "weft/scene.h"

static weft_world *world;
static weft_entity king;

static weft_entity named_guard(const char *name) {
    weft_entity guard = fort_Guard_spawn(world, NULL);
    assert_ok(weft_entity_set_name(world, guard, name));
    return guard;
}

static void play_frame(void) {
    assert_ok(weft_update(world, FRAME_DT));
}

static void set_up_camp(void) {
    fort_Guard_spawn_many(world, NULL, 2, NULL);
    weft_world_clear(world);
    assert_ok(weft_start(world));
    play_frame();
    assert_ok(weft_scene_load(world, weft_scene_file(RELEASE_1_1 "/camp.json"), NULL));
    play_frame();
}

static void change_entities(void) {
    king = fort_Guard_spawn(world, &fort_Guard_with(.place.x = 1.5F, .health.points = -3));
    weft_entity_set_name(world, king, "King");
    weft_entity tower = fort_Tower_spawn(world, NULL);
    weft_entity_set_parent(world, tower, king);
    weft_entity_set_local_name(world, tower, "tower");
    weft_entity_clone_tree(world, tower);
    weft_entity_clear(world, weft_entity_clone(world, king));
    weft_template_spawn(world, "Ogre");

    weft_entity sleeper = named_guard("Sleeper");
    weft_entity_set_active(world, sleeper, false);
    weft_entity_set_active(world, king, false);
    weft_entity_set_active(world, king, true);
    fort_flags_release(world, fort_flags_acquire(world, NULL));
    fort_flags_acquire(world, &fort_Flag_with(.place.y = 6));
    weft_entity doomed[] = {named_guard("first"), named_guard("second"), named_guard("third")};
    weft_entity_destroy(world, doomed[0]);
    weft_entity_destroy_many(world, doomed + 1, 2);
}

static void change_components(void) {
    weft_entity rebel = weft_entity_create(world);
    weft_entity_set_name(world, rebel, "Rebel");
    fort_Guard_set(world, rebel, &fort_Guard_with(.place.y = -4));
    weft_component_value values[] = {fort_Target_value(&(fort_Target){king}), {&fort_Marked_component, NULL}};
    weft_entity_set_components(world, rebel, values, 2);
    fort_Health_enable(world, rebel, false);
    fort_Health_enable(world, king, false);
    fort_Health_enable(world, king, true);
    fort_Heal_run(world, (fort_Heal){king, 20});

    weft_entity crown = named_guard("Crown");
    fort_Guard_remove(world, crown);
    fort_Carried_add_if_absent(world, crown, (fort_Carried){king});
    weft_entity herald = named_guard("Herald");
    fort_Place_remove(world, herald);
    weft_entity_remove_components(world, herald, (const weft_component *[]){&fort_Health_component}, 1);

    const fort_host_ctx *host = fort_host(world);
    fort_Guard_queue_spawn(host->spawn.guard, &fort_Guard_with(.health.points = 33));
    fort_Guard_queue_add_if_absent(host->add.guard, herald, &fort_Guard_with(.health.points = 44));
    assert_ok(weft_world_flush(world));
}

static void write_through_pointers(void) {
    weft_heap heap = weft_world_heap(world);
    fort_Sample_set(world, king, fort_Sample_default());
    *fort_Sample_pointer(world, king) =
        (fort_Sample){true, false, INT64_MIN, UINT64_MAX, -0.1, FORT_GOOD_STONE, FORT_LAYER_AIR | 8, {0, 0, 255}};
    weft_entity rebel = weft_entity_find(world, "Rebel");
    fort_Purse_set(world, rebel, fort_Purse_default());
    fort_Purse *purse = fort_Purse_pointer(world, rebel);
    purse->amounts[FORT_GOOD_GOLD] = 900;
    fort_Claim_list_push(heap, &purse->claims, (fort_Claim){weft_string_of("tr\xC3\xB4ne"), king});
    fort_Court *court = fort_Court_resource(world);
    fort_entity_list_assign(heap, &court->members, (weft_entity[]){king, rebel}, 2);
    court->mood = FORT_GOOD_GOLD;
}

static void change_the_rest(void) {
    fort_Boss_insert(world, (fort_Boss){2});
    fort_Fog_insert_if_absent(world);
    fort_Storm_insert(world);
    fort_Storm_remove(world);
    fort_Howl_send(world, (fort_Howl){1000});
    fort_Howl_clear(world);
    fort_Howl_send(world, (fort_Howl){1});
    fort_Mail_send(world, (fort_Mail){7});
    weft_schedule_run(world, &fort_tools_schedule);
    weft_system_run(world, &fort_tinker_system, 3);
    weft_set_enable(world, &fort_extras_set, false);
    weft_system_enable(world, &fort_tinker_system, false);
    weft_system_set_interval(world, &fort_listen_system, 0.25F);
    fort_listen_local_set(world, (fort_listen_local){40});
    fort_counter_local_set(world, &fort_listen_system, "counter", (fort_counter_local){50});
}

void leave_things_pending(weft_world *played) {
    fort_Marked_remove(played, weft_entity_find(played, "Rebel"));
    fort_Storm_insert(played);
    fort_Health_set(played, weft_entity_find(played, "Herald"), (fort_Health){45});
    weft_entity_set_name(played, fort_Guard_spawn(played, NULL), "Newcomer");
    fort_Health_pointer(played, weft_entity_find(played, "King"))->points = 18;
}

story_path story_file(const char *folder, const char *name) {
    story_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

void write_story(const char *folder) {
    world = fort_world_create(&(weft_config){.threads = 1, .fixed_dt = 0.2F, .max_fixed_steps = 5});
    weft_record_options options = {.save_interval = 4, .game_version = STORY_VERSION};
    weft_recorder *recorder = weft_record_start(world, story_file(folder, "run.rec").text, &options);
    ck_assert_msg(recorder, "%s", weft_world_error(world));
    set_up_camp();
    assert_ok(weft_scene_export_file(world, story_file(folder, "exported.json").text, NULL));

    named_guard("Regretted");
    play_frame();
    assert_ok(weft_replay_seek(weft_record_replay(recorder), 2));

    fort_Screen_enter(world, FORT_SCREEN_SIEGE);
    void (*const acts[])(void) = {change_entities, change_components, write_through_pointers, change_the_rest};
    for (size_t i = 0; i < sizeof acts / sizeof *acts; i++) {
        acts[i]();
        play_frame();
    }
    assert_ok(weft_step(world));
    weft_entity_set_name(world, fort_Raider_spawn(world, NULL), "Raider");
    fort_Screen_scope(world, named_guard("Mercenary"), FORT_SCREEN_SIEGE);
    fort_Pause_enter(world, FORT_PAUSE_PAUSED);
    fort_Howl_send(world, (fort_Howl){20});
    play_frame();
    play_frame();
    assert_ok(weft_record_stop(recorder));

    leave_things_pending(world);
    assert_ok(weft_save_file_with(world, story_file(folder, "world.save").text, &(weft_save_options){STORY_VERSION}));
    fort_Boss_insert(fort_atlas_app(world), (fort_Boss){77});
    assert_ok(weft_save_file(fort_atlas_app(world), story_file(folder, "atlas.save").text));
    weft_world_destroy(world);
}
