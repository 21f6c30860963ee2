/* The host's calls on the components of entities. */
#include "../storage/edit.h"
#include "../storage/write_log.h"
#include "world.h"

/* Only the runtime gives and takes the marks of prefabs and pools. */
static component_store *editable_component(weft_world *world, const weft_component *component) {
    if (component && component->origin != WEFT_ORIGIN_SCHEMA) {
        report_mistake(&world->report, "'%s' is a mark, not a component that can be added or removed",
                       component->label.name);
        return NULL;
    }
    return world_component(world, component);
}

/* ---- Reading ---- */

bool weft_component_has(const weft_world *world, const weft_component *component, weft_entity entity) {
    const component_store *c = world_component(world, component);
    return c && store_has(&world->state.store, c, entity);
}

bool weft_component_enabled(const weft_world *world, const weft_component *component, weft_entity entity) {
    const component_store *c = world_component(world, component);
    return c && store_enabled(&world->state.store, c, entity);
}

bool weft_component_get(const weft_world *world, const weft_component *component, weft_entity entity, void *out) {
    const component_store *c = world_component(world, component);
    location at = store_locate(&world->state.store, entity);
    if (!c || !at.table || !component_in_row(c, at.table, at.row)) {
        return false;
    }
    if (out) {
        component_gather(c, component_ref(c, at.table, at.row), out);
    }
    return true;
}

void *weft_component_pointer(weft_world *world, const weft_component *component, weft_entity entity) {
    store *st = &world->state.store;
    if (component && (!component->type || component->by_fields)) {
        report_mistake(&world->report, "%s: '%s' is a tag or has `layout: fields`, so there is no struct to point at",
                       __func__, component->label.name);
        return NULL;
    }
    component_store *c = world_component(world, component);
    location at = store_locate(st, entity);
    if (!c || !world_is_outside_view(world, __func__) || !at.table || !component_in_row(c, at.table, at.row)) {
        return NULL;
    }
    atomic_store_explicit(&st->blocks.borrowed, true, memory_order_relaxed);
    changes_expose(st, c, &entity, 1);
    writes_lend(st, c, entity);
    if (st->lending) {
        st->lending(world, component, entity);
    }
    if (component_owns(c)) {
        settle_log_add(st, &c->pointed_at, &entity, 1);
        dirty_list_add(&st->pointed_at, &c->pointed_at.dirty, c);
    }
    return component_cell(c, component_ref(c, at.table, at.row), 0);
}

size_t weft_component_count(const weft_world *world, const weft_component *component) {
    const store *st = &world->state.store;
    const component_store *c = world_component(world, component);
    if (!c || c->info->sparse) {
        return c ? c->count : 0;
    }
    const table_list *holders = &st->holders[c->info->id];
    size_t count = 0;
    for (size_t i = 0; i < holders->count; i++) {
        count += holders->items[i]->count;
    }
    return count;
}

size_t weft_entity_components(const weft_world *world, weft_entity entity, const weft_component **components,
                              size_t capacity) {
    component_walk walk = store_walk_components(&world->state.store, entity);
    size_t count = 0;
    for (const component_store *c; (c = component_walk_next(&walk)) != NULL;) {
        if (c->info->component->origin == WEFT_ORIGIN_SCHEMA && count++ < capacity) {
            components[count - 1] = c->info->component;
        }
    }
    return count;
}

/* ---- Going from entity to entity ---- */

/* The first row from `row` on that has a component, or any row if `c` is NULL. Otherwise a row past the last. */
static size_t first_row_with(const table *t, const component_store *c, size_t row) {
    if (c && c->info->sparse) {
        return table_population(t, c->info->id) != 0 ? table_next_bit(t, c->info->id, row) : t->count;
    }
    return !c || table_has(t, c->info->id) ? row : t->count;
}

/* The entity after `entity` in the order of queries, or the first after the null one. */
static weft_entity next_with(const store *st, const component_store *c, weft_entity entity) {
    location at = store_locate(st, entity);
    if (!at.table && !weft_entity_is_null(entity)) {
        return weft_entity_null();
    }
    const table *t = at.table ? at.table : st->ordered.items[0];
    size_t row = first_row_with(t, c, at.table ? at.row + 1 : 0);
    const table_list *tables = c ? &st->holders[c->info->id] : &st->ordered;
    size_t next =
        row < t->count ? 0 : table_list_position(tables, t->ids, t->id_count) + (!c || table_has(t, c->info->id));
    while (row >= t->count && next < tables->count) {
        t = tables->items[next++];
        row = first_row_with(t, c, 0);
    }
    return row < t->count ? table_entities(t)[row] : weft_entity_null();
}

weft_entity weft_entity_first(const weft_world *world) {
    return next_with(&world->state.store, NULL, weft_entity_null());
}

weft_entity weft_entity_next(const weft_world *world, weft_entity entity) {
    return weft_entity_is_null(entity) ? entity : next_with(&world->state.store, NULL, entity);
}

weft_entity weft_component_next(const weft_world *world, const weft_component *component, weft_entity entity) {
    const component_store *c = world_component(world, component);
    return c ? next_with(&world->state.store, c, entity) : weft_entity_null();
}

/* ---- Changing ---- */

weft_status weft_component_set(weft_world *world, const weft_component *component, weft_entity entity,
                               const void *value) {
    command cmd = {WEFT_COMMAND_ADD, editable_component(world, component), run_of_one(&entity), .values = value};
    return world_apply(world, __func__, &cmd);
}

weft_status weft_component_add_if_absent(weft_world *world, const weft_component *component, weft_entity entity,
                                         const void *value, void *out) {
    command cmd = {WEFT_COMMAND_ADD_IF_ABSENT, editable_component(world, component), run_of_one(&entity),
                   .values = value};
    weft_status status = world_apply(world, __func__, &cmd);
    if (status == WEFT_OK && out && !weft_component_get(world, component, entity, out)) {
        return WEFT_NOT_FOUND; /* a hook has taken it away again */
    }
    return status;
}

weft_status weft_component_remove(weft_world *world, const weft_component *component, weft_entity entity) {
    command cmd = {WEFT_COMMAND_REMOVE, editable_component(world, component), .run = run_of_one(&entity)};
    return world_apply(world, __func__, &cmd);
}

weft_status weft_component_enable(weft_world *world, const weft_component *component, weft_entity entity,
                                  bool enabled) {
    if (component && !component->toggle) {
        return report_mistake(&world->report, "%s: '%s' does not have `toggle: true`", __func__, component->label.name);
    }
    weft_command kind = enabled ? WEFT_COMMAND_ENABLE : WEFT_COMMAND_DISABLE;
    return world_apply(world, __func__,
                       &(command){kind, world_component(world, component), .run = run_of_one(&entity)});
}

static weft_status set_components(weft_world *world, const char *function, weft_entity entity,
                                  const weft_component_value *values, size_t count, bool exact) {
    if (!world_enter_quietly(world, function)) {
        return WEFT_MISTAKE;
    }
    bundle b = bundle_start(&world->state.store);
    b.exact = exact;
    for (size_t i = 0; i < count; i++) {
        component_store *c = editable_component(world, values[i].component);
        if (!c) {
            return WEFT_MISTAKE;
        }
        bundle_put(&b, c, values[i].data, 0);
    }
    bool told = observe_is_due(world);
    if (told) {
        weft_call call = {"set_components", .entity = entity, .count = count, .components = values};
        observers_begin(world, exact ? NULL : &call);
    }
    entity_run run = run_of_one(&entity);
    return observe_end(world, told, world_leave(world, edit_add(&world->state.store, &b, &run, true)));
}

weft_status weft_entity_set_components(weft_world *world, weft_entity entity, const weft_component_value *values,
                                       size_t count) {
    return set_components(world, __func__, entity, values, count, false);
}

weft_status weft_entity_set_components_exact(weft_world *world, weft_entity entity, const weft_component_value *values,
                                             size_t count) {
    return set_components(world, __func__, entity, values, count, true);
}

weft_status weft_entity_remove_components(weft_world *world, weft_entity entity,
                                          const weft_component *const *components, size_t count) {
    if (!world_enter_quietly(world, __func__)) {
        return WEFT_MISTAKE;
    }
    bundle b = bundle_start(&world->state.store);
    for (size_t i = 0; i < count; i++) {
        component_store *c = editable_component(world, components[i]);
        if (!c) {
            return WEFT_MISTAKE;
        }
        bundle_put(&b, c, NULL, 0);
    }
    bool told = observe_is_due(world);
    if (told) {
        observers_begin_removal(world, entity, components, count);
    }
    entity_run run = run_of_one(&entity);
    return observe_end(world, told, world_leave(world, edit_remove(&world->state.store, &b, &run)));
}
