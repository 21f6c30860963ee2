/* The methods that change the world. Each checks its params, notes the facts that it is about to replace, and then
 * makes an ordinary call of the host's. */
#include "input.h"
#include "inspector.h"
#include "methods.h"

#include <stdarg.h>

/* An edit that is being made. Once anything has failed, the rest does nothing. */
typedef struct pending_edit {
    request *request;
    undo_step step;
} pending_edit;

static pending_edit begin_edit(request *r, weft_entity entity, const char *format, ...) WEFT_PRINTF(3, 4);

/* The entity, unless it is null, ends the words. */
static pending_edit begin_edit(request *r, weft_entity entity, const char *format, ...) {
    pending_edit e = {.request = r};
    char *words = e.step.words;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(words, sizeof e.step.words - HANDLE_TEXT_SIZE, format, values);
    va_end(values);
    if (!weft_entity_is_null(entity)) {
        (void)snprintf(words + strlen(words), HANDLE_TEXT_SIZE, " %" PRIu32 "v%" PRIu32, entity.index,
                       entity.generation);
    }
    inspector_branch(r->inspector);
    return e;
}

/* Notes a fact, and returns whether the edit can go on. */
static bool remember(pending_edit *e, fact about) {
    return !e->request->failed && request_check(e->request, facts_add(&e->step.facts, e->request->world, about));
}

/* `status` is that of the change. An edit that has noted no fact cannot be undone. */
static json_t *finish_edit(pending_edit *e, weft_status status) {
    request *r = e->request;
    request_check(r, status);
    if (!r->failed && e->step.facts.count != 0) {
        undo_push(&r->inspector->edits, r->world, e->step);
    } else {
        facts_free(&e->step.facts, r->world);
    }
    return r->failed ? NULL : json_object();
}

/* ---- Values ---- */

/* Setting a list's length drops or adds items, so undo needs the whole list. */
static char *path_to_remember(request *r, const value_place *at, const void *before, const void *after) {
    char *path = request_keep(r, strdup(at->path));
    char *dot = path ? strrchr(path, '.') : NULL;
    if (!dot || strcmp(dot, ".count") != 0) {
        return path;
    }
    *dot = 0;
    const weft_type *list = weft_path_type(r->schema, path);
    if (!list || (list->kind != WEFT_KIND_LIST && list->kind != WEFT_KIND_BOUNDED_LIST)) {
        *dot = '.';
        return path;
    }
    uint32_t count = *(const uint32_t *)after;
    size_t most = list->kind == WEFT_KIND_LIST ? MAX_VALUE_ITEMS : list->count;
    if (count > most && count > *(const uint32_t *)before) {
        request_fail(r, RPC_BAD_PARAM, "%.200s must be at most %zu", at->path, most);
    }
    return path;
}

json_t *answer_value_set(request *r) {
    value_place at = param_place(r);
    if (!r->failed && (!param_raw(r, "value") || at.type->kind == WEFT_KIND_OPAQUE)) {
        return request_fail(r, RPC_BAD_PARAM,
                            param_raw(r, "value") ? "%.200s cannot be set, since its extern does not declare its fields"
                                                  : "value.set needs the param 'value' for %.200s",
                            at.path);
    }
    const void *before = place_read(r, &at);
    void *value = before ? request_keep(r, value_room(at.type)) : NULL;
    if (!value || !input_read(r, at.path, param_raw(r, "value"), at.type, memcpy(value, before, at.type->size))) {
        return NULL;
    }
    char *remembered = path_to_remember(r, &at, before, value);
    if (r->failed) {
        return NULL;
    }
    pending_edit e = begin_edit(r, at.entity, "set %s%s", at.path, at.component ? " of" : "");
    bool ready = remember(&e, (fact){.kind = FACT_VALUE, .entity = at.entity, .text = remembered});
    json_t *result = finish_edit(&e, ready ? weft_path_set(r->world, at.entity, at.path, at.type, value) : WEFT_OK);
    /* A hook may have changed the value again, or taken it away. */
    json_put_value(&result, at.type,
                   result && weft_path_get(r->world, at.entity, at.path, at.type, value) == WEFT_OK ? value : NULL);
    return result;
}

/* ---- Entities ---- */

static weft_status rename_entity(weft_world *world, weft_entity entity, const char *name) {
    return name && is_named_locally(world, entity) ? weft_entity_set_local_name(world, entity, name)
                                                   : weft_entity_set_name(world, entity, name);
}

/* What a new entity is made from. At most one member is set. */
typedef struct spawn_source {
    const weft_prefab *prefab;
    const weft_pool *pool;
    const char *template_name;
    weft_entity original;
} spawn_source;

static spawn_source param_spawn_source(request *r) {
    spawn_source from = {.prefab = param_declaration(r, "prefab")};
    from.pool = param_declaration(r, "pool");
    from.template_name = param_text(r, "template");
    from.original = param_entity(r, "clone");
    const weft_world *templates = weft_world_templates(r->world);
    if (!!from.prefab + !!from.pool + !!from.template_name + !weft_entity_is_null(from.original) > 1) {
        request_fail(r, RPC_BAD_PARAM, "give only one of 'prefab', 'pool', 'template' and 'clone'");
    } else if (from.pool && weft_pool_available(r->world, from.pool) == 0) {
        request_refuse(r, WEFT_NO_MEMORY, "the pool '%s' is empty", from.pool->mark.label.name);
    } else if (from.template_name &&
               (!templates || weft_entity_is_null(weft_entity_find(templates, from.template_name)))) {
        request_refuse(r, WEFT_NOT_FOUND, "no template is named '%.200s'", from.template_name);
    }
    return from;
}

static weft_entity spawn_from(weft_world *world, const spawn_source *from) {
    if (from->prefab) {
        return weft_prefab_spawn(world, from->prefab, NULL);
    }
    if (from->pool) {
        return weft_pool_acquire(world, from->pool, NULL);
    }
    if (from->template_name) {
        return weft_template_spawn(world, from->template_name);
    }
    return weft_entity_is_null(from->original) ? weft_entity_create(world)
                                               : weft_entity_clone_tree(world, from->original);
}

json_t *answer_entity_spawn(request *r) {
    spawn_source from = param_spawn_source(r);
    weft_entity parent = param_entity(r, "parent");
    const char *name = param_text(r, "name");
    if (r->failed) {
        return NULL;
    }
    inspector_branch(r->inspector);
    weft_entity entity = spawn_from(r->world, &from);
    pending_edit e = begin_edit(r, entity, "spawn");
    fact absent = {.kind = FACT_ALIVE, .entity = entity};
    bool made = !weft_entity_is_null(entity) && weft_bytes_append(&e.step.facts, &absent, sizeof absent);
    weft_status status = made ? WEFT_OK : WEFT_NO_MEMORY;
    status = status == WEFT_OK && param_raw(r, "parent") ? weft_entity_set_parent(r->world, entity, parent) : status;
    status = status == WEFT_OK && name ? rename_entity(r->world, entity, name) : status;
    json_t *result = finish_edit(&e, status);
    if (status != WEFT_OK) {
        weft_entity_destroy(r->world, entity);
    }
    json_put(&result, "entity", entity_json(entity));
    return result;
}

json_t *answer_entity_destroy(request *r) {
    weft_entity entity = param_entity(r, "entity");
    bool force = param_bool(r, "force");
    weft_bytes facts = {0};
    weft_status status = r->failed ? WEFT_OK : casualties_list(&facts, r->world, entity);
    if (status != WEFT_OK) {
        facts_free(&facts, r->world);
    }
    if (status == WEFT_BAD_VALUE && !force) {
        return request_refuse(
            r, status, "destroying %s would touch over %d entities and cannot be undone, so it needs `force: true`",
            param_text(r, "entity"), MAX_CASUALTIES);
    }
    if (r->failed || (!force && !request_check(r, status))) {
        return NULL;
    }
    pending_edit e = begin_edit(r, entity, "destroy");
    e.step.facts = facts;
    return finish_edit(&e, weft_entity_destroy(r->world, entity));
}

static void check_new_place(request *r, weft_entity entity, weft_entity parent, const char *name) {
    for (weft_entity above = parent; !weft_entity_is_null(above); above = weft_entity_parent(r->world, above)) {
        if (weft_entity_equal(above, entity)) {
            request_refuse(r, WEFT_PARENT_CYCLE, "%s would be its own ancestor", param_text(r, "entity"));
        }
    }
    if (name && strchr(name, '/') && is_named_locally(r->world, entity)) {
        request_fail(r, RPC_BAD_PARAM, "'name' cannot have a '/', which parts the names in a path");
    }
}

/* A local name gains a number if a new sibling has it, so a change of parent remembers the name too. */
json_t *answer_entity_set(request *r) {
    weft_entity entity = param_entity(r, "entity");
    weft_entity parent = param_entity(r, "parent");
    const char *name = param_text(r, "name");
    bool active = param_bool(r, "active");
    check_new_place(r, entity, parent, name);
    if (r->failed) {
        return NULL;
    }
    bool moves = param_raw(r, "parent") != NULL;
    bool renames = param_raw(r, "name") != NULL;
    pending_edit e = begin_edit(r, entity, "%s",
                                renames  ? "rename"
                                : moves  ? "move"
                                : active ? "activate"
                                         : "deactivate");
    if (moves && remember(&e, (fact){.kind = FACT_PARENT, .entity = entity})) {
        remember(&e, (fact){.kind = FACT_NAME, .entity = entity});
        request_check(r, r->failed ? WEFT_OK : weft_entity_set_parent(r->world, entity, parent));
    }
    if (renames && (moves ? !r->failed : remember(&e, (fact){.kind = FACT_NAME, .entity = entity}))) {
        request_check(r, rename_entity(r->world, entity, name));
    }
    if (param_given(r, "active") && remember(&e, (fact){.kind = FACT_ACTIVE, .entity = entity})) {
        request_check(r, weft_entity_set_active(r->world, entity, active));
    }
    return finish_edit(&e, WEFT_OK);
}

/* ---- Components ---- */

static bool remember_component(pending_edit *e, weft_entity entity, const weft_component *component) {
    return remember(e, (fact){.kind = FACT_COMPONENT, .entity = entity, .subject = component});
}

static const weft_component *param_held_component(request *r, weft_entity entity) {
    const weft_component *component = param_declaration(r, "component");
    if (!r->failed && !weft_component_has(r->world, component, entity)) {
        request_refuse(r, WEFT_NOT_FOUND, "%s has no %s", param_text(r, "entity"), component->label.name);
    }
    return component;
}

json_t *answer_component_add(request *r) {
    weft_entity entity = param_entity(r, "entity");
    const weft_component *component = param_declaration(r, "component");
    void *held = !r->failed && component->type ? request_keep(r, value_room(component->type)) : NULL;
    if (r->failed) {
        return NULL;
    }
    bool has = weft_component_get(r->world, component, entity, held);
    const void *value = param_value(r, component->label.name, component->type, has ? held : NULL);
    if (r->failed) {
        return NULL;
    }
    pending_edit e = begin_edit(r, entity, "add %s to", component->label.name);
    remember_component(&e, entity, component);
    for (size_t i = 0; i < component->required_count; i++) {
        if (!weft_component_has(r->world, component->required[i], entity)) {
            remember_component(&e, entity, component->required[i]);
        }
    }
    return finish_edit(&e, r->failed ? WEFT_OK : weft_component_set(r->world, component, entity, value));
}

json_t *answer_component_remove(request *r) {
    weft_entity entity = param_entity(r, "entity");
    const weft_component *component = param_held_component(r, entity);
    if (r->failed) {
        return NULL;
    }
    pending_edit e = begin_edit(r, entity, "remove %s from", component->label.name);
    return finish_edit(
        &e, remember_component(&e, entity, component) ? weft_component_remove(r->world, component, entity) : WEFT_OK);
}

json_t *answer_component_enable(request *r) {
    weft_entity entity = param_entity(r, "entity");
    const weft_component *component = param_held_component(r, entity);
    bool enabled = param_bool(r, "enabled");
    if (!r->failed && !component->toggle) {
        request_fail(r, RPC_BAD_PARAM, "%s does not have `toggle: true`", component->label.name);
    }
    if (r->failed) {
        return NULL;
    }
    pending_edit e = begin_edit(r, entity, "%s %s of", enabled ? "enable" : "disable", component->label.name);
    bool ready = remember(&e, (fact){.kind = FACT_ENABLED, .entity = entity, .subject = component});
    return finish_edit(&e, ready ? weft_component_enable(r->world, component, entity, enabled) : WEFT_OK);
}

/* ---- Resources, states, events and switches ---- */

json_t *answer_resource_insert(request *r) {
    const weft_resource *resource = param_declaration(r, "resource");
    const void *value =
        r->failed ? NULL : param_value(r, resource->label.name, resource->type, weft_resource_read(r->world, resource));
    if (r->failed) {
        return NULL;
    }
    pending_edit e = begin_edit(r, weft_entity_null(), "insert %s", resource->label.name);
    bool ready = remember(&e, (fact){.kind = FACT_RESOURCE, .subject = resource});
    return finish_edit(&e, ready ? weft_resource_insert(r->world, resource, value) : WEFT_OK);
}

json_t *answer_resource_remove(request *r) {
    const weft_resource *resource = param_declaration(r, "resource");
    if (!r->failed && !resource->optional) {
        request_fail(r, RPC_BAD_PARAM, "%s does not have `optional: true`", resource->label.name);
    }
    if (r->failed) {
        return NULL;
    }
    pending_edit e = begin_edit(r, weft_entity_null(), "remove %s", resource->label.name);
    bool ready = remember(&e, (fact){.kind = FACT_RESOURCE, .subject = resource});
    return finish_edit(&e, ready ? weft_resource_remove(r->world, resource) : WEFT_OK);
}

json_t *answer_state_enter(request *r) {
    const weft_state *state = param_declaration(r, "state");
    const char *name = param_text(r, "value");
    const weft_enum_value *value = r->failed ? NULL : weft_enum_find(state->mark.type, name);
    if (!value) {
        return r->failed ? NULL
                         : request_fail(r, RPC_BAD_PARAM, "%s has no value '%.200s'", state->mark.label.name, name);
    }
    if (!weft_state_active(r->world, state)) {
        return request_refuse(r, WEFT_NOT_FOUND, "%s is not active, since its `within` test fails",
                              state->mark.label.name);
    }
    pending_edit e = begin_edit(r, weft_entity_null(), "enter %s.%s", state->mark.label.name, value->label.name);
    bool ready = remember(&e, (fact){.kind = FACT_STATE, .subject = state});
    return finish_edit(&e, ready ? weft_state_enter(r->world, state, (int32_t)value->value) : WEFT_OK);
}

json_t *answer_event_send(request *r) {
    const weft_event *event = param_declaration(r, "event");
    const void *value = r->failed ? NULL : param_value(r, event->label.name, event->type, NULL);
    if (r->failed) {
        return NULL;
    }
    inspector_branch(r->inspector);
    return request_done(r, weft_event_send(r->world, event, value, 1));
}

static json_t *flip_switch(request *r, fact_kind kind, const char *key) {
    fact wanted = {.kind = kind, .subject = param_declaration(r, key)};
    wanted.on = param_bool(r, "enabled");
    if (r->failed) {
        return NULL;
    }
    pending_edit e = begin_edit(r, weft_entity_null(), "%s %s", wanted.on ? "enable" : "disable", param_text(r, key));
    return finish_edit(&e, remember(&e, wanted) ? fact_restore(&wanted, r->world) : WEFT_OK);
}

json_t *answer_system_enable(request *r) {
    return flip_switch(r, FACT_SYSTEM, "system");
}

json_t *answer_set_enable(request *r) {
    return flip_switch(r, FACT_SET, "set");
}

/* ---- Undo and redo ---- */

static json_t *undo_or_redo(request *r, bool redo) {
    const char *verb = redo ? "redo" : "undo";
    const undo_step *next = undo_peek(&r->inspector->edits, redo);
    if (!next) {
        return request_refuse(r, WEFT_NOT_FOUND, "there is nothing to %s", verb);
    }
    undo_step step = *next;
    inspector_branch(r->inspector);
    weft_status status = undo_apply(&r->inspector->edits, r->world, redo);
    if (status != WEFT_OK) {
        const char *cause = weft_world_error(r->world);
        return request_refuse(r, status, "cannot %s '%s', which has been dropped: %s", verb, step.words,
                              cause[0] != 0 ? cause : weft_status_text(status));
    }
    return inspector_status(r->inspector);
}

json_t *answer_edit_undo(request *r) {
    return undo_or_redo(r, false);
}

json_t *answer_edit_redo(request *r) {
    return undo_or_redo(r, true);
}
