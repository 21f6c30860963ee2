#include "scenario.h"

#include "weft/scene.h"

static const game_Item kit[] = {{{"rope", 4, 0}, 2}, {{"lamp", 4, 0}, 3}};

/* The status of a call that returns an entity. */
static weft_status made(weft_entity entity) {
    return weft_entity_is_null(entity) ? WEFT_NO_MEMORY : WEFT_OK;
}

/* ---- Entities ---- */

static weft_status create(scenario_state *s) {
    s->squire = weft_entity_create(s->world);
    return made(s->squire);
}

static weft_status spawn(scenario_state *s) {
    game_Walker walker = game_Walker_default();
    walker.bag.items = game_Item_list_of(kit, 2);
    walker.motto.text = weft_string_of("onward");
    s->hero = game_Walker_spawn(s->world, &walker);
    return made(s->hero);
}

static weft_status spawn_many(scenario_state *s) {
    return game_Walker_spawn_many(s->world, NULL, 3, NULL);
}

static weft_status spawn_with_hooks(scenario_state *s) {
    return game_Bearer_spawn_many(s->world, NULL, 2, NULL);
}

static weft_status reserve(scenario_state *s) {
    return game_Spark_reserve(s->world, 70);
}

static weft_status set_several(scenario_state *s) {
    game_Bag bag = {weft_string_of("squire"), game_Item_list_of(kit, 2)};
    game_Note note = {weft_string_of("loyal")};
    game_Motto motto = {weft_string_of("after you"), 1};
    weft_component_value values[] = {game_Bag_value(&bag), game_Note_value(&note), game_Motto_value(&motto),
                                     game_Health_value(NULL)};
    return weft_entity_set_components(s->world, s->squire, values, 4);
}

static weft_status overwrite(scenario_state *s) {
    return game_Motto_set(s->world, s->hero, (game_Motto){weft_string_of("upward, and a good deal further"), 2});
}

static weft_status add_if_absent(scenario_state *s) {
    return game_Note_add_if_absent(s->world, s->hero, (game_Note){weft_string_of("brave")});
}

static weft_status add_tag(scenario_state *s) {
    return game_Marked_set(s->world, s->hero);
}

static weft_status remove_one(scenario_state *s) {
    return game_Motto_remove(s->world, s->squire);
}

static weft_status add_prefab(scenario_state *s) {
    return game_Slab_set(s->world, s->squire, NULL);
}

static weft_status remove_prefab(scenario_state *s) {
    return game_Spark_remove(s->world, s->squire);
}

static weft_status disable(scenario_state *s) {
    return game_Health_enable(s->world, s->squire, false);
}

static weft_status deactivate(scenario_state *s) {
    return weft_entity_set_active(s->world, s->squire, false);
}

static weft_status set_name(scenario_state *s) {
    return weft_entity_set_name(s->world, s->hero, "hero");
}

static weft_status set_taken_name(scenario_state *s) {
    return weft_entity_set_name(s->world, s->squire, "hero");
}

static weft_status set_parent(scenario_state *s) {
    return weft_entity_set_parent(s->world, s->squire, s->hero);
}

static weft_status clone_child(scenario_state *s) {
    return weft_entity_alive(s->world, s->squire) ? made(weft_entity_clone(s->world, s->squire)) : WEFT_STALE_ENTITY;
}

static weft_status acquire(scenario_state *s) {
    s->spark = game_sparks_acquire(s->world, NULL);
    return made(s->spark);
}

static weft_status release(scenario_state *s) {
    return game_sparks_release(s->world, s->spark);
}

static weft_status add_with_hook(scenario_state *s) {
    return game_Torch_set(s->world, s->hero, game_Torch_default());
}

static weft_status clear_entity(scenario_state *s) {
    return weft_entity_clear(s->world, s->squire);
}

static weft_status destroy_subtree(scenario_state *s) {
    return weft_entity_destroy_many(s->world, &s->hero, 1);
}

static weft_status trim(scenario_state *s) {
    return weft_world_trim(s->world);
}

static weft_status clear_world(scenario_state *s) {
    return weft_world_clear(s->world);
}

/* ---- Values, resources and events ---- */

static weft_status insert_item(scenario_state *s) {
    game_Bag *bag = game_Bag_pointer(s->world, s->hero);
    return bag ? game_Item_list_insert(weft_world_heap(s->world), &bag->items, 0, kit[1]) : WEFT_STALE_ENTITY;
}

static weft_status set_title(scenario_state *s) {
    return weft_string_append(weft_world_heap(s->world), &game_Story_resource(s->world)->title, "The long way round. ");
}

static weft_status insert_resource(scenario_state *s) {
    return game_Boss_insert(s->world, (game_Boss){weft_string_of("troll")});
}

static weft_status send(scenario_state *s) {
    game_Memo memos[] = {{weft_string_of("first")}, {weft_string_of("second")}};
    return game_Memo_send_many(s->world, memos, 2);
}

static weft_status send_async(scenario_state *s) {
    return game_Knock_send(s->world, (game_Knock){3});
}

static void note_change(void *user, const game_Story *before, const game_Story *after) {
    (void)before;
    ((scenario_state *)user)->outside = after->title.length;
}

static weft_status subscribe(scenario_state *s) {
    return game_Story_subscribe(s->world, "title", note_change, s).id != 0 ? WEFT_OK : WEFT_NO_MEMORY;
}

static weft_status set_by_path(scenario_state *s) {
    weft_string label = weft_string_of("a much longer rope");
    return weft_path_set(s->world, s->hero, "Bag.items[0].label", weft_schema_type(&game_schema, "string"), &label);
}

static weft_status grow_by_path(scenario_state *s) {
    return weft_path_set(s->world, s->hero, "Bag.items.count", &weft_u32_type, &(uint32_t){9});
}

static void *idle(weft_tasks tasks, void *data) {
    (void)tasks;
    return data;
}

static weft_status run_tasks(scenario_state *s) {
    weft_tasks tasks = weft_world_tasks(s->world);
    weft_future first;
    weft_future second;
    weft_status status = weft_task_start(tasks, &(weft_task){.run = idle}, &first);
    if (status == WEFT_OK) {
        status = weft_task_start(tasks, &(weft_task){.run = idle, .after = &first, .after_count = 1}, &second);
    }
    return status == WEFT_OK ? weft_future_wait(tasks, second, NULL) : status;
}

/* ---- Running ---- */

/* Waits for the overlapping sub-app, so that all of a step's allocations fall within it. */
static weft_status wait_for_subapp(scenario_state *s, weft_status status) {
    game_render_app(s->world);
    return status;
}

static weft_status start(scenario_state *s) {
    return wait_for_subapp(s, weft_start(s->world));
}

static weft_status update(scenario_state *s) {
    return wait_for_subapp(s, weft_update(s->world, 1.0F / 60));
}

static weft_status fixed_step(scenario_state *s) {
    return weft_step(s->world);
}

static weft_status run_system(scenario_state *s) {
    return weft_system_run(s->world, &game_watch_system, 0);
}

static weft_status stop(scenario_state *s) {
    return wait_for_subapp(s, weft_stop(s->world));
}

static weft_status start_trace(scenario_state *s) {
    return weft_trace_start(s->world, s->path);
}

static weft_status stop_trace(scenario_state *s) {
    return weft_trace_stop(s->world);
}

/* ---- State ---- */

static size_t outside_size(void *user) {
    return sizeof((scenario_state *)user)->outside;
}

static void save_outside(void *user, void *bytes) {
    memcpy(bytes, &((scenario_state *)user)->outside, outside_size(user));
}

static void restore_outside(void *user, const void *bytes, size_t size) {
    memcpy(&((scenario_state *)user)->outside, bytes, size);
}

static weft_status include_state(scenario_state *s) {
    weft_outside_state outside = {
        .name = "outside", .size = outside_size, .save = save_outside, .restore = restore_outside, .user = s};
    return weft_world_include_state(s->world, &outside);
}

static weft_status take_snapshot(scenario_state *s) {
    if (s->snapshot) {
        return weft_snapshot_take(s->snapshot, s->world);
    }
    s->snapshot = weft_snapshot_create(s->world);
    return s->snapshot ? WEFT_OK : WEFT_NO_MEMORY;
}

static weft_status restore_snapshot(scenario_state *s) {
    return s->snapshot ? weft_snapshot_restore(s->snapshot, s->world) : WEFT_NOT_FOUND;
}

static weft_status record(scenario_state *s) {
    if (s->history) {
        return weft_history_record(s->history);
    }
    s->history = weft_history_create(s->world, 1);
    return s->history ? WEFT_OK : WEFT_NO_MEMORY;
}

static weft_status undo(scenario_state *s) {
    return s->history ? weft_history_undo(s->history) : WEFT_NOT_FOUND;
}

static weft_status redo(scenario_state *s) {
    return s->history ? weft_history_redo(s->history) : WEFT_NOT_FOUND;
}

static weft_status start_sync_test(scenario_state *s) {
    return weft_sync_test_enable(s->world, true);
}

static weft_status stop_sync_test(scenario_state *s) {
    return weft_sync_test_enable(s->world, false);
}

/* ---- Saves and scenes ---- */

static weft_status save(scenario_state *s) {
    return weft_save_memory(s->world, &s->save);
}

static weft_status load(scenario_state *s) {
    return s->save.size != 0 ? weft_load_memory(s->world, s->save.bytes, s->save.size) : WEFT_NOT_FOUND;
}

static weft_status heal_wounds(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    weft_entity peddler = weft_archive_entities(old).items[0];
    weft_saved wounds = weft_saved_field(weft_archive_component(old, peddler, "Wounds"), "count");
    return game_Health_set(draft, peddler, (game_Health){10 - (int32_t)weft_saved_integer(wounds, 0)});
}

static weft_status migrate(scenario_state *s) {
    weft_load_options options = {.migrate = heal_wounds};
    return weft_load_memory_with(s->world, s->old_save->bytes, s->old_save->size, &options);
}

static weft_scene_source camp(void) {
    return weft_scene_string("camp", "{\"weft_scene\": 1, \"resources\": {\"Boss\": {\"name\": \"chief\"}},"
                                     " \"entities\": [{\"name\": \"guard\", \"prefab\": \"Bearer\","
                                     " \"components\": {\"Bag\": {\"items\": [{\"label\": \"horn\"}]}},"
                                     " \"children\": [{\"pool\": \"sparks\"}]}]}");
}

static weft_status load_scene(scenario_state *s) {
    return weft_scene_load(s->world, camp(), &s->scene);
}

static weft_status switch_scene(scenario_state *s) {
    return weft_scene_switch(s->world, camp(), &s->scene);
}

static weft_status export_scene(scenario_state *s) {
    weft_scene_json json;
    weft_status status = weft_scene_export_memory(s->world, &json, &(weft_scene_selection){.resources = true});
    weft_scene_json_free(&json);
    return status;
}

static weft_status unload_scene(scenario_state *s) {
    return weft_scene_unload(s->world, s->scene);
}

#define STEP(function, guarantee)                                                                                      \
    { #function, function, guarantee }

const step steps[] = {
    STEP(create, WHOLE),
    STEP(spawn, WHOLE),
    STEP(spawn_many, WHOLE),
    STEP(reserve, WHOLE),
    STEP(set_several, WHOLE),
    STEP(overwrite, WHOLE),
    STEP(add_if_absent, WHOLE),
    STEP(add_tag, WHOLE),
    STEP(remove_one, WHOLE),
    STEP(add_prefab, WHOLE),
    STEP(set_name, WHOLE),
    STEP(set_taken_name, WHOLE),
    STEP(set_parent, WHOLE),
    STEP(disable, WHOLE),
    STEP(deactivate, WHOLE),
    STEP(clone_child, WHOLE),
    STEP(remove_prefab, WHOLE),
    STEP(acquire, WHOLE),
    STEP(insert_item, WHOLE),
    STEP(set_by_path, WHOLE),
    STEP(grow_by_path, WHOLE),
    STEP(subscribe, WHOLE),
    STEP(set_title, WHOLE),
    STEP(send, WHOLE),
    STEP(send_async, WHOLE),
    STEP(run_tasks, WHOLE),
    STEP(include_state, WHOLE),
    STEP(insert_resource, PARTLY),
    STEP(spawn_with_hooks, PARTLY),
    STEP(add_with_hook, PARTLY),
    STEP(start, FRAME),
    STEP(update, FRAME),
    STEP(take_snapshot, WHOLE),
    STEP(record, WHOLE),
    STEP(release, WHOLE),
    STEP(set_title, WHOLE),
    STEP(start_trace, WHOLE),
    STEP(update, FRAME),
    STEP(stop_trace, WHOLE),
    STEP(fixed_step, PARTLY),
    STEP(run_system, PARTLY),
    STEP(record, WHOLE),
    STEP(undo, WHOLE),
    STEP(redo, WHOLE),
    STEP(save, WHOLE),
    STEP(clear_entity, WHOLE),
    STEP(destroy_subtree, PARTLY),
    STEP(trim, WHOLE),
    STEP(restore_snapshot, WHOLE),
    STEP(load_scene, PARTLY),
    STEP(export_scene, WHOLE),
    STEP(switch_scene, PARTLY),
    STEP(take_snapshot, WHOLE),
    STEP(unload_scene, PARTLY),
    STEP(clear_world, PARTLY),
    STEP(migrate, WHOLE),
    STEP(load, WHOLE),
    STEP(update, FRAME),
    STEP(send_async, WHOLE),
    STEP(start_sync_test, WHOLE),
    STEP(update, FRAME),
    STEP(stop_sync_test, WHOLE),
    STEP(stop, FRAME),
};
const size_t step_count = sizeof steps / sizeof *steps;

void scenario_free(scenario_state *s) {
    weft_world_destroy(s->world);
    weft_snapshot_destroy(s->snapshot);
    weft_history_destroy(s->history);
    weft_save_buffer_free(&s->save);
}
