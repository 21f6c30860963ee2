/* What a body does through its handles. All of it may run on several threads at once, each with ports of its own. */
#include "port.h"

#include "../store/edit.h"
#include "../store/lifetime.h"

bool weft_port_has(const weft_port *shared_port, weft_entity entity) {
    const port *p = (const port *)shared_port;
    return store_has(&p->realm->store, p->target, entity);
}

bool weft_port_enabled(const weft_port *shared_port, weft_entity entity) {
    const port *p = (const port *)shared_port;
    return store_enabled(&p->realm->store, p->target, entity);
}

bool weft_port_store(weft_port *shared_port, weft_entity entity, const void *value) {
    port *p = (port *)shared_port;
    store *st = &p->realm->store;
    storage *s = p->target;
    if (!store_has(st, s, entity) || !edit_overwrite(st, s, store_spot(st, s, entity), value)) {
        return false;
    }
    if (s->shadowed && !pile_push(st->mem, &p->items, &entity, 1)) {
        p->lost_track = true;
    }
    return true;
}

weft_status weft_port_emit_many(weft_port *shared_port, const void *items, size_t count) {
    port *p = (port *)shared_port;
    return pile_push(p->realm->mem, &p->items, items, count) ? WEFT_OK : WEFT_NO_MEMORY;
}

static bool reserve_commands(const port *p, size_t value_size, size_t count) {
    bool fits = value_size < UINT32_MAX / 2 && (count <= 1 || count < SIZE_MAX / 2 / command_size(value_size));
    return queue_reserve(p->realm->mem, p->queue, fits ? command_size(value_size) * count : SIZE_MAX);
}

/* Appends a command to reserved room, leaving its value to the caller. */
static inline weft_command *append_command(const port *p, weft_verb verb, weft_entity entity, size_t value_size) {
    weft_command *command = (weft_command *)(void *)p->queue->room.cursor;
    *command = (weft_command){p->shared.index, (uint16_t)verb, (uint32_t)command_size(value_size), entity};
    p->queue->room.cursor += command->size;
    return command;
}

static inline bool append_with_value(const port *p, weft_verb verb, weft_entity entity, const void *value,
                                     size_t size) {
    weft_command *command = append_command(p, verb, entity, size);
    if (size == 0) {
        return true;
    }
    if (p->shared.plain || verb == WEFT_VERB_RESERVE) {
        memcpy(command + 1, value, size);
    } else if (!value_copy(p->realm->mem, p->type, command + 1, value)) {
        p->queue->room.cursor = (char *)command;
        return false;
    }
    return true;
}

weft_status weft_port_queue_slowly(weft_port *shared_port, weft_verb verb, weft_entity entity, const void *value,
                                   size_t size) {
    const port *p = (const port *)shared_port;
    return reserve_commands(p, size, 1) && append_with_value(p, verb, entity, value, size) ? WEFT_OK : WEFT_NO_MEMORY;
}

/* Queues `count` births or none. Each has the next `size` bytes of `values`. */
static inline weft_status queue_births(port *p, const char *values, size_t size, size_t count, weft_entity *out) {
    entity_slots *slots = &p->realm->store.entities;
    blueprint *pool = p->kind == WEFT_ACCESS_ACQUIRE ? p->target : NULL;
    if (pool && pool_available(pool) < count) {
        return WEFT_NOT_FOUND;
    }
    if (!entities_reserve(p->realm->mem, slots, count, pool != NULL) || !reserve_commands(p, size, count)) {
        return WEFT_NO_MEMORY;
    }
    char *first = p->queue->room.cursor;
    size_t made = 0;
    while (made < count &&
           append_with_value(p, WEFT_VERB_DO, weft_entity_null(), size != 0 ? values + made * size : NULL, size)) {
        made++;
    }
    for (size_t i = 0; i < made; i++) {
        weft_command *command = (weft_command *)(void *)(first + i * command_size(size));
        if (made < count) {
            command_drop(p, command);
            continue;
        }
        command->entity = entities_promise(slots);
        if (out) {
            out[i] = command->entity;
        }
    }
    if (made < count) {
        p->queue->room.cursor = first;
        return WEFT_NO_MEMORY;
    }
    *(pool ? &pool->promised : &p->spawns) += count;
    return WEFT_OK;
}

static inline weft_entity queue_birth(weft_port *shared_port, const void *value, size_t size) {
    weft_entity entity = weft_entity_null();
    queue_births((port *)shared_port, value, size, 1, &entity);
    return entity;
}

weft_entity weft_port_spawn(weft_port *shared_port, const void *value) {
    return queue_birth(shared_port, value, value ? ((port *)shared_port)->type->size : 0);
}

weft_status weft_port_spawn_many(weft_port *shared_port, const void *values, size_t count, weft_entity *out) {
    port *p = (port *)shared_port;
    return queue_births(p, values, values ? p->type->size : 0, count, out);
}

size_t weft_port_available(const weft_port *shared_port) {
    return pool_available(((const port *)shared_port)->target);
}

weft_entity weft_queue_create(weft_create_handle create) {
    return queue_birth(create.port, NULL, 0);
}

weft_entity weft_queue_clone(weft_clone_handle clone, weft_entity entity) {
    return queue_birth(clone.port, &entity, sizeof entity);
}

weft_status weft_queue_destroy(weft_destroy_handle destroy, weft_entity entity) {
    return weft_port_queue(destroy.port, WEFT_VERB_DO, entity, NULL, 0);
}

weft_status weft_queue_destroy_many(weft_destroy_handle destroy, const weft_entity *entities, size_t count) {
    const port *p = (const port *)destroy.port;
    if (!reserve_commands(p, 0, count)) {
        return WEFT_NO_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        append_command(p, WEFT_VERB_DO, entities[i], 0);
    }
    return WEFT_OK;
}

weft_status weft_queue_clear(weft_clear_handle clear, weft_entity entity) {
    return weft_port_queue(clear.port, WEFT_VERB_DO, entity, NULL, 0);
}

weft_status weft_queue_set_active(weft_activate_handle activate, weft_entity entity, bool active) {
    return weft_port_queue(activate.port, active ? WEFT_VERB_DO : WEFT_VERB_UNDO, entity, NULL, 0);
}

weft_status weft_queue_set_name(weft_rename_handle rename, weft_entity entity, const char *name) {
    return weft_port_queue(rename.port, WEFT_VERB_DO, entity, name, name ? strlen(name) + 1 : 0);
}

weft_status weft_queue_set_parent(weft_reparent_handle reparent, weft_entity child, weft_entity parent) {
    return weft_port_queue(reparent.port, WEFT_VERB_DO, child, &parent, sizeof parent);
}

weft_status weft_queue_clear_world(weft_clear_world_handle clear_world) {
    return weft_port_queue(clear_world.port, WEFT_VERB_DO, weft_entity_null(), NULL, 0);
}

weft_status weft_queue_trim(weft_trim_handle trim) {
    return weft_port_queue(trim.port, WEFT_VERB_DO, weft_entity_null(), NULL, 0);
}

weft_status weft_queue_exit(weft_exit_handle exit_handle, int code) {
    return weft_port_queue(exit_handle.port, WEFT_VERB_DO, weft_entity_null(), &code, sizeof code);
}

weft_status weft_queue_call(weft_call_handle call_handle, void (*function)(weft_world *world, const void *data),
                            const void *data, size_t size) {
    const port *p = (const port *)call_handle.port;
    if (!function || (!data && size != 0)) {
        return report_mistake(p->realm->report, "%s: the %s is NULL", __func__, function ? "data" : "function");
    }
    size_t align = _Alignof(max_align_t);
    size_t value_size = size < UINT32_MAX / 2 ? sizeof(call) + align + size : SIZE_MAX;
    if (!reserve_commands(p, value_size, 1)) {
        return WEFT_NO_MEMORY;
    }
    call *queued = command_value(append_command(p, WEFT_VERB_DO, weft_entity_null(), value_size));
    char *copy = (char *)(queued + 1);
    copy += (align - (uintptr_t)copy % align) % align;
    *queued = (call){function, size != 0 ? memcpy(copy, data, size) : NULL};
    return WEFT_OK;
}
