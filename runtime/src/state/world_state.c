#include "world_state.h"

#include "../storage/hierarchy.h"
#include "../storage/names.h"

static const weft_field clock_fields[] = {
    RUNTIME_FIELD(world_clock, elapsed, weft_f64_type),  RUNTIME_FIELD(world_clock, owed, weft_f64_type),
    RUNTIME_FIELD(world_clock, frame, weft_u64_type),    RUNTIME_FIELD(world_clock, tick, weft_u64_type),
    RUNTIME_FIELD(world_clock, dt, weft_f32_type),       RUNTIME_FIELD(world_clock, started, weft_bool_type),
    RUNTIME_FIELD(world_clock, stopped, weft_bool_type),
};

static const weft_type clock_type = {RUNTIME_STRUCT("Clock", world_clock, clock_fields)};

static const weft_field system_fields[] = {
    RUNTIME_FIELD(system_state, owed, weft_f64_type),          RUNTIME_FIELD(system_state, since, weft_f64_type),
    RUNTIME_FIELD(system_state, counted, weft_u64_type),       RUNTIME_FIELD(system_state, enabled, weft_bool_type),
    RUNTIME_FIELD(system_state, interval_set, weft_bool_type), RUNTIME_FIELD(system_state, interval, weft_f32_type),
};

const weft_type *system_state_type(void) {
    static const weft_type whole = {RUNTIME_STRUCT("System", system_state, system_fields)};
    return &whole;
}

const weft_type *singleton_state_type(const singleton *s) {
    static const weft_type without_interval = {.label = RUNTIME_LABEL("System"),
                                               .kind = WEFT_KIND_STRUCT,
                                               .size = sizeof(system_state),
                                               .align = _Alignof(system_state),
                                               .fields = system_fields,
                                               .field_count = LENGTH_OF(system_fields) - 2};
    bool as_declared = s->info->kind == SINGLETON_SYSTEM && !((const system_state *)s->value)->interval_set;
    return as_declared ? &without_interval : s->info->type;
}

const singleton_info *state_layout_add(memory *mem, state_layout *layout, singleton_info info) {
    singleton_info *added = NEW(mem, singleton_info, 1);
    if (!added) {
        return NULL;
    }
    *added = info;
    added->index = layout->singletons.count;
    bool findable = info.kind == SINGLETON_RESOURCE || info.kind == SINGLETON_STATE || info.kind == SINGLETON_SET ||
                    info.kind == SINGLETON_SYSTEM;
    bool ok = ARRAY_PUSH(mem, &layout->singletons, added) &&
              (!findable || ptr_map_put(mem, &layout->by_table, info.owner, added));
    return ok ? added : NULL;
}

static bool lay_out_module(memory *mem, state_layout *layout, const weft_module *module) {
    bool ok = true;
    for (size_t i = 0; ok && i < module->resource_count; i++) {
        const weft_resource *r = module->resources[i];
        singleton_info info = {SINGLETON_RESOURCE, &r->label, .type = r->type, .initial = r->type->initial,
                               .starts_absent = r->optional};
        ok = state_layout_add(mem, layout, info);
    }
    for (size_t i = 0; ok && i < module->event_count; i++) {
        ok = event_layout_add(mem, &layout->events, WEFT_EVENTS_DECLARED, module->events[i]);
    }
    for (size_t i = 0; ok && i < module->query_count; i++) {
        query_info *query = query_info_create(mem, &layout->store, module->queries[i], NULL, true);
        ok = query && ARRAY_PUSH(mem, &layout->queries, query);
    }
    return ok;
}

static size_t state_depth(const weft_state *of) {
    return of->within.state ? 1 + state_depth(of->within.state) : 0;
}

/* Adds the states of one depth after another, until a depth has none. */
static bool lay_out_states(memory *mem, state_layout *layout, const weft_schema *schema) {
    layout->first_state = layout->singletons.count;
    bool ok = true;
    for (size_t depth = 0, before = SIZE_MAX; layout->state_count != before; depth++) {
        before = layout->state_count;
        for (size_t m = 0; m < schema->module_count; m++) {
            for (size_t i = 0; ok && i < schema->modules[m]->state_count; i++) {
                const weft_state *of = schema->modules[m]->states[i];
                singleton_info info = {SINGLETON_STATE, &of->mark.label, .type = of->mark.type};
                ok = state_depth(of) != depth || state_layout_add(mem, layout, info);
            }
        }
        layout->state_count = layout->singletons.count - layout->first_state;
    }
    return ok;
}

bool state_layout_init(memory *mem, state_layout *layout, const weft_schema *schema) {
    bool ok = layout_init(mem, &layout->store, schema) &&
              state_layout_add(mem, layout, (singleton_info){SINGLETON_CLOCK, &clock_type.label, .type = &clock_type});
    for (size_t m = 0; ok && m < schema->module_count; m++) {
        ok = lay_out_module(mem, layout, schema->modules[m]);
    }
    return ok && lay_out_states(mem, layout, schema);
}

static bool init_singletons(world_state *state) {
    singleton_info *const *infos = state->layout->singletons.items;
    size_t count = state->layout->singletons.count;
    size_t size = 0;
    size_t align = CACHE_LINE;
    for (size_t i = 0; i < count && size <= SIZE_MAX / 2; i++) {
        size = round_up(size, singleton_align(infos[i])) + singleton_size(infos[i]);
        align = max_size(align, singleton_align(infos[i]));
    }
    state->values_size = size;
    state->values =
        size <= SIZE_MAX / 4 ? memory_alloc_zeroed(&state->fixed.memory, 1, round_up(size, CACHE_LINE), align) : NULL;
    bool ok = state->values != NULL;
    for (size_t i = 0, offset = 0; ok && i < count; offset += singleton_size(infos[i++])) {
        offset = round_up(offset, singleton_align(infos[i]));
        ok = singleton_init_at(state->mem, &state->singletons[i], infos[i], state->values + offset);
        state->has_optional = state->has_optional || infos[i]->starts_absent;
    }
    return ok;
}

bool state_init(world_state *state, const state_layout *layout, memory *mem, reporter *report) {
    store *st = &state->store;
    memory *fixed = &state->fixed.memory;
    arena_init(&state->fixed, mem);
    state->layout = layout;
    state->mem = mem;
    blocks_init(&state->blocks, mem, report, &state->read_only, values_drop);
    state->query_cache = (query_cache){.store = st, .report = report};
    st->observer = query_cache_observer(&state->query_cache);
    if (!store_init(st, mem, fixed, &layout->store)) {
        return false;
    }
    hierarchy_listen(st);
    names_listen(st);
    changes_listen(st);
    state->singletons = NEW(fixed, singleton, layout->singletons.count);
    bool ok = state->singletons && event_bus_init(&state->events, fixed, &layout->events, st) && init_singletons(state);
    for (size_t i = 0; ok && i < layout->queries.count; i++) {
        query_state *query = query_state_create(&state->query_cache, fixed, layout->queries.items[i]);
        ok = query && ptr_map_put(fixed, &state->queries, query->info.query, query);
    }
    state->clock = ok ? state->singletons[0].value : NULL;
    return ok;
}

void state_free(world_state *state) {
    state->blocks.closing = true;
    for (size_t i = 0; state->singletons && i < state->layout->singletons.count && state->singletons[i].value; i++) {
        singleton_remove(state->mem, &state->singletons[i]);
    }
    event_bus_free(&state->events);
    query_cache_free(&state->query_cache);
    names_free(&state->store);
    store_free(&state->store);
    blocks_free(&state->blocks);
    arena_free(&state->fixed);
}

weft_entity state_find_template(const world_state *state, const char *name) {
    return state->templates ? names_find(&state->templates->store, name) : weft_entity_null();
}

static change resource_change(const singleton *resource, change_kind kind) {
    static const weft_entity no_entity = {0};
    return (change){.kind = kind, .entities = &no_entity, .count = 1, .resource = resource_of(resource->info)};
}

static bool resource_reserve(world_state *state, const singleton *resource, change_kind kind) {
    change coming = resource_change(resource, kind);
    return listeners_reserve(&state->store.listeners, &coming);
}

void resource_announce(world_state *state, const singleton *resource, change_kind kind) {
    change made = resource_change(resource, kind);
    listeners_notify(&state->store.listeners, &made);
}

weft_status resource_insert(world_state *state, singleton *resource, const void *value) {
    bool arrives = !resource->present;
    if ((arrives && !resource_reserve(state, resource, CHANGE_INSERT_RESOURCE)) ||
        !singleton_assign(state->mem, resource, value)) {
        return WEFT_NO_MEMORY;
    }
    if (arrives) {
        resource_announce(state, resource, CHANGE_INSERT_RESOURCE);
    }
    return WEFT_OK;
}

weft_status resource_remove(world_state *state, singleton *resource) {
    if (resource->present) {
        if (!resource_reserve(state, resource, CHANGE_REMOVE_RESOURCE)) {
            return WEFT_NO_MEMORY;
        }
        resource_announce(state, resource, CHANGE_REMOVE_RESOURCE);
        singleton_remove(state->mem, resource);
    }
    return WEFT_OK;
}
