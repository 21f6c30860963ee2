#include "realm.h"

static const weft_field clock_fields[] = {
    RUNTIME_FIELD(world_clock, elapsed, weft_f64_type),  RUNTIME_FIELD(world_clock, owed, weft_f64_type),
    RUNTIME_FIELD(world_clock, frame, weft_u64_type),    RUNTIME_FIELD(world_clock, tick, weft_u64_type),
    RUNTIME_FIELD(world_clock, dt, weft_f32_type),       RUNTIME_FIELD(world_clock, started, weft_bool_type),
    RUNTIME_FIELD(world_clock, stopped, weft_bool_type),
};

static const weft_type clock_type = {RUNTIME_STRUCT("Clock", world_clock, clock_fields)};

cell *realm_add_cell(realm *r, cell description) {
    cell *c = ARRAY_RESERVE(r->mem, &r->cells, 1) ? cell_create(r->mem, description) : NULL;
    if (c) {
        r->cells.items[r->cells.count++] = c;
    }
    return c;
}

static channel *add_channel(realm *r, weft_access_kind kind, const weft_label *subject, const weft_event *event) {
    channel *ch = ARRAY_RESERVE(r->mem, &r->channels, 1) ? channel_create(r->mem, kind, subject, event) : NULL;
    if (ch) {
        r->channels.items[r->channels.count++] = ch;
    }
    return ch;
}

static bool add_resource(realm *r, const weft_resource *resource) {
    resource_slot *slot = &r->resources.items[r->resources.count++];
    *slot = (resource_slot){.resource = resource};
    slot->cell = realm_add_cell(r, (cell){.kind = CELL_RESOURCE, .owner = &resource->label, .type = resource->type});
    if (slot->cell && resource->optional) {
        cell_vacate(r->mem, slot->cell);
    }
    return slot->cell && ptr_map_put(r->mem, &r->known, resource, slot);
}

static bool add_module_state(realm *r, const weft_module *module) {
    bool ok = true;
    for (size_t i = 0; ok && i < module->resource_count; i++) {
        ok = add_resource(r, module->resources[i]);
    }
    for (size_t i = 0; ok && i < module->event_count; i++) {
        const weft_event *event = module->events[i];
        channel *ch = add_channel(r, WEFT_ACCESS_READ_EVENT, &event->label, event);
        ok = ch && ptr_map_put(r->mem, &r->known, event, ch);
    }
    for (size_t i = 0; ok && i < module->query_count; i++) {
        weft_query_state *search = store_add_search(&r->store, module->queries[i], NULL);
        ok = search && ptr_map_put(r->mem, &r->known, module->queries[i], search);
        if (ok) {
            search->lends = true;
        }
    }
    return ok;
}

bool realm_init(realm *r, const weft_schema *schema) {
    size_t resource_count = 0;
    for (size_t m = 0; m < schema->module_count; m++) {
        resource_count += schema->modules[m]->resource_count;
    }
    if (!store_init(&r->store, r->mem, r->report, schema) || !ARRAY_RESERVE(r->mem, &r->resources, resource_count)) {
        return false;
    }
    r->audiences = NEW(r->mem, audience, r->store.storage_count);
    cell *clock = realm_add_cell(r, (cell){.kind = CELL_CLOCK, .owner = &clock_type.label, .type = &clock_type});
    r->clock = clock ? clock->value : NULL;
    bool ok = r->audiences && clock;
    for (size_t m = 0; ok && m < schema->module_count; m++) {
        ok = add_module_state(r, schema->modules[m]);
    }
    r->first_lifecycle = r->channels.count;
    return ok;
}

void realm_free(realm *r) {
    for (size_t i = 0; i < r->cells.count; i++) {
        cell_destroy(r->mem, r->cells.items[i]);
    }
    for (size_t i = 0; i < r->channels.count; i++) {
        channel_destroy(r->mem, r->channels.items[i]);
    }
    ARRAY_FREE(r->mem, &r->cells);
    ARRAY_FREE(r->mem, &r->channels);
    ARRAY_FREE(r->mem, &r->resources);
    ARRAY_FREE(r->mem, &r->actors);
    FREE(r->mem, audience, r->audiences, r->store.storage_count);
    queue_free(r->mem, &r->hook_commands);
    queue_free(r->mem, &r->hook_round);
    ptr_map_free(r->mem, &r->known);
    store_free(&r->store);
}

channel *realm_channel(realm *r, weft_access_kind kind, const void *target) {
    if (kind == WEFT_ACCESS_READ_EVENT) {
        return ptr_map_get(&r->known, target);
    }
    bool arrival = kind == WEFT_ACCESS_CREATED || kind == WEFT_ACCESS_ADDED || kind == WEFT_ACCESS_INSERTED;
    audience *hearing = &r->entity_audience;
    const weft_label *subject = NULL;
    if (kind == WEFT_ACCESS_ADDED || kind == WEFT_ACCESS_REMOVED) {
        storage *s = store_storage(&r->store, target);
        store_want_notice(&r->store, s, arrival ? WEFT_HOOK_ADD : WEFT_HOOK_REMOVE);
        hearing = &r->audiences[storage_id(s)];
        subject = &s->component->label;
    } else if (target) {
        resource_slot *slot = ptr_map_get(&r->known, target);
        hearing = &slot->audience;
        subject = &slot->resource->label;
    } else {
        store_want_notice(&r->store, NULL, arrival ? NOTICE_CREATED : NOTICE_DESTROYED);
    }
    channel **ch = arrival ? &hearing->added : &hearing->removed;
    *ch = *ch ? *ch : add_channel(r, kind, subject, lifecycle_event());
    return *ch;
}

void realm_publish(realm *r, weft_visibility point) {
    if (!r->staging) {
        return;
    }
    r->staging = false;
    for (size_t i = 0; i < r->channels.count; i++) {
        channel *ch = r->channels.items[i];
        if (!value_vec_is_empty(&ch->staged) &&
            !(ch->event->visible <= point && value_vec_move(r->mem, &ch->published, &ch->staged))) {
            r->staging = true;
        }
    }
}

bool realm_reserve_lifecycle(realm *r, size_t count) {
    for (size_t i = r->first_lifecycle; i < r->channels.count; i++) {
        if (!value_vec_reserve(r->mem, &r->channels.items[i]->staged, count)) {
            return false;
        }
    }
    return true;
}
