/* The functions of weft/system.h: what a body may ask about any entity, and the commands that need no generated code.
 */
#include "../storage/hierarchy.h"
#include "../storage/names.h"
#include "accessor.h"

static const store *store_of(weft_entities entities) {
    return (const store *)(const void *)entities.index;
}

bool(weft_alive)(weft_entities entities, weft_entity entity) {
    return weft_slot_is_alive(entities, entity);
}

/* Another thread may be reserving handles, so this asks only whether the handle is the next that its slot will give. */
bool weft_queued(weft_entities entities, weft_entity entity) {
    if (entity.index >= entities.index->count) {
        return entity.generation == 1;
    }
    weft_slot slot = entities.index->slots[entity.index];
    return entity.index != 0 && slot.table == 0 && slot.generation == entity.generation &&
           slot.generation != UINT32_MAX;
}

bool weft_active(weft_entities entities, weft_entity entity) {
    location at = store_locate(store_of(entities), entity);
    return at.table && !table_bit(at.table, INACTIVE_ID, at.row);
}

size_t weft_count(weft_entities entities) {
    return store_of(entities)->entities.alive;
}

const char *weft_name(weft_entities entities, weft_entity entity) {
    return names_get(store_of(entities), entity);
}

weft_entity weft_find(weft_entities entities, const char *name) {
    return names_find(store_of(entities), name);
}

weft_entity weft_find_path(weft_entities entities, weft_entity start, const char *path) {
    return names_find_path(store_of(entities), start, path);
}

weft_entity weft_parent(weft_entities entities, weft_entity entity) {
    return hierarchy_of(store_of(entities), entity).parent;
}

weft_entity weft_first_child(weft_entities entities, weft_entity entity) {
    return hierarchy_of(store_of(entities), entity).first_child;
}

weft_entity weft_next_sibling(weft_entities entities, weft_entity entity) {
    return hierarchy_of(store_of(entities), entity).next;
}

weft_entity weft_next_descendant(weft_entities entities, weft_entity root, weft_entity entity) {
    return hierarchy_next_descendant(store_of(entities), root, entity);
}

weft_entity weft_queue_create(weft_create_handle create) {
    return weft_accessor_spawn(create.accessor, WEFT_COMMAND_CREATE, NULL, 0);
}

weft_entity weft_queue_clone(weft_clone_handle clone, weft_entity entity) {
    return weft_accessor_spawn(clone.accessor, WEFT_COMMAND_CLONE, &entity, sizeof entity);
}

weft_entity weft_queue_clone_tree(weft_clone_handle clone, weft_entity root) {
    return weft_accessor_spawn(clone.accessor, WEFT_COMMAND_CLONE_TREE, &root, sizeof root);
}

weft_entity weft_queue_spawn_template(weft_spawn_template_handle spawn_template, const char *name) {
    const accessor *a = (const accessor *)spawn_template.accessor;
    if (weft_entity_is_null(state_find_template(a->state, name))) {
        a->source->counters->ignored++;
        return weft_entity_null();
    }
    return weft_accessor_spawn(spawn_template.accessor, WEFT_COMMAND_SPAWN_TEMPLATE, name, strlen(name) + 1);
}

weft_status(weft_queue_destroy)(weft_destroy_handle destroy, weft_entity entity) {
    return weft_accessor_destroy(destroy, entity);
}

weft_status weft_queue_destroy_many(weft_destroy_handle destroy, const weft_entity *entities, size_t count) {
    if (!weft_accessor_make_room(destroy.accessor, 0, count)) {
        return WEFT_NO_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        *weft_accessor_append(destroy.accessor, WEFT_COMMAND_DESTROY, 0) = entities[i];
    }
    return WEFT_OK;
}

weft_status weft_queue_clear(weft_clear_handle clear, weft_entity entity) {
    return weft_accessor_queue(clear.accessor, WEFT_COMMAND_CLEAR, entity, NULL, 0);
}

weft_status weft_queue_set_active(weft_activate_handle activate, weft_entity entity, bool active) {
    weft_command kind = active ? WEFT_COMMAND_ACTIVATE : WEFT_COMMAND_DEACTIVATE;
    return weft_accessor_queue(activate.accessor, kind, entity, NULL, 0);
}

weft_status weft_queue_set_name(weft_rename_handle rename, weft_entity entity, const char *name) {
    return weft_accessor_queue(rename.accessor, WEFT_COMMAND_RENAME, entity, name, name ? strlen(name) + 1 : 0);
}

weft_status weft_queue_set_local_name(weft_rename_handle rename, weft_entity entity, const char *name) {
    if (name && strchr(name, '/')) {
        return WEFT_BAD_VALUE;
    }
    return weft_accessor_queue(rename.accessor, WEFT_COMMAND_RENAME_LOCAL, entity, name, name ? strlen(name) + 1 : 0);
}

weft_status weft_queue_set_parent(weft_reparent_handle reparent, weft_entity child, weft_entity parent) {
    return weft_accessor_queue(reparent.accessor, WEFT_COMMAND_REPARENT, child, &parent, sizeof parent);
}

weft_status weft_queue_clear_world(weft_clear_world_handle clear_world) {
    return weft_accessor_queue(clear_world.accessor, WEFT_COMMAND_CLEAR_WORLD, weft_entity_null(), NULL, 0);
}

weft_status weft_queue_trim(weft_trim_handle trim) {
    return weft_accessor_queue(trim.accessor, WEFT_COMMAND_TRIM, weft_entity_null(), NULL, 0);
}

weft_status weft_queue_exit(weft_exit_handle exit_handle, int code) {
    return weft_accessor_queue(exit_handle.accessor, WEFT_COMMAND_EXIT, weft_entity_null(), &code, sizeof code);
}

/* The record holds a queued_call, and then the data at the next address that is aligned as malloc's blocks are. */
weft_status weft_queue_call(weft_call_handle call, void (*function)(weft_world *world, const void *data),
                            const void *data, size_t size) {
    if (!function || (!data && size != 0)) {
        reporter *report = ((const accessor *)call.accessor)->state->query_cache.report;
        return report_mistake(report, "%s: the %s is NULL", __func__, function ? "data" : "function");
    }
    size_t align = _Alignof(max_align_t);
    size_t value_size = min_size(size, UINT32_MAX / 2) + sizeof(queued_call) + align;
    if (!weft_accessor_make_room(call.accessor, value_size, 1)) {
        return WEFT_NO_MEMORY;
    }
    weft_entity *record = weft_accessor_append(call.accessor, WEFT_COMMAND_CALL, value_size);
    *record = weft_entity_null();
    queued_call *queued = (queued_call *)(void *)(record + 1);
    char *copy = (char *)(queued + 1);
    copy += (align - (uintptr_t)copy % align) % align;
    *queued = (queued_call){function, size != 0 ? memcpy(copy, data, size) : NULL};
    return WEFT_OK;
}
