/* The host's calls on entities and their components. */
#include "../storage/changes.h"
#include "../storage/edit.h"
#include "../storage/lifetime.h"
#include "world.h"

static storage *storage_for(const weft_world *world, const weft_component *component) {
    return world_find(world, &world->realm.store.known, component);
}

static blueprint *blueprint_for(const weft_world *world, const void *prefab_or_pool) {
    return world_find(world, &world->realm.store.recipes, prefab_or_pool);
}

/* Marks are the runtime's to give and take. */
static storage *storage_to_edit(weft_world *world, const weft_component *component) {
    if (component && component->origin != WEFT_ORIGIN_SCHEMA) {
        report_mistake(&world->report, "'%s' is a mark, not a component that can be added or removed",
                       component->label.name);
        return NULL;
    }
    return storage_for(world, component);
}

static weft_status perform_on(weft_world *world, const char *function, order o) {
    return o.target ? world_perform(world, function, o) : WEFT_MISTAKE;
}

/* The commonest calls go to the store directly, since making and dispatching an order costs as much as their work. */
static inline weft_status enter_for_one(weft_world *world, const char *function) {
    realm *r = &world->realm;
    if (!world_enter(world, function)) {
        return WEFT_MISTAKE;
    }
    return !realm_has_lifecycle(r) || realm_reserve_lifecycle(r, 1) ? WEFT_OK : WEFT_NO_MEMORY;
}

WEFT_INLINE weft_entity give_birth(weft_world *world, const char *function, order o) {
    store *st = &world->realm.store;
    if (enter_for_one(world, function) != WEFT_OK || !lifetime_reserve_slots(st, 1, o.kind == WEFT_ACCESS_ACQUIRE)) {
        return weft_entity_null();
    }
    size_t extent = st->entities.directory.count;
    o.entity = entities_promise(&st->entities);
    lifetime_settle(st);
    weft_status status = o.kind == WEFT_ACCESS_CREATE  ? lifetime_create(st, o.entity)
                         : o.kind == WEFT_ACCESS_CLONE ? lifetime_clone(st, o.entity, *(const weft_entity *)o.value)
                                                       : lifetime_spawn(st, o.target, o.entity, o.value);
    if (status != WEFT_OK) {
        entities_revoke(&st->entities, o.entity, extent);
    }
    world_leave(world, status);
    return status == WEFT_OK ? o.entity : weft_entity_null();
}

weft_entity weft_entity_create(weft_world *world) {
    return give_birth(world, __func__, (order){.kind = WEFT_ACCESS_CREATE});
}

weft_entity weft_entity_clone(weft_world *world, weft_entity entity) {
    return weft_entity_alive(world, entity)
               ? give_birth(world, __func__, (order){.kind = WEFT_ACCESS_CLONE, .value = &entity})
               : weft_entity_null();
}

weft_status weft_entity_destroy(weft_world *world, weft_entity entity) {
    return world_perform(world, __func__, (order){.kind = WEFT_ACCESS_DESTROY, .entity = entity});
}

weft_status weft_entity_destroy_many(weft_world *world, const weft_entity *entities, size_t count) {
    if (!world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    realm *r = &world->realm;
    if (!realm_reserve_lifecycle(r, min_size(count + r->store.family->carriers, r->store.entities.alive))) {
        return WEFT_NO_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        lifetime_destroy(&r->store, entities[i]);
        commit_hooks(r);
    }
    return world_leave(world, WEFT_OK);
}

bool weft_entity_alive(const weft_world *world, weft_entity entity) {
    return weft_alive(world_entities(world), entity);
}

size_t weft_entity_count(const weft_world *world) {
    return weft_count(world_entities(world));
}

/* The first row from `row` on with a component, or with any if `s` is NULL; or the table's count. */
static size_t first_row_with(const table *t, const storage *s, size_t row) {
    if (s && t->place[storage_id(s)] == 0) {
        return t->count;
    }
    const uint64_t *bits = s && s->is_sparse ? table_plane(t, storage_id(s)) : NULL;
    while (bits && row < t->count && !bit_at(bits, row)) {
        uint64_t ahead = bits[row / 64] >> (row % 64);
        row += ahead != 0 ? weft_lowest_bit(ahead) : 64 - row % 64;
    }
    return row;
}

static weft_entity next_with(const store *st, const storage *s, weft_entity entity) {
    const weft_slot *slot = store_slot(st, entity);
    if (!slot && !weft_entity_is_null(entity)) {
        return weft_entity_null();
    }
    const table *from = slot ? slot_table(st, slot) : st->ordered.items[0];
    size_t row = first_row_with(from, s, slot ? (size_t)slot->row + 1 : 0);
    size_t at = row < from->count ? 0 : store_position(st, from->ids, from->id_count);
    while (row >= from->count && ++at < st->ordered.count) {
        from = st->ordered.items[at];
        row = first_row_with(from, s, 0);
    }
    return row < from->count ? table_entities(from)[row] : weft_entity_null();
}

weft_entity weft_entity_first(const weft_world *world) {
    return next_with(&world->realm.store, NULL, weft_entity_null());
}

weft_entity weft_entity_next(const weft_world *world, weft_entity entity) {
    return weft_entity_is_null(entity) ? entity : next_with(&world->realm.store, NULL, entity);
}

static weft_status finish_edit(weft_world *world, weft_entity entity, bool known, bool adding) {
    realm *r = &world->realm;
    if (!known || !realm_reserve_lifecycle(r, 1)) {
        edit_unstage(&r->store);
        return known ? WEFT_NO_MEMORY : WEFT_MISTAKE;
    }
    return world_leave(world, adding ? edit_add(&r->store, entity, true) : edit_remove(&r->store, entity));
}

weft_status weft_entity_set_components(weft_world *world, weft_entity entity, const weft_component_value *values,
                                       size_t count) {
    if (!world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    bool known = true;
    for (size_t i = 0; known && i < count; i++) {
        storage *s = storage_to_edit(world, values[i].component);
        known = s != NULL;
        if (s) {
            edit_stage(&world->realm.store, s, values[i].data);
        }
    }
    return finish_edit(world, entity, known, true);
}

weft_status weft_entity_remove_components(weft_world *world, weft_entity entity,
                                          const weft_component *const *components, size_t count) {
    if (!world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    bool known = true;
    for (size_t i = 0; known && i < count; i++) {
        storage *s = storage_to_edit(world, components[i]);
        known = s != NULL;
        if (s) {
            edit_stage_removal(&world->realm.store, s);
        }
    }
    return finish_edit(world, entity, known, false);
}

weft_status weft_entity_clear(weft_world *world, weft_entity entity) {
    return world_perform(world, __func__, (order){.kind = WEFT_ACCESS_CLEAR, .entity = entity});
}

static size_t list_by_origin(const store *st, weft_entity entity, weft_origin origin, const weft_component **out,
                             size_t capacity) {
    const weft_slot *slot = store_slot(st, entity);
    size_t count = 0;
    for (size_t id = 0; slot && id < st->storage_count; id++) {
        const storage *s = &st->storages[id];
        if (storage_in_row(s, slot_table(st, slot), slot->row) && s->component->origin == origin &&
            count++ < capacity) {
            out[count - 1] = s->component;
        }
    }
    return count;
}

size_t weft_entity_components(const weft_world *world, weft_entity entity, const weft_component **components,
                              size_t capacity) {
    return list_by_origin(&world->realm.store, entity, WEFT_ORIGIN_SCHEMA, components, capacity);
}

const weft_prefab *weft_entity_prefab(const weft_world *world, weft_entity entity) {
    const weft_component *mark = NULL;
    list_by_origin(&world->realm.store, entity, WEFT_ORIGIN_PREFAB, &mark, 1);
    return (const weft_prefab *)mark;
}

weft_status weft_entity_set_active(weft_world *world, weft_entity entity, bool active) {
    weft_verb verb = active ? WEFT_VERB_DO : WEFT_VERB_UNDO;
    return world_perform(world, __func__, (order){.kind = WEFT_ACCESS_ACTIVATE, .verb = verb, .entity = entity});
}

bool weft_entity_active(const weft_world *world, weft_entity entity) {
    return weft_active(world_entities(world), entity);
}

weft_status weft_entity_set_name(weft_world *world, weft_entity entity, const char *name) {
    return world_perform(world, __func__, (order){.kind = WEFT_ACCESS_RENAME, .entity = entity, .value = name});
}

const char *weft_entity_name(const weft_world *world, weft_entity entity) {
    return weft_name(world_entities(world), entity);
}

weft_entity weft_entity_find(const weft_world *world, const char *name) {
    return weft_find(world_entities(world), name);
}

weft_status weft_entity_set_parent(weft_world *world, weft_entity child, weft_entity parent) {
    return world_perform(world, __func__, (order){.kind = WEFT_ACCESS_REPARENT, .entity = child, .value = &parent});
}

weft_entity weft_entity_parent(const weft_world *world, weft_entity entity) {
    return weft_parent(world_entities(world), entity);
}

weft_entity weft_entity_first_child(const weft_world *world, weft_entity entity) {
    return weft_first_child(world_entities(world), entity);
}

weft_entity weft_entity_next_sibling(const weft_world *world, weft_entity entity) {
    return weft_next_sibling(world_entities(world), entity);
}

weft_entity weft_entity_next_descendant(const weft_world *world, weft_entity root, weft_entity entity) {
    return weft_next_descendant(world_entities(world), root, entity);
}

bool weft_component_has(const weft_world *world, const weft_component *component, weft_entity entity) {
    const storage *s = storage_for(world, component);
    return s && store_has(&world->realm.store, s, entity);
}

bool weft_component_get(const weft_world *world, const weft_component *component, weft_entity entity, void *out) {
    const store *st = &world->realm.store;
    const storage *s = storage_for(world, component);
    if (!s || !store_has(st, s, entity)) {
        return false;
    }
    if (out) {
        spot_read(s, store_spot(st, s, entity), out);
    }
    return true;
}

void *weft_component_pointer(weft_world *world, const weft_component *component, weft_entity entity) {
    store *st = &world->realm.store;
    if (component && (!component->type || component->by_fields)) {
        report_mistake(&world->report, "%s: '%s' is a tag or has `layout: fields`, so there is no struct to point at",
                       __func__, component->label.name);
        return NULL;
    }
    storage *s = storage_for(world, component);
    if (s) {
        atomic_store_explicit(&st->blocks.lent, true, memory_order_relaxed);
        changes_expose(st, s);
    }
    return s ? store_value(st, s, entity) : NULL;
}

weft_status weft_component_set(weft_world *world, const weft_component *component, weft_entity entity,
                               const void *value) {
    storage *s = storage_to_edit(world, component);
    weft_status status = s ? enter_for_one(world, __func__) : WEFT_MISTAKE;
    return status == WEFT_OK ? world_leave(world, edit_add_one(&world->realm.store, s, entity, value, true)) : status;
}

weft_status weft_component_add_if_absent(weft_world *world, const weft_component *component, weft_entity entity,
                                         const void *value, void *out) {
    order o = {WEFT_ACCESS_ADD, WEFT_VERB_ADD_IF_ABSENT, storage_to_edit(world, component), entity, value};
    weft_status status = perform_on(world, __func__, o);
    return status == WEFT_OK && out && !weft_component_get(world, component, entity, out) ? WEFT_NOT_FOUND : status;
}

weft_status weft_component_remove(weft_world *world, const weft_component *component, weft_entity entity) {
    storage *s = storage_to_edit(world, component);
    weft_status status = s ? enter_for_one(world, __func__) : WEFT_MISTAKE;
    return status == WEFT_OK ? world_leave(world, edit_remove_one(&world->realm.store, s, entity)) : status;
}

weft_status weft_component_enable(weft_world *world, const weft_component *component, weft_entity entity,
                                  bool enabled) {
    if (component && !component->toggle) {
        return report_mistake(&world->report, "%s: '%s' does not have `toggle: true`", __func__, component->label.name);
    }
    order o = {WEFT_ACCESS_ENABLE, enabled ? WEFT_VERB_DO : WEFT_VERB_UNDO, storage_for(world, component), entity,
               NULL};
    return perform_on(world, __func__, o);
}

bool weft_component_enabled(const weft_world *world, const weft_component *component, weft_entity entity) {
    const storage *s = storage_for(world, component);
    return s && store_enabled(&world->realm.store, s, entity);
}

weft_entity weft_component_next(const weft_world *world, const weft_component *component, weft_entity entity) {
    const storage *s = storage_for(world, component);
    return s ? next_with(&world->realm.store, s, entity) : weft_entity_null();
}

size_t weft_component_count(const weft_world *world, const weft_component *component) {
    const store *st = &world->realm.store;
    const storage *s = storage_for(world, component);
    size_t count = s ? s->carriers : 0;
    for (size_t i = 0; s && !s->is_sparse && i < st->ordered.count; i++) {
        count += st->ordered.items[i]->place[storage_id(s)] != 0 ? st->ordered.items[i]->count : 0;
    }
    return count;
}

weft_entity weft_prefab_spawn(weft_world *world, const weft_prefab *prefab, const void *value) {
    order o = {.kind = WEFT_ACCESS_SPAWN, .target = blueprint_for(world, prefab), .value = value};
    return o.target ? give_birth(world, __func__, o) : weft_entity_null();
}

weft_status weft_prefab_spawn_many(weft_world *world, const weft_prefab *prefab, const void *values, size_t count,
                                   weft_entity *out) {
    blueprint *b = blueprint_for(world, prefab);
    if (!b || !world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    realm *r = &world->realm;
    bool room = realm_reserve_lifecycle(r, count);
    return world_leave(world, room ? lifetime_spawn_many(&r->store, b, values, count, out) : WEFT_NO_MEMORY);
}

weft_status weft_prefab_reserve(weft_world *world, const weft_prefab *prefab, size_t count) {
    blueprint *b = blueprint_for(world, prefab);
    if (!b || !world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    store *st = &world->realm.store;
    st->version++; /* the columns may move */
    bool room = lifetime_reserve_slots(st, count, false) && lifetime_reserve(st, b, count);
    return world_leave(world, room ? WEFT_OK : WEFT_NO_MEMORY);
}

weft_status weft_prefab_set(weft_world *world, const weft_prefab *prefab, weft_entity entity, const void *value) {
    order o = {WEFT_ACCESS_ADD_PREFAB, WEFT_VERB_DO, blueprint_for(world, prefab), entity, value};
    return perform_on(world, __func__, o);
}

weft_status weft_prefab_remove(weft_world *world, const weft_prefab *prefab, weft_entity entity) {
    order o = {WEFT_ACCESS_REMOVE_PREFAB, WEFT_VERB_DO, blueprint_for(world, prefab), entity, NULL};
    return perform_on(world, __func__, o);
}

weft_entity weft_pool_acquire(weft_world *world, const weft_pool *pool, const void *value) {
    order o = {.kind = WEFT_ACCESS_ACQUIRE, .target = blueprint_for(world, pool), .value = value};
    return o.target && pool_available(o.target) != 0 ? give_birth(world, __func__, o) : weft_entity_null();
}

weft_status weft_pool_release(weft_world *world, const weft_pool *pool, weft_entity entity) {
    order o = {WEFT_ACCESS_RELEASE, WEFT_VERB_DO, blueprint_for(world, pool), entity, NULL};
    return perform_on(world, __func__, o);
}

size_t weft_pool_available(const weft_world *world, const weft_pool *pool) {
    const blueprint *b = blueprint_for(world, pool);
    return b ? pool_available(b) : 0;
}
