#include "command_table.h"

#include "../state/state_values.h"
#include "../storage/clone.h"
#include "../storage/hierarchy.h"
#include "../storage/names.h"
#include "../storage/prefabs.h"

static weft_entity entity_of(const command *cmd) {
    return run_entity(cmd->run, 0);
}

/* Room is made at once for all that is queued of the prefab, which spares its table from growing step by step. */
static weft_status apply_spawn(command_context *context, command *cmd) {
    store *st = &context->state->store;
    component_store *mark = cmd->target;
    if (mark->info->prefab->child_count != 0) {
        return spawn_prefab_trees(st, mark, cmd->values, &cmd->run, cmd->spawned);
    }
    const table *t = mark->prefab_table;
    if (cmd->run.entities && mark->queued > cmd->run.count && (!t || t->capacity - t->count < mark->queued)) {
        prefab_reserve(st, mark, mark->queued);
    }
    bundle b = prefab_bundle(st, mark, cmd->values, cmd->run.stride);
    return edit_spawn(st, &b, &cmd->run, cmd->spawned);
}

/* The handles are chosen now. An edit makes all of a run without handles at once, so hooks are given their turns here.
 */
static weft_status apply_spawn_late(command_context *context, command *cmd) {
    store *st = &context->state->store;
    if (((const component_store *)cmd->target)->info->prefab->child_count != 0) {
        cmd->run = (entity_run){.count = 1};
        return apply_spawn(context, cmd);
    }
    bundle b = prefab_bundle(st, cmd->target, cmd->values, cmd->run.stride);
    for (size_t i = 0; i < b.count; i++) {
        if ((b.items[i].component->hooked & CHANGE_BIT(CHANGE_SPAWN)) != 0) {
            cmd->run.count = 1;
        }
    }
    cmd->run.entities = NULL;
    return edit_spawn(st, &b, &cmd->run, NULL);
}

static weft_status apply_create(command_context *context, command *cmd) {
    bundle nothing = bundle_start(&context->state->store);
    return edit_spawn(&context->state->store, &nothing, &cmd->run, cmd->spawned);
}

static weft_status apply_clone(command_context *context, command *cmd) {
    bool tree = cmd->kind == WEFT_COMMAND_CLONE_TREE;
    store *st = &context->state->store;
    return clone_entities(st, st, *(const weft_entity *)cmd->values, tree, &cmd->run, cmd->spawned);
}

static weft_status apply_spawn_template(command_context *context, command *cmd) {
    world_state *state = context->state;
    weft_entity root = state_find_template(state, cmd->values);
    return weft_entity_is_null(root)
               ? WEFT_STALE_ENTITY
               : clone_entities(&state->store, &state->templates->store, root, true, &cmd->run, cmd->spawned);
}

static weft_status apply_reserve(command_context *context, command *cmd) {
    store *st = &context->state->store;
    size_t count = *(const size_t *)cmd->values;
    st->version++; /* the columns may move */
    return store_reserve_slots(st, count, false) && prefab_reserve(st, cmd->target, count) ? WEFT_OK : WEFT_NO_MEMORY;
}

static weft_status apply_destroy(command_context *context, command *cmd) {
    return hierarchy_destroy(&context->state->store, &cmd->run);
}

static weft_status apply_release(command_context *context, command *cmd) {
    store *st = &context->state->store;
    if (store_alive(st, entity_of(cmd)) && !store_has(st, cmd->target, entity_of(cmd))) {
        return WEFT_NOT_FOUND;
    }
    return hierarchy_destroy(st, &cmd->run);
}

/* The bundle of a command whose target is a component or a prefab. */
static bundle bundle_of_target(store *st, const command *cmd) {
    component_store *target = cmd->target;
    if (target->info->prefab) {
        return bundle_of_prefab(st, target, cmd->values, cmd->run.stride);
    }
    bundle b = bundle_start(st);
    bundle_put(&b, target, cmd->values, cmd->run.stride);
    return b;
}

static weft_status apply_add(command_context *context, command *cmd) {
    if (cmd->kind == WEFT_COMMAND_ADD &&
        edit_set_in_place(&context->state->store, cmd->target, entity_of(cmd), cmd->values)) {
        cmd->run.count = 1;
        return WEFT_OK;
    }
    bundle b = bundle_of_target(&context->state->store, cmd);
    bool overwrite = cmd->kind == WEFT_COMMAND_ADD || cmd->kind == WEFT_COMMAND_ADD_PREFAB;
    return edit_add(&context->state->store, &b, &cmd->run, overwrite);
}

static weft_status apply_remove(command_context *context, command *cmd) {
    bundle b = bundle_of_target(&context->state->store, cmd);
    return edit_remove(&context->state->store, &b, &cmd->run);
}

static weft_status apply_clear(command_context *context, command *cmd) {
    store *st = &context->state->store;
    bundle b = bundle_start(st);
    component_list listed =
        store_alive(st, entity_of(cmd)) ? store_list_components(st, entity_of(cmd)) : (component_list){0};
    for (size_t i = 0; i < listed.count; i++) {
        if (listed.items[i]->info->component->origin == WEFT_ORIGIN_SCHEMA) {
            bundle_put(&b, listed.items[i], NULL, 0);
        }
    }
    return edit_remove(st, &b, &cmd->run);
}

static weft_status apply_enable(command_context *context, command *cmd) {
    return edit_enable(&context->state->store, cmd->target, entity_of(cmd), cmd->kind == WEFT_COMMAND_ENABLE);
}

static weft_status apply_activate(command_context *context, command *cmd) {
    return edit_activate(&context->state->store, entity_of(cmd), cmd->kind == WEFT_COMMAND_ACTIVATE);
}

static weft_status apply_rename(command_context *context, command *cmd) {
    return names_set(&context->state->store, entity_of(cmd), cmd->values, cmd->kind == WEFT_COMMAND_RENAME_LOCAL);
}

static weft_status apply_reparent(command_context *context, command *cmd) {
    return names_set_parent(&context->state->store, entity_of(cmd), *(const weft_entity *)cmd->values);
}

static weft_status apply_insert_resource(command_context *context, command *cmd) {
    if (cmd->kind == WEFT_COMMAND_INSERT_RESOURCE_IF_ABSENT && singleton_value(cmd->target)) {
        return WEFT_OK;
    }
    return resource_insert(context->state, cmd->target, cmd->values);
}

static weft_status apply_remove_resource(command_context *context, command *cmd) {
    return resource_remove(context->state, cmd->target);
}

static weft_status apply_enter(command_context *context, command *cmd) {
    state_transition *t = state_transition_of(context->state, ((const component_store *)cmd->target)->info->state);
    t->requested = context->state_requested = true;
    t->request = *(const int32_t *)cmd->values;
    return WEFT_OK;
}

static weft_status apply_clear_events(command_context *context, command *cmd) {
    event_queue_clear_published(context->state->mem, cmd->target);
    return WEFT_OK;
}

static weft_status apply_clear_world(command_context *context, command *cmd) {
    (void)cmd;
    return hierarchy_destroy_all(&context->state->store);
}

static weft_status apply_trim(command_context *context, command *cmd) {
    (void)cmd;
    store_trim(&context->state->store);
    names_trim(&context->state->store);
    context->trim_wanted = true;
    return WEFT_OK;
}

static weft_status apply_call(command_context *context, command *cmd) {
    const queued_call *call = cmd->values;
    call->function(context->world, call->data);
    store_flush(&context->state->store); /* it may have put spawns in the host's queue */
    return WEFT_OK;
}

static weft_status apply_custom(command_context *context, command *cmd) {
    weft_status status = ((const weft_custom_command *)cmd->target)->entry(context->world, cmd->values);
    store_flush(&context->state->store);
    if (status == WEFT_NO_MEMORY) {
        memory_refuse(context->state->mem); /* so that the update says so, whoever's memory it was */
    }
    return status;
}

static weft_status apply_exit(command_context *context, command *cmd) {
    if (!context->exit_requested) {
        context->exit_requested = true;
        context->exit_code = *(const int *)cmd->values;
    }
    return WEFT_OK;
}

static const command_info command_table[] = {
    [WEFT_COMMAND_SPAWN] = {"spawn", apply_spawn, TARGET_PREFAB, VALUE_OF_TARGET, .spawns = true, .takes_runs = true},
    [WEFT_COMMAND_SPAWN_LATE] = {"spawn_late", apply_spawn_late, TARGET_PREFAB, VALUE_OF_TARGET, .takes_runs = true},
    [WEFT_COMMAND_ACQUIRE] = {"acquire", apply_spawn, TARGET_PREFAB, VALUE_OF_TARGET, .spawns = true,
                              .takes_runs = true},
    [WEFT_COMMAND_CREATE] = {"create", apply_create, .spawns = true, .takes_runs = true},
    [WEFT_COMMAND_CLONE] = {"clone", apply_clone, .value = VALUE_ENTITY, .spawns = true},
    [WEFT_COMMAND_CLONE_TREE] = {"clone_tree", apply_clone, .value = VALUE_ENTITY, .spawns = true},
    [WEFT_COMMAND_SPAWN_TEMPLATE] = {"spawn_template", apply_spawn_template, .value = VALUE_TEXT, .spawns = true},
    [WEFT_COMMAND_RESERVE] = {NULL, apply_reserve, .target = TARGET_PREFAB},
    [WEFT_COMMAND_DESTROY] = {"destroy", apply_destroy, .takes_runs = true},
    [WEFT_COMMAND_RELEASE] = {"release", apply_release, .target = TARGET_PREFAB},
    [WEFT_COMMAND_ADD] = {"add", apply_add, TARGET_COMPONENT, VALUE_OF_TARGET, .takes_runs = true},
    [WEFT_COMMAND_ADD_IF_ABSENT] = {"add_if_absent", apply_add, TARGET_COMPONENT, VALUE_OF_TARGET, .takes_runs = true},
    [WEFT_COMMAND_REMOVE] = {"remove", apply_remove, TARGET_COMPONENT, .takes_runs = true},
    [WEFT_COMMAND_ADD_PREFAB] = {"add", apply_add, TARGET_PREFAB, VALUE_OF_TARGET, .takes_runs = true},
    [WEFT_COMMAND_ADD_PREFAB_IF_ABSENT] = {"add_if_absent", apply_add, TARGET_PREFAB, VALUE_OF_TARGET,
                                           .takes_runs = true},
    [WEFT_COMMAND_REMOVE_PREFAB] = {"remove", apply_remove, TARGET_PREFAB, .takes_runs = true},
    [WEFT_COMMAND_CLEAR] = {"clear", .apply = apply_clear},
    [WEFT_COMMAND_ENABLE] = {"enable", apply_enable, .target = TARGET_COMPONENT},
    [WEFT_COMMAND_DISABLE] = {"disable", apply_enable, .target = TARGET_COMPONENT},
    [WEFT_COMMAND_ACTIVATE] = {"activate", .apply = apply_activate},
    [WEFT_COMMAND_DEACTIVATE] = {"deactivate", .apply = apply_activate},
    [WEFT_COMMAND_RENAME] = {"rename", apply_rename, .value = VALUE_TEXT},
    [WEFT_COMMAND_RENAME_LOCAL] = {"rename_local", apply_rename, .value = VALUE_TEXT},
    [WEFT_COMMAND_REPARENT] = {"reparent", apply_reparent, .value = VALUE_ENTITY},
    [WEFT_COMMAND_INSERT_RESOURCE] = {"insert", apply_insert_resource, TARGET_RESOURCE, .value = VALUE_OF_TARGET},
    [WEFT_COMMAND_INSERT_RESOURCE_IF_ABSENT] = {"insert_if_absent", apply_insert_resource, TARGET_RESOURCE,
                                                .value = VALUE_OF_TARGET},
    [WEFT_COMMAND_REMOVE_RESOURCE] = {"remove", apply_remove_resource, .target = TARGET_RESOURCE},
    [WEFT_COMMAND_ENTER] = {"enter", apply_enter, TARGET_COMPONENT, .value = VALUE_INT},
    [WEFT_COMMAND_CLEAR_EVENTS] = {"clear_events", apply_clear_events, .target = TARGET_EVENT},
    [WEFT_COMMAND_CLEAR_WORLD] = {"clear_world", .apply = apply_clear_world},
    [WEFT_COMMAND_TRIM] = {"trim", .apply = apply_trim},
    [WEFT_COMMAND_CALL] = {"call", .apply = apply_call},
    [WEFT_COMMAND_CUSTOM] = {"run", apply_custom, TARGET_CUSTOM, .value = VALUE_OF_TARGET},
    [WEFT_COMMAND_EXIT] = {"exit", apply_exit, .value = VALUE_INT},
};

_Static_assert(LENGTH_OF(command_table) == WEFT_COMMAND_COUNT, "every command has a row");

const command_info *command_describe(weft_command kind) {
    ASSERT(kind < WEFT_COMMAND_COUNT && command_table[kind].apply);
    return &command_table[kind];
}

/* Ends a run before its first ghost. If that is its first entity, this reports the mistake and returns false. */
static WEFT_NOINLINE bool spare_ghosts(const command_context *context, command *cmd, const command_info *info) {
    const store *st = &context->state->store;
    size_t count = 0;
    while (count < cmd->run.count && !(cmd->run.entities && store_is_ghost(st, run_entity(cmd->run, count)))) {
        count++;
    }
    if (count == cmd->run.count &&
        !(info->value == VALUE_ENTITY && store_is_ghost(st, *(const weft_entity *)cmd->values))) {
        return true;
    }
    cmd->run.count = max_size(count, 1);
    if (count != 0 && info->takes_runs) {
        return true;
    }
    report_mistake(context->state->query_cache.report,
                   "'%s' gave the command '%s' a ghost, which is a copy of an entity in another region: "
                   "reduce into one of the entity's fields, and let it act on that in a later schedule",
                   context->issuer->name, info->name);
    return false;
}

weft_status command_apply(command_context *context, command *cmd) {
    const command_info *info = command_describe(cmd->kind);
    ASSERT((cmd->target != NULL) == (info->target != TARGET_NONE) && context->state->store.entities.reserved == 0);
    if (!info->takes_runs) {
        cmd->run.count = 1;
    }
    if (store_has_ghosts(&context->state->store) && !spare_ghosts(context, cmd, info)) {
        return WEFT_MISTAKE;
    }
    return info->apply(context, cmd);
}

void *target_find(const world_state *state, target_kind kind, const void *table_of_schema) {
    if (kind == TARGET_RESOURCE) {
        return state_find(state, table_of_schema);
    }
    if (kind == TARGET_EVENT) {
        return event_bus_find(&state->events, table_of_schema);
    }
    return kind == TARGET_CUSTOM ? (void *)table_of_schema : store_find(&state->store, table_of_schema);
}

const weft_type *target_type(target_kind kind, const void *target) {
    if (kind == TARGET_RESOURCE) {
        return ((const singleton *)target)->info->type;
    }
    if (kind == TARGET_EVENT) {
        return ((const event_queue *)target)->info->event->type;
    }
    if (kind == TARGET_CUSTOM) {
        return ((const weft_custom_command *)target)->type;
    }
    const component_info *info = ((const component_store *)target)->info;
    return info->prefab ? info->prefab->type : info->type;
}
