/* Making the host's calls again from their descriptions. Those may come from a damaged file, so whatever would be a
 * mistake in a program is refused here with a status. */
#include "../storage/prefabs.h"
#include "../storage/write_log.h"
#include "../world/frames.h"
#include "weft.h"

#include <float.h>

typedef enum subject_kind {
    SUBJECT_NONE,
    SUBJECT_COMPONENT,
    SUBJECT_PREFAB,
    SUBJECT_POOL,
    SUBJECT_RESOURCE,
    SUBJECT_EVENT,
    SUBJECT_COMMAND,
    SUBJECT_STATE,
    SUBJECT_SYSTEM,
    SUBJECT_SET,
    SUBJECT_SCHEDULE
} subject_kind;

static const void *find_subject(const weft_world *world, subject_kind kind, const char *name) {
    const weft_schema *schema = world->plan->schema;
    switch (kind) {
    case SUBJECT_COMPONENT:
        return weft_schema_component(schema, name);
    case SUBJECT_PREFAB:
        return weft_schema_prefab(schema, name);
    case SUBJECT_POOL:
        return weft_schema_pool(schema, name);
    case SUBJECT_RESOURCE:
        return weft_schema_resource(schema, name);
    case SUBJECT_EVENT:
        return weft_schema_event(schema, name);
    case SUBJECT_COMMAND:
        return weft_schema_command(schema, name);
    case SUBJECT_STATE:
        return weft_schema_state(schema, name);
    case SUBJECT_SYSTEM:
        return weft_system_find(world, name);
    case SUBJECT_SET:
        return weft_set_find(world, name);
    default:
        return weft_schedule_find(world, name);
    }
}

/* ---- The calls that are not commands ---- */

/* In the order of `other_verbs`. */
typedef enum other_verb {
    VERB_UPDATE,
    VERB_STEP,
    VERB_WRITE,
    VERB_WRITE_RESOURCE,
    VERB_SEND,
    VERB_RECEIVE,
    VERB_RESERVE,
    VERB_CLEAR_EVENTS,
    VERB_SET_COMPONENTS,
    VERB_REMOVE_COMPONENTS,
    VERB_DESTROY_MANY,
    VERB_SCOPE,
    VERB_ENTER,
    VERB_SET_LOCAL,
    VERB_SET_INTERVAL,
    VERB_SWITCH_SYSTEM,
    VERB_SWITCH_SET,
    VERB_START,
    VERB_RUN_SCHEDULE,
    VERB_RUN_SYSTEM,
    VERB_COUNT
} other_verb;

static const struct {
    const char *name;
    subject_kind subject;
    const weft_type *type; /* NULL if it has no value, or one of its target's type */
} other_verbs[VERB_COUNT] = {
    {"update", SUBJECT_NONE, &weft_f32_type},
    {"step", SUBJECT_NONE, NULL},
    {"write", SUBJECT_COMPONENT, NULL},
    {"write_resource", SUBJECT_RESOURCE, NULL},
    {"send", SUBJECT_EVENT, NULL},
    {"receive", SUBJECT_EVENT, NULL},
    {"reserve", SUBJECT_NONE, NULL},
    {"clear_events", SUBJECT_EVENT, NULL},
    {"set_components", SUBJECT_NONE, NULL},
    {"remove_components", SUBJECT_NONE, NULL},
    {"destroy_many", SUBJECT_NONE, &weft_entity_type},
    {"scope", SUBJECT_STATE, NULL},
    {"enter", SUBJECT_STATE, NULL},
    {"set_local", SUBJECT_SYSTEM, NULL},
    {"set_interval", SUBJECT_SYSTEM, &weft_f32_type},
    {"switch_system", SUBJECT_SYSTEM, &weft_bool_type},
    {"switch_set", SUBJECT_SET, &weft_bool_type},
    {"start", SUBJECT_NONE, NULL},
    {"run_schedule", SUBJECT_SCHEDULE, NULL},
    {"run_system", SUBJECT_SYSTEM, &weft_f32_type},
};

static other_verb find_other_verb(const char *name) {
    size_t verb = 0;
    while (verb < VERB_COUNT && strcmp(other_verbs[verb].name, name) != 0) {
        verb++;
    }
    return (other_verb)verb;
}

static const weft_type *type_of_subject(other_verb verb, const void *target, const char *param) {
    switch (verb) {
    case VERB_WRITE:
    case VERB_SCOPE:
    case VERB_ENTER:
        return ((const weft_component *)target)->type; /* a state starts with its mark */
    case VERB_WRITE_RESOURCE:
        return ((const weft_resource *)target)->type;
    case VERB_SEND:
    case VERB_RECEIVE:
        return ((const weft_event *)target)->type;
    case VERB_SET_LOCAL:
        return weft_system_local_type(target, param);
    default:
        return other_verbs[verb].type;
    }
}

/* It has the effect of writing through a pointer: no hook runs, and the value is compared when systems next run. */
static weft_status write_as_lent(weft_world *world, const weft_call *call) {
    store *st = &world->state.store;
    component_store *c = store_find(st, call->target);
    if (!c->info->type || !store_has(st, c, call->entity)) {
        return WEFT_NOT_FOUND;
    }
    row_ref at = store_ref(st, c, call->entity);
    changes_expose(st, c, &call->entity, 1);
    writes_lend(st, c, call->entity);
    if (!component_stage(st->mem, c, at, call->values, c->info->width)) {
        return WEFT_NO_MEMORY;
    }
    component_overwrite(st->mem, c, at, c->info->width);
    return WEFT_OK;
}

/* The calls that no public function makes. */
static weft_status make_directly(weft_world *world, other_verb verb, weft_call *call) {
    world_state *state = &world->state;
    if (verb == VERB_WRITE) {
        return write_as_lent(world, call);
    }
    if (verb == VERB_WRITE_RESOURCE) {
        singleton *s = state_find(state, call->target);
        return !s->present ? WEFT_NOT_FOUND : singleton_assign(&world->mem, s, call->values) ? WEFT_OK : WEFT_NO_MEMORY;
    }
    if (verb == VERB_RESERVE) {
        if (!store_reserve_slots(&state->store, 1, false)) {
            return WEFT_NO_MEMORY;
        }
        call->entity = entities_reserve(&state->store.entities);
        store_flush(&state->store);
        return WEFT_OK;
    }
    event_queue *q = event_bus_find(&state->events, (const void *)call->target);
    event_bus_note(&state->events, q);
    return value_vec_send(&world->mem, &q->staged, call->values, call->count);
}

static weft_status remove_described_components(weft_world *world, const weft_call *call) {
    const weft_component *removed[MOST_DESCRIBED_REMOVALS];
    size_t count = call->components ? call->count : 0;
    if (count > MOST_DESCRIBED_REMOVALS) {
        return WEFT_BAD_VALUE;
    }
    for (size_t i = 0; i < count; i++) {
        removed[i] = call->components[i].component;
    }
    return weft_entity_remove_components(world, call->entity, removed, count);
}

static weft_status make_other_call(weft_world *world, other_verb verb, weft_call *call) {
    const void *target = call->target;
    const void *value = call->values;
    switch (verb) {
    case VERB_UPDATE:
        return weft_update(world, *(const float *)value);
    case VERB_STEP:
        return weft_step(world);
    case VERB_START:
        return weft_start(world);
    case VERB_RUN_SCHEDULE:
        return weft_schedule_run(world, target);
    case VERB_RUN_SYSTEM:
        return weft_system_run(world, target, *(const float *)value);
    case VERB_CLEAR_EVENTS:
        return weft_event_clear(world, target);
    case VERB_SET_COMPONENTS:
        return weft_entity_set_components(world, call->entity, call->components, call->components ? call->count : 0);
    case VERB_REMOVE_COMPONENTS:
        return remove_described_components(world, call);
    case VERB_DESTROY_MANY:
        return weft_entity_destroy_many(world, value, call->count);
    case VERB_SCOPE:
        return weft_state_scope(world, target, call->entity, *(const int32_t *)value);
    case VERB_ENTER:
        return weft_state_enter(world, target, *(const int32_t *)value);
    case VERB_SET_LOCAL:
        return weft_system_local_set(world, target, call->param, value);
    case VERB_SET_INTERVAL:
        return weft_system_set_interval(world, target, *(const float *)value);
    case VERB_SWITCH_SYSTEM:
        return weft_system_enable(world, target, *(const bool *)value);
    case VERB_SWITCH_SET:
        return weft_set_enable(world, target, *(const bool *)value);
    default:
        return world_leave(world, make_directly(world, verb, call));
    }
}

/* ---- Commands ---- */

static weft_command find_command_verb(const char *name) {
    size_t kind = 0;
    while (kind < WEFT_COMMAND_COUNT &&
           (!command_verb((weft_command)kind) || strcmp(command_verb((weft_command)kind), name) != 0)) {
        kind++;
    }
    return (weft_command)kind;
}

static subject_kind subject_of_command(weft_command kind) {
    static const subject_kind subjects[] = {[TARGET_NONE] = SUBJECT_NONE,     [TARGET_COMPONENT] = SUBJECT_COMPONENT,
                                            [TARGET_PREFAB] = SUBJECT_PREFAB, [TARGET_RESOURCE] = SUBJECT_RESOURCE,
                                            [TARGET_EVENT] = SUBJECT_EVENT,   [TARGET_CUSTOM] = SUBJECT_COMMAND};
    bool pooled = kind == WEFT_COMMAND_ACQUIRE || kind == WEFT_COMMAND_RELEASE;
    return pooled ? SUBJECT_POOL : subjects[command_describe(kind)->target];
}

static bool command_suits(weft_command kind, const void *target) {
    if (kind == WEFT_COMMAND_ENABLE || kind == WEFT_COMMAND_DISABLE) {
        return ((const weft_component *)target)->toggle;
    }
    return kind != WEFT_COMMAND_REMOVE_RESOURCE || ((const weft_resource *)target)->optional;
}

static void *target_of_call(const weft_world *world, weft_command kind, const weft_call *call) {
    return call->target ? target_find(&world->state, command_describe(kind)->target, call->target) : NULL;
}

/* A spawn with a reserved handle goes as it does in a commit, which gives the handle back if the spawn fails. */
static weft_status make_command(weft_world *world, weft_command kind, const weft_call *call) {
    const command_info *info = command_describe(kind);
    command cmd = {kind, target_of_call(world, kind, call), run_of_one(&call->entity), call->values, NULL};
    bool reserved = info->spawns && !weft_entity_is_null(call->entity);
    component_store *mark = info->spawns ? cmd.target : NULL;
    cmd.values = info->value == VALUE_TEXT ? ((const weft_string *)call->values)->text : call->values;
    if (kind == WEFT_COMMAND_CUSTOM) {
        return weft_custom_command_run(world, cmd.target, cmd.values);
    }
    if (kind == WEFT_COMMAND_RENAME_LOCAL) {
        return weft_entity_set_local_name(world, call->entity, cmd.values);
    }
    if (kind == WEFT_COMMAND_ACQUIRE) {
        return weft_entity_is_null(weft_pool_acquire(world, mark->info->pool, cmd.values)) ? WEFT_NOT_FOUND : WEFT_OK;
    }
    if (info->spawns && !reserved) {
        cmd.run = (entity_run){.stride = mark ? call->type->size : 0, .count = mark ? call->count : 1};
    }
    size_t queued = mark ? mark->queued : 0;
    if (reserved && mark) {
        mark->queued++;
    }
    weft_status status = world_apply(world, "weft_call_make", &cmd);
    weft_slot *slot = &world->state.store.entities.index.slots[reserved ? call->entity.index : 0];
    if (reserved && slot->table == 0 && slot->generation == call->entity.generation) {
        commit_release_handle(&world->commit, call->entity);
        status = world_leave(world, status);
    }
    if (reserved && mark) {
        mark->queued = queued;
    }
    return status;
}

/* ---- The public functions ---- */

weft_status weft_call_find(const weft_world *world, const char *verb, const char *target, const char *param,
                           weft_call *call) {
    other_verb other = find_other_verb(verb);
    weft_command kind = other == VERB_COUNT ? find_command_verb(verb) : WEFT_COMMAND_COUNT;
    if (other == VERB_COUNT && kind == WEFT_COMMAND_COUNT) {
        return WEFT_BAD_VALUE;
    }
    subject_kind subject = other != VERB_COUNT ? other_verbs[other].subject : subject_of_command(kind);
    const void *found = subject != SUBJECT_NONE && target ? find_subject(world, subject, target) : NULL;
    if (subject != SUBJECT_NONE && (!found || !command_suits(kind, found))) {
        return WEFT_NOT_FOUND;
    }
    *call = (weft_call){other != VERB_COUNT ? other_verbs[other].name : command_verb(kind), found, param, .count = 1};
    call->type = other != VERB_COUNT ? type_of_subject(other, found, param)
                                     : command_value_type(kind, target_of_call(world, kind, call));
    return WEFT_OK;
}

/* Only components, prefabs, resources, locals and custom commands have defaults for NULL to stand for. */
static bool lacks_values(other_verb verb, weft_command kind, const weft_call *call) {
    bool optional = verb != VERB_COUNT ? verb == VERB_SET_LOCAL : command_describe(kind)->value == VALUE_OF_TARGET;
    bool many = verb == VERB_SEND || verb == VERB_RECEIVE || verb == VERB_DESTROY_MANY || verb == VERB_SET_COMPONENTS ||
                verb == VERB_REMOVE_COMPONENTS || kind == WEFT_COMMAND_SPAWN;
    bool one_handle = kind != WEFT_COMMAND_SPAWN || weft_entity_is_null(call->entity);
    return (call->type && !call->values && !optional) || (call->count != 1 && !(many && one_handle));
}

weft_status weft_call_make(weft_world *world, weft_call *call) {
    if (!world_enter_idle(world, __func__)) {
        return WEFT_MISTAKE;
    }
    other_verb verb = call->verb ? find_other_verb(call->verb) : VERB_COUNT;
    weft_command kind = call->verb && verb == VERB_COUNT ? find_command_verb(call->verb) : WEFT_COMMAND_COUNT;
    if ((verb == VERB_COUNT && kind == WEFT_COMMAND_COUNT) || lacks_values(verb, kind, call)) {
        return report_error(&world->report, WEFT_BAD_VALUE, "%s: the call lacks a verb or the values for it", __func__);
    }
    bool direct = verb >= VERB_WRITE && verb <= VERB_RESERVE;
    bool told = direct && observe_begin(world, call);
    world->observers.replaying = true;
    weft_status status = verb != VERB_COUNT ? make_other_call(world, verb, call) : make_command(world, kind, call);
    world->observers.replaying = false;
    return observe_end(world, told, status);
}

weft_status weft_world_observe(weft_world *world, const weft_observer *observer) {
    if (!world_enter_idle(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (world->main || !world->announced || !observer) {
        return report_mistake(&world->report, "%s: %s", __func__,
                              observer ? "only a main world can be observed" : "the observer is NULL");
    }
    return observers_add(world, observer) ? WEFT_OK : WEFT_NO_MEMORY;
}

void weft_world_fixed_step(const weft_world *world, float *fixed_dt, uint32_t *max_fixed_steps) {
    *fixed_dt = world->config.fixed_dt;
    *max_fixed_steps = world->config.max_fixed_steps;
}

weft_status weft_world_set_fixed_step(weft_world *world, float fixed_dt, uint32_t max_fixed_steps) {
    if (!world_enter_idle(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (!(fixed_dt > 0 && fixed_dt <= FLT_MAX) || max_fixed_steps == 0) {
        return report_error(&world->report, WEFT_BAD_VALUE, "%s: both numbers must be finite and above zero", __func__);
    }
    observe_change(world);
    world_wait_for_subapps(world);
    for (size_t i = 0; i <= world->subapps.count; i++) {
        weft_config *config = &(i == 0 ? world : world->subapps.items[i - 1])->config;
        config->fixed_dt = fixed_dt;
        config->max_fixed_steps = max_fixed_steps;
    }
    return WEFT_OK;
}
