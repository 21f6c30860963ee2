#include "routes.h"
#include "fixture.h"
#include "weft/scene.h"

#include <math.h>

/* ---- Pointers and loops ---- */

static void resource_pointer(void) {
    game_Input *input = game_Input_resource(world);
    input->speed += 1;
    input->mood = GAME_MOOD_ANGRY;
    weft_string_append(weft_world_heap(world), &input->name, "Grok");
}

static void one_cell_of_an_array(void) {
    game_Map_resource(world)->cells[8][10]++;
    game_Map_resource(world)->cells[19][14]--;
}

static void every_kind_of_field(void) {
    game_Sample *s = game_Sample_pointer(world, hero);
    if (s) {
        s->yes = !s->yes;
        s->tiny = -128;
        s->least = INT64_MIN;
        s->most = UINT64_MAX;
        s->single = NAN;
        s->wide = -0.0;
        s->mood = 9;
        s->layers = GAME_LAYER_AIR | 8;
        s->by_mood[GAME_MOOD_SLEEPY]++;
        s->cache++;
        strcpy(s->word, "na\xC3\xAFve");
        weft_string_set(weft_world_heap(world), &s->pair[1].label, "not UTF-8: \xFF");
    }
}

static void pointer_kept_across_calls(void) {
    game_Target *target = game_Target_pointer(world, friend);
    game_Hit_send(world, (game_Hit){1});
    game_Input_insert(world, game_Input_with(.speed = 3));
    if (target) {
        target->who = friend;
    }
}

static void loop(void) {
    WEFT_EACH(game_placed, row, world) {
        FIELD(row.position, y) += 2;
    }
}

static void loop_with_calls_inside(void) {
    WEFT_EACH(game_placed, row, world) {
        FIELD(row.position, y) -= 1;
        game_Hit_send(world, (game_Hit){2});
        FIELD(row.position, y) *= 2;
        game_Position_set(world, row.entity, (game_Position){4, FIELD(row.position, y) + 1});
        FIELD(row.position, x) = 5;
    }
}

static void growable_fields_in_a_loop(void) {
    WEFT_EACH(game_bags, row, world) {
        game_Item_list_push(weft_world_heap(world), &FIELD(row.bag, items), (game_Item){weft_string_of("rope"), 2});
        game_i32_list3_push(&FIELD(row.bag, numbers), -4);
        weft_string_set(weft_world_heap(world), &FIELD(row.bag, note), "");
    }
}

static void write_between_spawns(void) {
    for (int8_t i = 0; i < 3; i++) {
        weft_entity entity = weft_entity_create(world);
        game_Sample_set(world, entity, game_Sample_default());
        game_Sample *sample = game_Sample_pointer(world, entity);
        if (sample) {
            sample->tiny = i;
        }
    }
}

/* ---- Entities and components ---- */

static void spawns(void) {
    game_Wolf wolves[] = {game_Wolf_with(.health.points = 3), game_Wolf_with(.bag.note = weft_string_of("full"))};
    game_Wolf_spawn_many(world, wolves, 2, NULL);
    game_Wolf_spawn_many(world, NULL, 2, NULL);
    game_Wolf_spawn_many(world, NULL, 0, NULL);
    game_Wolf_spawn(world, NULL);
}

static void destroy(void) {
    weft_entity_destroy(world, hero);
}

static void destroy_many(void) {
    weft_entity_destroy_many(world, (weft_entity[]){friend, hero, friend}, 3);
}

static void set_and_remove(void) {
    game_Position_set(world, hero, (game_Position){3, 4});
    game_Marked_set(world, hero);
    game_Health_remove(world, friend);
    game_Health_add_if_absent(world, friend, (game_Health){2});
}

static void several_components_at_once(void) {
    game_Health health = {77};
    weft_component_value values[] = {game_Health_value(&health), {&game_Marked_component, NULL}};
    weft_entity entity = weft_entity_create(world);
    weft_entity_set_components(world, entity, values, 2);
    weft_entity_set_components(world, entity, NULL, 0);
}

static void remove_several_at_once(void) {
    weft_entity_remove_components(world, friend,
                                  (const weft_component *[]){&game_Bag_component, &game_Target_component}, 2);
}

static void prefab_on_an_entity(void) {
    game_Wolf_set(world, weft_entity_create(world), &game_Wolf_with(.position.x = 9));
    game_Wolf_remove(world, friend);
}

static void toggles(void) {
    game_Health_enable(world, hero, !game_Health_enabled(world, hero));
    weft_entity_set_active(world, friend, !weft_entity_active(world, friend));
}

static void names_and_parents(void) {
    weft_entity_set_name(world, hero, "hero");
    weft_entity_set_parent(world, friend, hero);
    weft_entity_set_local_name(world, friend, "friend");
    weft_entity_clone_tree(world, hero);
    weft_entity_set_name(world, hero, NULL);
    weft_entity_set_local_name(world, friend, NULL);
}

static void clone_and_clear(void) {
    weft_entity_clone(world, friend);
    weft_entity_clear(world, friend);
}

static void pool(void) {
    weft_entity first = game_pack_acquire(world, NULL);
    game_pack_acquire(world, &game_Wolf_with(.position.y = 6));
    game_pack_release(world, first);
}

static void paths(void) {
    weft_path_set(world, hero, "Position.y", &weft_f32_type, &(float){12});
    weft_path_set(world, weft_entity_null(), "Input.speed", &weft_f32_type, &(float){0.5F});
}

static void custom_command(void) {
    game_Pay_run(world, (game_Pay){hero, 5});
}

static void clear_world(void) {
    weft_world_trim(world);
    weft_world_clear(world);
}

/* ---- Resources, events, systems and states ---- */

static void resources(void) {
    game_Boss_remove(world);
    game_Boss_insert_if_absent(world, (game_Boss){1});
    game_Input_insert(world, game_Input_with(.speed = -2));
    game_Boss *boss = game_Boss_resource(world);
    if (boss) {
        boss->anger += 2;
    }
}

static void events(void) {
    game_Hit_send(world, (game_Hit){100});
    game_Hit_clear(world);
    game_Hit_send_many(world, (game_Hit[]){{3}, {4}}, 2);
}

static void async_events(void) {
    game_Mail_send(world, (game_Mail){7});
    game_Mail_send(world, (game_Mail){8});
}

static void switches(void) {
    weft_system_enable(world, &game_count_system, !weft_system_enabled(world, &game_count_system));
    weft_set_enable(world, &game_motion_set, !weft_set_enabled(world, &game_motion_set));
}

static void locals_and_intervals(void) {
    game_count_local_set(world, (game_count_local){40});
    weft_system_set_interval(world, &game_count_system, 0.75F);
}

static void runs_by_call(void) {
    game_Mail_send(world, (game_Mail){9});
    weft_schedule_run(world, &game_tools_schedule);
    weft_system_run(world, &game_tinker_system, 3);
}

static void states(void) {
    game_Screen_enter(world, GAME_SCREEN_PLAYING);
    game_Screen_scope(world, friend, GAME_SCREEN_PLAYING);
    game_Screen_enter(world, GAME_SCREEN_MENU);
}

static void fixed_step(void) {
    weft_world_set_fixed_step(world, 0.125F, 2);
}

/* ---- The host's queue ---- */

static void queue(void) {
    const game_host_ctx *host = game_host(world);
    weft_entity pup = game_Wolf_queue_spawn(host->spawn.wolf, NULL);
    weft_entity_create(world);
    game_Health_queue_add(host->add.health, weft_queue_create(host->create), (game_Health){4});
    game_Pay_queue_run(host->run.pay, (game_Pay){pup, 2});
    game_Boss_queue_insert(host->insert.boss, (game_Boss){8});
    weft_queue_set_name(host->rename, pup, "pup");
    weft_queue_destroy(host->destroy, hero);
    weft_queue_clone(host->clone, hero);
    weft_queue_clone(host->clone, friend);
}

static void queue_under_a_loop(void) {
    WEFT_EACH(game_placed, row, world) {
        FIELD(row.position, x) = 1;
        game_Pay_queue_run(game_host(world)->run.pay, (game_Pay){row.entity, 1});
    }
    weft_world_flush(world);
}

static void mark(weft_world *target, const void *entity) {
    game_Marked_set(target, *(const weft_entity *)entity);
}

static void queue_without_a_description(void) {
    const game_host_ctx *host = game_host(world);
    game_pack_queue_acquire(host->acquire.pack, NULL);
    weft_queue_call(host->call, mark, &friend, sizeof friend);
    game_Screen_queue_enter(host->enter.screen, GAME_SCREEN_PLAYING);
}

static void change_of_state_with_a_full_queue(void) {
    weft_world_set_fixed_step(world, FIXED_DT, 3);
    game_Wolf_queue_spawn(game_host(world)->spawn.wolf, NULL);
    game_Screen_enter(world, GAME_SCREEN_PLAYING);
}

/* ---- Whole states ---- */

static void scene(void) {
    const char *text = "{\"weft_scene\": 1, \"entities\": [{\"prefab\": \"Wolf\", \"children\": [{\"components\": "
                       "{\"Position\": {\"x\": 4}}}]}]}";
    weft_scene_switch(world, weft_scene_string("cave", text), NULL);
}

static void templates(void) {
    const char *text = "{\"weft_scene\": 1, \"templates\": {\"Cub\": {\"prefab\": \"Wolf\"}}}";
    weft_scene_spawn(world, weft_scene_string("cubs", text), weft_entity_null(), NULL);
    weft_update(world, 0);
    note_frame();
    weft_template_spawn(world, "Cub");
}

static void snapshot(void) {
    weft_world_flush(world);
    game_Marked_set(world, friend);
    weft_snapshot *taken = weft_snapshot_create(world);
    weft_entity_destroy(world, hero);
    if (taken) {
        weft_snapshot_restore(taken, world);
    }
    weft_snapshot_destroy(taken);
}

static void load(void) {
    weft_save_buffer save = {0};
    weft_world_flush(world);
    loop();
    weft_status saved = weft_save_memory(world, &save);
    loop();
    if (saved == WEFT_OK) {
        weft_load_memory(world, save.bytes, save.size);
    }
    weft_save_buffer_free(&save);
}

static weft_status regretted_edit(void *user, weft_world *target) {
    (void)user;
    weft_entity_destroy(target, hero);
    return WEFT_BAD_VALUE;
}

static void transaction(void) {
    game_Hit_send(world, (game_Hit){6});
    weft_world_transact(world, regretted_edit, NULL);
}

static void reset(void) {
    weft_world_reset(world);
    hero = friend = weft_entity_null();
}

static void stop_and_go_back(void) {
    game_Hit_send(world, (game_Hit){5});
    weft_world_flush(world);
    weft_snapshot *taken = weft_snapshot_create(world);
    if (taken) {
        weft_stop(world);
        weft_snapshot_restore(taken, world);
    }
    weft_snapshot_destroy(taken);
}

#define CALLS(function)                                                                                                \
    { #function, function, false }
#define STATE(function)                                                                                                \
    { #function, function, true }

const route routes[] = {
    CALLS(resource_pointer),
    CALLS(one_cell_of_an_array),
    CALLS(every_kind_of_field),
    CALLS(pointer_kept_across_calls),
    CALLS(loop),
    CALLS(loop_with_calls_inside),
    CALLS(growable_fields_in_a_loop),
    CALLS(write_between_spawns),
    CALLS(spawns),
    CALLS(destroy),
    CALLS(destroy_many),
    CALLS(set_and_remove),
    CALLS(several_components_at_once),
    CALLS(remove_several_at_once),
    CALLS(prefab_on_an_entity),
    CALLS(toggles),
    CALLS(names_and_parents),
    CALLS(clone_and_clear),
    CALLS(pool),
    CALLS(paths),
    CALLS(custom_command),
    CALLS(clear_world),
    CALLS(resources),
    CALLS(events),
    CALLS(async_events),
    CALLS(switches),
    CALLS(locals_and_intervals),
    CALLS(runs_by_call),
    CALLS(states),
    CALLS(queue),
    CALLS(queue_under_a_loop),
    STATE(fixed_step),
    STATE(queue_without_a_description),
    STATE(change_of_state_with_a_full_queue),
    STATE(scene),
    STATE(templates),
    STATE(snapshot),
    STATE(load),
    STATE(transaction),
    STATE(reset),
    STATE(stop_and_go_back),
};
