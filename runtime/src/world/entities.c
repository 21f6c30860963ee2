/* The host's calls on entities as a whole, on prefabs and on pools. */
#include "../storage/hierarchy.h"
#include "../storage/prefabs.h"
#include "world.h"

static weft_entities entities_of(const weft_world *world) {
    return (weft_entities){&world->state.store.entities.index};
}

/* The entity exists even if one of its hooks has failed. */
static weft_entity spawn_one(weft_world *world, const char *function, weft_command kind, void *mark,
                             const void *value) {
    weft_entity spawned = weft_entity_null();
    world_apply(world, function, &(command){kind, mark, {.count = 1}, value, &spawned});
    return spawned;
}

static weft_status apply_to(weft_world *world, const char *function, weft_command kind, void *target,
                            weft_entity entity, const void *value) {
    return world_apply(world, function, &(command){kind, target, run_of_one(&entity), value, NULL});
}

weft_entity weft_entity_create(weft_world *world) {
    return spawn_one(world, __func__, WEFT_COMMAND_CREATE, NULL, NULL);
}

static weft_entity clone_one(weft_world *world, const char *function, weft_command kind, weft_entity source) {
    return weft_entity_alive(world, source) ? spawn_one(world, function, kind, NULL, &source) : weft_entity_null();
}

weft_entity weft_entity_clone(weft_world *world, weft_entity entity) {
    return clone_one(world, __func__, WEFT_COMMAND_CLONE, entity);
}

weft_entity weft_entity_clone_tree(weft_world *world, weft_entity root) {
    return clone_one(world, __func__, WEFT_COMMAND_CLONE_TREE, root);
}

weft_status weft_entity_destroy(weft_world *world, weft_entity entity) {
    return apply_to(world, __func__, WEFT_COMMAND_DESTROY, NULL, entity, NULL);
}

/* As in a commit, each edit is offered twice as many entities as the last one took. */
weft_status weft_entity_destroy_many(weft_world *world, const weft_entity *entities, size_t count) {
    if (!world_enter_quietly(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (!hierarchy_reserve_destroys(&world->state.store, entities, count)) {
        return WEFT_NO_MEMORY;
    }
    bool told = observe_begin(
        world, &(weft_call){"destroy_many", .type = &weft_entity_type, .values = entities, .count = count});
    entity_run run = {.count = MAX_RUN_ROWS};
    for (size_t done = 0; done < count; done += run.count) {
        run = (entity_run){entities + done, sizeof *entities, min_size(count - done, 2 * run.count)};
        hierarchy_destroy(&world->state.store, &run);
        commit_hooks(&world->commit);
    }
    return observe_end(world, told, world_leave(world, WEFT_OK));
}

weft_status weft_entity_clear(weft_world *world, weft_entity entity) {
    return apply_to(world, __func__, WEFT_COMMAND_CLEAR, NULL, entity, NULL);
}

bool weft_entity_alive(const weft_world *world, weft_entity entity) {
    return weft_alive(entities_of(world), entity);
}

size_t weft_entity_count(const weft_world *world) {
    return weft_count(entities_of(world));
}

weft_status weft_entity_set_active(weft_world *world, weft_entity entity, bool active) {
    return apply_to(world, __func__, active ? WEFT_COMMAND_ACTIVATE : WEFT_COMMAND_DEACTIVATE, NULL, entity, NULL);
}

bool weft_entity_active(const weft_world *world, weft_entity entity) {
    return weft_active(entities_of(world), entity);
}

weft_status weft_entity_set_name(weft_world *world, weft_entity entity, const char *name) {
    return apply_to(world, __func__, WEFT_COMMAND_RENAME, NULL, entity, name);
}

weft_status weft_entity_set_local_name(weft_world *world, weft_entity entity, const char *name) {
    if (name && strchr(name, '/')) {
        return report_error(&world->report, WEFT_BAD_VALUE, "%s: '%s' has a '/', which parts the names in a path",
                            __func__, name);
    }
    return apply_to(world, __func__, WEFT_COMMAND_RENAME_LOCAL, NULL, entity, name);
}

const char *weft_entity_name(const weft_world *world, weft_entity entity) {
    return weft_name(entities_of(world), entity);
}

weft_entity weft_entity_find(const weft_world *world, const char *name) {
    return weft_find(entities_of(world), name);
}

weft_entity weft_entity_find_path(const weft_world *world, weft_entity start, const char *path) {
    return weft_find_path(entities_of(world), start, path);
}

weft_status weft_entity_set_parent(weft_world *world, weft_entity child, weft_entity parent) {
    return apply_to(world, __func__, WEFT_COMMAND_REPARENT, NULL, child, &parent);
}

weft_entity weft_entity_parent(const weft_world *world, weft_entity entity) {
    return weft_parent(entities_of(world), entity);
}

weft_entity weft_entity_first_child(const weft_world *world, weft_entity entity) {
    return weft_first_child(entities_of(world), entity);
}

weft_entity weft_entity_next_sibling(const weft_world *world, weft_entity entity) {
    return weft_next_sibling(entities_of(world), entity);
}

weft_entity weft_entity_next_descendant(const weft_world *world, weft_entity root, weft_entity entity) {
    return weft_next_descendant(entities_of(world), root, entity);
}

/* ---- Prefabs and pools ---- */

/* The mark of the prefab or of the pool that an entity is from, or NULL. It only reads, so any thread may ask. */
static const component_info *find_mark(const store *st, weft_entity entity, weft_origin origin) {
    location at = store_locate(st, entity);
    if (!at.table) {
        return NULL;
    }
    for (size_t i = 0; i < at.table->id_count; i++) {
        if (st->layout->components[at.table->ids[i]].component->origin == origin) {
            return &st->layout->components[at.table->ids[i]];
        }
    }
    uint64_t hint = store_hint(st, at.table, entity);
    FOR_EACH_BITSET(id, at.table, hint) {
        const component_info *info = id < st->layout->component_count ? &st->layout->components[id] : NULL;
        if (info && info->component->origin == origin && table_bit(at.table, id, at.row)) {
            return info;
        }
    }
    return NULL;
}

const weft_prefab *weft_entity_prefab(const weft_world *world, weft_entity entity) {
    const component_info *mark = find_mark(&world->state.store, entity, WEFT_ORIGIN_PREFAB);
    return mark ? mark->prefab : NULL;
}

bool weft_entity_is_a(const weft_world *world, weft_entity entity, const weft_prefab *prefab) {
    return world_component(world, prefab) && prefab_is_a(weft_entity_prefab(world, entity), prefab);
}

weft_entity weft_prefab_spawn(weft_world *world, const weft_prefab *prefab, const void *value) {
    return spawn_one(world, __func__, WEFT_COMMAND_SPAWN, world_component(world, prefab), value);
}

weft_status weft_prefab_spawn_many(weft_world *world, const weft_prefab *prefab, const void *values, size_t count,
                                   weft_entity *out) {
    component_store *mark = world_component(world, prefab);
    entity_run new_handles = {.stride = mark ? prefab->type->size : 0, .count = count};
    return world_apply(world, __func__, &(command){WEFT_COMMAND_SPAWN, mark, new_handles, values, out});
}

weft_status weft_prefab_reserve(weft_world *world, const weft_prefab *prefab, size_t count) {
    return apply_to(world, __func__, WEFT_COMMAND_RESERVE, world_component(world, prefab), weft_entity_null(), &count);
}

weft_status weft_prefab_set(weft_world *world, const weft_prefab *prefab, weft_entity entity, const void *value) {
    return apply_to(world, __func__, WEFT_COMMAND_ADD_PREFAB, world_component(world, prefab), entity, value);
}

weft_status weft_prefab_remove(weft_world *world, const weft_prefab *prefab, weft_entity entity) {
    return apply_to(world, __func__, WEFT_COMMAND_REMOVE_PREFAB, world_component(world, prefab), entity, NULL);
}

weft_entity weft_pool_acquire(weft_world *world, const weft_pool *pool, const void *value) {
    component_store *mark = world_component(world, pool);
    if (!mark || pool_available(mark) == 0) {
        return weft_entity_null();
    }
    return spawn_one(world, __func__, WEFT_COMMAND_ACQUIRE, mark, value);
}

weft_status weft_pool_release(weft_world *world, const weft_pool *pool, weft_entity entity) {
    return apply_to(world, __func__, WEFT_COMMAND_RELEASE, world_component(world, pool), entity, NULL);
}

size_t weft_pool_available(const weft_world *world, const weft_pool *pool) {
    const component_store *mark = world_component(world, pool);
    return mark ? pool_available(mark) : 0;
}

/* ---- For loaders ---- */

/* An entity may join a prefab unless it is of another, and a pool if it is of the pool's prefab and in no pool yet. */
static weft_status check_adoption(const weft_world *world, const component_store *mark, weft_entity entity) {
    const weft_prefab *present = weft_entity_prefab(world, entity);
    if (!mark->info->pool) {
        return present && present != mark->info->prefab ? WEFT_BAD_VALUE : WEFT_OK;
    }
    if (present != mark->info->prefab || find_mark(&world->state.store, entity, WEFT_ORIGIN_POOL)) {
        return WEFT_BAD_VALUE;
    }
    return pool_available(mark) == 0 ? WEFT_NO_MEMORY : WEFT_OK;
}

/* Adopting lets a loader make every handle first and fill in values afterwards, so that hooks see references to
 * entities that come later in a file. */
static weft_status adopt_entity(weft_world *world, const char *function, component_store *mark, weft_entity entity) {
    if (!mark || !world_enter(world, function)) {
        return WEFT_MISTAKE;
    }
    weft_status status = weft_entity_alive(world, entity) ? check_adoption(world, mark, entity) : WEFT_STALE_ENTITY;
    if (status == WEFT_OK) {
        status = edit_add_one(&world->state.store, mark, entity, NULL, false);
    }
    return world_leave(world, status);
}

weft_status weft_prefab_adopt(weft_world *world, const weft_prefab *prefab, weft_entity entity) {
    return adopt_entity(world, __func__, world_component(world, prefab), entity);
}

weft_status weft_pool_adopt(weft_world *world, const weft_pool *pool, weft_entity entity) {
    return adopt_entity(world, __func__, world_component(world, pool), entity);
}

weft_status weft_lifecycle_reserve(weft_world *world, bool on) {
    if (!world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    event_bus_allow_undo(&world->state.events, on);
    return WEFT_OK;
}
