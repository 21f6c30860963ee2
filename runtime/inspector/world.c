/* The methods on the world as a whole: its resources, states, events and systems, and its saves. */
#include "inspector.h"
#include "methods.h"

json_t *answer_status(request *r) {
    return inspector_status(r->inspector);
}

json_t *answer_resources_list(request *r) {
    json_t *resources = json_array();
    json_t *states = json_array();
    for (size_t m = 0; m < r->schema->module_count; m++) {
        const weft_module *module = r->schema->modules[m];
        for (size_t i = 0; i < module->resource_count; i++) {
            const weft_resource *resource = module->resources[i];
            const void *value = weft_resource_read(r->world, resource);
            json_t *entry = json_pack("{sosb}", "name", label_json(&resource->label), "present", value != NULL);
            json_put_value(&entry, resource->type, value);
            json_push(&resources, entry);
        }
        for (size_t i = 0; i < module->state_count; i++) {
            const weft_state *state = module->states[i];
            json_push(&states, json_pack("{soss?sb}", "name", label_json(&state->mark.label), "value",
                                         weft_enum_name(state->mark.type, weft_state_get(r->world, state)), "active",
                                         weft_state_active(r->world, state)));
        }
    }
    return json_pack("{soso}", "resources", resources, "states", states);
}

json_t *answer_events_recent(request *r) {
    weft_inspector *inspector = r->inspector;
    inspector->events_until = monotonic_seconds() + INTEREST_SECONDS;
    event_log_collect(&inspector->events, r->world, inspector->run.inside);
    return json_pack("{so}", "events", event_log_json(&inspector->events));
}

static json_t *system_json(const weft_world *world, const weft_system *system) {
    weft_label label = weft_system_label(system);
    weft_system_stats stats = weft_system_get_stats(world, system);
    return json_pack("{sosbsfsosfsososo}", "name", label_json(&label), "enabled", weft_system_enabled(world, system),
                     "interval", (double)weft_system_interval(world, system), "runs", count_json(stats.runs), "seconds",
                     stats.seconds, "ignored_commands", count_json(stats.ignored_commands), "missed_events",
                     count_json(stats.missed_events), "local", type_json(weft_system_local_type(system, NULL)));
}

json_t *answer_systems_list(request *r) {
    r->inspector->timing_until = monotonic_seconds() + INTEREST_SECONDS;
    json_t *systems = json_array();
    for (size_t i = 0; weft_system_at(r->world, i); i++) {
        json_push(&systems, system_json(r->world, weft_system_at(r->world, i)));
    }
    json_t *sets = json_array();
    for (size_t m = 0; m < r->schema->module_count; m++) {
        for (size_t i = 0; i < r->schema->modules[m]->set_count; i++) {
            const weft_set *set = r->schema->modules[m]->sets[i];
            json_push(&sets,
                      json_pack("{sosb}", "name", label_json(&set->label), "enabled", weft_set_enabled(r->world, set)));
        }
    }
    return json_pack("{soso}", "systems", systems, "sets", sets);
}

json_t *answer_world_save(request *r) {
    const char *path = param_text(r, "path");
    if (r->failed) {
        return NULL;
    }
    weft_world_flush(r->world);
    return request_done(r, weft_save_file(r->world, path));
}

json_t *answer_world_load(request *r) {
    const char *path = param_text(r, "path");
    return !r->failed && request_check(r, inspector_load(r->inspector, path)) ? answer_world_losses(r) : NULL;
}

json_t *answer_world_losses(request *r) {
    json_t *losses = json_array();
    const char *key = NULL;
    json_t *loss = NULL;
    json_object_foreach(r->inspector->losses, key, loss) {
        json_push(&losses, json_incref(loss));
    }
    return json_pack("{so}", "losses", losses);
}

json_t *answer_world_hash(request *r) {
    return json_pack("{so}", "hash", json_sprintf("%016" PRIx64, weft_world_hash(r->world)));
}

json_t *answer_game_exit(request *r) {
    r->inspector->run.exiting = r->inspector->run.leaving = true;
    return json_object();
}
