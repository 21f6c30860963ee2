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

bool weft_port_make_room(weft_port *shared_port, size_t size) {
    port *p = (port *)shared_port;
    return p->kind == WEFT_ACCESS_EMIT ? pile_reserve(p->realm->mem, &p->items, 1) : reserve_commands(p, size, 1);
}

weft_status weft_port_own(weft_port *shared_port, void *record, void *value) {
    const port *p = (const port *)shared_port;
    if (values_own(p->realm->mem, p->type, value, 1)) {
        return WEFT_OK;
    }
    shared_port->stream->cursor = record;
    return WEFT_NO_MEMORY;
}

static inline weft_status reserve_handles(port *p, size_t count) {
    const blueprint *pool = p->kind == WEFT_ACCESS_ACQUIRE ? p->target : NULL;
    if (pool && pool_available(pool) < count) {
        return WEFT_NOT_FOUND;
    }
    return entities_reserve(p->realm->mem, &p->realm->store.entities, count, pool != NULL) ? WEFT_OK : WEFT_NO_MEMORY;
}

static inline weft_entity promise_birth(port *p) {
    ++*(p->kind == WEFT_ACCESS_ACQUIRE ? &((blueprint *)p->target)->promised : &p->spawns);
    return entities_promise(&p->realm->store.entities);
}

weft_entity weft_port_promise(weft_port *shared_port, size_t whole) {
    port *p = (port *)shared_port;
    weft_command *command = (weft_command *)(void *)shared_port->stream->cursor;
    bool owns = !shared_port->plain && whole > sizeof *command;
    if (reserve_handles(p, 1) != WEFT_OK || (owns && !values_own(p->realm->mem, p->type, command + 1, 1))) {
        return weft_entity_null();
    }
    return append_command(p, WEFT_VERB_DO, promise_birth(p), whole - sizeof *command)->entity;
}

/* Queues `count` births or none. Each has the next `size` bytes of `values`. */
static weft_status queue_births(port *p, const char *values, size_t size, size_t count, weft_entity *out) {
    weft_status status = reserve_handles(p, count);
    if (status != WEFT_OK || !reserve_commands(p, size, count)) {
        return status != WEFT_OK ? status : WEFT_NO_MEMORY;
    }
    char *first = p->queue->room.cursor;
    for (size_t i = 0; i < count && status == WEFT_OK; i++) {
        status =
            weft_port_queue(&p->shared, WEFT_VERB_DO, weft_entity_null(), size != 0 ? values + i * size : NULL, size);
    }
    for (char *at = first; at != p->queue->room.cursor; at += command_size(size)) {
        weft_command *command = (weft_command *)(void *)at;
        if (status != WEFT_OK) {
            command_drop(p, command);
            continue;
        }
        command->entity = promise_birth(p);
        if (out) {
            *out++ = command->entity;
        }
    }
    p->queue->room.cursor = status == WEFT_OK ? p->queue->room.cursor : first;
    return status;
}

weft_status weft_port_spawn_many(weft_port *shared_port, const void *values, size_t count, weft_entity *out) {
    port *p = (port *)shared_port;
    return queue_births(p, values, values ? p->type->size : 0, count, out);
}

size_t weft_port_available(const weft_port *shared_port) {
    return pool_available(((const port *)shared_port)->target);
}

weft_entity weft_queue_create(weft_create_handle create) {
    return weft_port_spawn(create.port, NULL, 0);
}

weft_entity weft_queue_clone(weft_clone_handle clone, weft_entity entity) {
    return weft_port_spawn(clone.port, &entity, sizeof entity);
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
