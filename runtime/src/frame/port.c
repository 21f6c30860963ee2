/* What a body does through its handles. All of it may run on several threads at once, each with ports of its own. */
#include "port.h"

#include "../storage/edit.h"
#include "../storage/lifetime.h"

bool weft_accessor_has(const weft_accessor *shared_port, weft_entity entity) {
    const port *p = (const port *)shared_port;
    return store_has(&p->realm->store, p->target, entity);
}

bool weft_accessor_enabled(const weft_accessor *shared_port, weft_entity entity) {
    const port *p = (const port *)shared_port;
    return store_enabled(&p->realm->store, p->target, entity);
}

bool weft_accessor_store(weft_accessor *shared_port, weft_entity entity, const void *value) {
    port *p = (port *)shared_port;
    store *st = &p->realm->store;
    storage *s = p->target;
    if (!store_has(st, s, entity) || !edit_overwrite(st, s, store_spot(st, s, entity), value)) {
        return false;
    }
    if (s->shadowed && !value_vec_push(st->mem, &p->items, &entity, 1)) {
        p->lost_track = true;
    }
    return true;
}

weft_status weft_accessor_emit_many(weft_accessor *shared_port, const void *items, size_t count) {
    port *p = (port *)shared_port;
    return value_vec_push(p->realm->mem, &p->items, items, count) ? WEFT_OK : WEFT_NO_MEMORY;
}

static bool reserve_commands(const port *p, size_t value_size, size_t count) {
    bool fits = value_size < UINT32_MAX / 2 && (count <= 1 || count < SIZE_MAX / 2 / weft_record_size(value_size));
    size_t size = fits ? sizeof(weft_command_run) + weft_record_size(value_size) * count : SIZE_MAX;
    return count == 0 || queue_reserve(p->realm->mem, p->queue, size);
}

bool weft_accessor_make_room(weft_accessor *shared_port, size_t size) {
    port *p = (port *)shared_port;
    return p->kind == WEFT_ACCESS_EMIT ? value_vec_reserve(p->realm->mem, &p->items, 1) : reserve_commands(p, size, 1);
}

weft_status weft_accessor_own(weft_accessor *shared_port, void *value) {
    const port *p = (const port *)shared_port;
    if (values_own(p->realm->mem, p->type, value, 1)) {
        return WEFT_OK;
    }
    if (p->kind == WEFT_ACCESS_EMIT) {
        shared_port->events->cursor = value;
    } else {
        queue_withdraw(p->queue, 1);
    }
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

WEFT_NOINLINE static weft_entity promise_with_care(port *p, weft_entity *record) {
    bool owns = !p->shared.plain && run_value(p->queue->shared.last, 0);
    if (reserve_handles(p, 1) != WEFT_OK || (owns && !values_own(p->realm->mem, p->type, record + 1, 1))) {
        queue_withdraw(p->queue, 1);
        return weft_entity_null();
    }
    return *record = promise_birth(p);
}

weft_entity weft_accessor_reserve_entity(weft_accessor *shared_port, weft_entity *record) {
    port *p = (port *)shared_port;
    bool simple = p->shared.plain && p->kind != WEFT_ACCESS_ACQUIRE;
    if (!WEFT_LIKELY(simple && entities_have_room(&p->realm->store.entities, 1, false))) {
        return promise_with_care(p, record);
    }
    return *record = promise_birth(p);
}

/* Queues `count` births or none. Each has the next `size` bytes of `values`. */
static weft_status queue_births(port *p, const char *values, size_t size, size_t count, weft_entity *out) {
    weft_status status = reserve_handles(p, count);
    if (status != WEFT_OK || !reserve_commands(p, size, count)) {
        return status != WEFT_OK ? status : WEFT_NO_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        weft_entity *record = weft_accessor_append(&p->shared, WEFT_VERB_DO, size);
        if (size != 0 && !values_copy(p->realm->mem, p->type, record + 1, values + i * size, 1)) {
            weft_command_run *run = p->queue->shared.last;
            for (size_t k = run->count - 1 - i; k < run->count - 1U; k++) {
                command_drop(run, k);
            }
            queue_withdraw(p->queue, i + 1);
            return WEFT_NO_MEMORY;
        }
    }
    weft_command_run *run = p->queue->shared.last;
    for (size_t i = 0; i < count; i++) {
        weft_entity born = promise_birth(p);
        memcpy(run_record(run, run->count - count + i), &born, sizeof born);
        if (out) {
            out[i] = born;
        }
    }
    return WEFT_OK;
}

weft_status weft_accessor_spawn_many(weft_accessor *shared_port, const void *values, size_t count, weft_entity *out) {
    port *p = (port *)shared_port;
    return queue_births(p, values, values ? p->type->size : 0, count, out);
}

size_t weft_accessor_available(const weft_accessor *shared_port) {
    return pool_available(((const port *)shared_port)->target);
}

weft_entity weft_queue_create(weft_create_handle create) {
    return weft_accessor_spawn(create.accessor, NULL, 0);
}

weft_entity weft_queue_clone(weft_clone_handle clone, weft_entity entity) {
    return weft_accessor_spawn(clone.accessor, &entity, sizeof entity);
}

WEFT_NOINLINE static weft_status destroy_in_new_room(weft_accessor *to, weft_entity entity) {
    return weft_accessor_queue(to, WEFT_VERB_DO, entity, NULL, 0);
}

/* Apart from the above, so that the usual way saves no registers. */
weft_status weft_queue_destroy(weft_destroy_handle destroy, weft_entity entity) {
    if (!WEFT_LIKELY(weft_accessor_has_room(destroy.accessor, 0))) {
        return destroy_in_new_room(destroy.accessor, entity);
    }
    *weft_accessor_append(destroy.accessor, WEFT_VERB_DO, 0) = entity;
    return WEFT_OK;
}

weft_status weft_queue_destroy_many(weft_destroy_handle destroy, const weft_entity *entities, size_t count) {
    if (!reserve_commands((const port *)destroy.accessor, 0, count)) {
        return WEFT_NO_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        *weft_accessor_append(destroy.accessor, WEFT_VERB_DO, 0) = entities[i];
    }
    return WEFT_OK;
}

weft_status weft_queue_clear(weft_clear_handle clear, weft_entity entity) {
    return weft_accessor_queue(clear.accessor, WEFT_VERB_DO, entity, NULL, 0);
}

weft_status weft_queue_set_active(weft_activate_handle activate, weft_entity entity, bool active) {
    return weft_accessor_queue(activate.accessor, active ? WEFT_VERB_DO : WEFT_VERB_UNDO, entity, NULL, 0);
}

weft_status weft_queue_set_name(weft_rename_handle rename, weft_entity entity, const char *name) {
    return weft_accessor_queue(rename.accessor, WEFT_VERB_DO, entity, name, name ? strlen(name) + 1 : 0);
}

weft_status weft_queue_set_parent(weft_reparent_handle reparent, weft_entity child, weft_entity parent) {
    return weft_accessor_queue(reparent.accessor, WEFT_VERB_DO, child, &parent, sizeof parent);
}

weft_status weft_queue_clear_world(weft_clear_world_handle clear_world) {
    return weft_accessor_queue(clear_world.accessor, WEFT_VERB_DO, weft_entity_null(), NULL, 0);
}

weft_status weft_queue_trim(weft_trim_handle trim) {
    return weft_accessor_queue(trim.accessor, WEFT_VERB_DO, weft_entity_null(), NULL, 0);
}

weft_status weft_queue_exit(weft_exit_handle exit_handle, int code) {
    return weft_accessor_queue(exit_handle.accessor, WEFT_VERB_DO, weft_entity_null(), &code, sizeof code);
}

weft_status weft_queue_call(weft_call_handle call_handle, void (*function)(weft_world *world, const void *data),
                            const void *data, size_t size) {
    const port *p = (const port *)call_handle.accessor;
    if (!function || (!data && size != 0)) {
        return report_mistake(p->realm->report, "%s: the %s is NULL", __func__, function ? "data" : "function");
    }
    size_t align = _Alignof(max_align_t);
    size_t value_size = size < UINT32_MAX / 2 ? sizeof(call) + align + size : SIZE_MAX;
    if (!reserve_commands(p, value_size, 1)) {
        return WEFT_NO_MEMORY;
    }
    weft_entity *record = weft_accessor_append(call_handle.accessor, WEFT_VERB_DO, value_size);
    *record = weft_entity_null();
    call *queued = (call *)(void *)(record + 1);
    char *copy = (char *)(queued + 1);
    copy += (align - (uintptr_t)copy % align) % align;
    *queued = (call){function, size != 0 ? memcpy(copy, data, size) : NULL};
    return WEFT_OK;
}
