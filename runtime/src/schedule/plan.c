#include "plan.h"

#include "../commands/reducer.h"
#include "../index/spatial_index.h"
#include "../index/value_index.h"
#include "../types/resolve.h"

#include <stdlib.h>

/* The order in which singletons, event queues and bitsets are added here is their order in hashes and saves. */
typedef struct planner {
    memory *mem;
    app_plan *app;
    app_plan *outer; /* the main app, which a sub-app reaches under `main:` */
} planner;

/* ---- Indexes ---- */

static bool plan_index(planner *p, const weft_index *index) {
    const index_kind *kind = index->radius > 0 ? spatial_index_kind() : value_index_kind();
    return index_layout_add(p->mem, &p->app->indexes, &p->app->layout.store, kind, index);
}

static bool plan_indexes(planner *p, const weft_schema *schema) {
    bool ok = link_layout_init(p->mem, &p->app->links, &p->app->layout);
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; ok && i < schema->modules[m]->index_count; i++) {
            ok = plan_index(p, schema->modules[m]->indexes[i]);
        }
    }
    return ok;
}

/* An exclusive system can bring the world's indexes up to date while it holds spans, so it reads copies of its own. */
static bool plan_index_access(planner *p, const body_plan *body, const weft_access *access, size_t *index) {
    if (body->role == BODY_EXCLUSIVE && !access->outer) {
        *index = p->app->indexes.count;
        return plan_index(p, access->target);
    }
    *index = index_layout_find(&(access->outer ? p->outer : p->app)->indexes, access->target);
    return true;
}

/* ---- Bodies ---- */

static const weft_type members_type = {.kind = WEFT_KIND_LIST,
                                       .size = sizeof(growable),
                                       .align = _Alignof(growable),
                                       .owns = true,
                                       .element = &weft_entity_type};

static bool plan_query(planner *p, state_layout *layout, body_plan *body, const weft_query *query) {
    bool for_host = body->role == BODY_EXCLUSIVE && layout == &p->app->layout;
    query_info *info = query_info_create(p->mem, &layout->store, query, &body->body->label, for_host);
    return info && ARRAY_PUSH(p->mem, &body->queries, info);
}

static bool plan_singleton(planner *p, state_layout *layout, singleton_info info, size_t *index) {
    *index = layout->singletons.count;
    return state_layout_add(p->mem, layout, info) != NULL;
}

/* A system and its params share an accessor that they both declare, so that their calls keep their order. */
static void plan_accessor(body_plan *body, state_layout *layout, size_t line) {
    const weft_access *access = body->body->access;
    size_t like = 0;
    while (access[like].kind != access[line].kind || access[like].command != access[line].command ||
           access[like].target != access[line].target || access[like].outer != access[line].outer) {
        like++;
    }
    body->access[line].index = like == line ? body->accessor_count++ : body->access[like].index;
    if (access[line].kind == WEFT_ACCESS_LOOKUP || access[line].kind == WEFT_ACCESS_STORE) {
        layout_find(&layout->store, access[line].target)->looked_up = true;
    } else {
        body->commits = true;
        body->emits = body->emits || access[line].kind == WEFT_ACCESS_EMIT;
    }
}

/* They share a reducer for the same reason. */
static void plan_reducer(body_plan *body, size_t line) {
    const weft_access *access = body->body->access;
    const weft_reduction *reduction = access[line].target;
    size_t like = 0;
    while (access[like].target != reduction) {
        like++;
    }
    ASSERT(reduction->resource || access[line - 1].kind == WEFT_ACCESS_STORE);
    body->access[line].index = like == line ? body->reducer_count++ : body->access[like].index;
    body->access[line].second = reduction->resource ? 0 : body->access[line - 1].index;
    body->ordered_partials = body->ordered_partials || has_ordered_partials(reduction);
}

static bool plan_access(planner *p, body_plan *body, size_t line) {
    const weft_access *access = &body->body->access[line];
    const weft_label *label = &body->body->label;
    state_layout *layout = access->outer ? &p->outer->layout : &p->app->layout;
    access_plan *planned = &body->access[line];
    switch (access->kind) {
    case WEFT_ACCESS_LOCAL: {
        const weft_type *type = access->target;
        singleton_info local = {SINGLETON_LOCAL, label, access->part, type, .initial = type->initial};
        return plan_singleton(p, layout, local, &planned->index);
    }
    case WEFT_ACCESS_READ_RESOURCE:
    case WEFT_ACCESS_WRITE_RESOURCE:
        planned->index = ((const singleton_info *)ptr_map_get(&layout->by_table, access->target))->index;
        return true;
    case WEFT_ACCESS_QUERY:
        planned->index = body->queries.count;
        return plan_query(p, layout, body, access->target);
    case WEFT_ACCESS_INDEX:
        return plan_index_access(p, body, access, &planned->index);
    case WEFT_ACCESS_ENTERED: {
        planned->index = body->queries.count - 1;
        while (body->queries.items[planned->index]->query != access->target) {
            planned->index--;
        }
        singleton_info members = {SINGLETON_MEMBERS, label, ((const weft_query *)access->target)->name,
                                  .type = &members_type};
        return plan_singleton(p, &p->app->layout, members, &planned->second);
    }
    case WEFT_ACCESS_EVENTS: {
        event_info *queue = event_layout_add(p->mem, &layout->events, access->events, access->target);
        *planned = queue ? (access_plan){queue->index, queue->readers.count} : *planned;
        body->reads_events = true;
        body->consumes_events = body->consumes_events || access->consumes;
        return queue && ARRAY_PUSH(p->mem, &queue->readers, label);
    }
    case WEFT_ACCESS_VIEW:
        (access->outer ? p->outer : p->app)->viewed = true;
        return true;
    case WEFT_ACCESS_SCRATCH:
        body->has_scratch = true;
        return true;
    case WEFT_ACCESS_REDUCE:
        plan_reducer(body, line);
        return true;
    default:
        if (access->kind >= WEFT_ACCESS_LOOKUP) {
            plan_accessor(body, layout, line);
        }
        return true;
    }
}

static body_plan *plan_body(planner *p, const weft_body *source, const weft_query *each, body_role role) {
    body_plan *body = NEW(p->mem, body_plan, 1);
    if (!body) {
        return NULL;
    }
    *body = (body_plan){.body = source, .role = role, .index = p->app->bodies.count, .has_each = each != NULL};
    body->access = NEW(p->mem, access_plan, source->access_count);
    bool ok = body->access && ARRAY_PUSH(p->mem, &p->app->bodies, body) &&
              (!each || plan_query(p, &p->app->layout, body, each));
    for (size_t line = 0; ok && line < source->access_count; line++) {
        ok = plan_access(p, body, line);
    }
    return ok ? body : NULL;
}

static bool plan_hook(planner *p, const weft_body *hook) {
    body_plan *body = hook ? plan_body(p, hook, NULL, BODY_HOOK) : NULL;
    return !hook || (body && ptr_map_put(p->mem, &p->app->hooks, hook, body));
}

static bool plan_hooks(planner *p) {
    const state_layout *layout = &p->app->layout;
    bool ok = true;
    for (size_t id = 0; id < layout->store.component_count; id++) {
        const weft_component *component = layout->store.components[id].component;
        for (size_t hook = 0; ok && component->hooks && hook < WEFT_HOOK_COUNT; hook++) {
            ok = plan_hook(p, component->hooks[hook]);
            p->app->has_load_hooks |= (hook == WEFT_HOOK_LOAD || hook == WEFT_HOOK_UNLOAD) && component->hooks[hook];
        }
    }
    for (size_t i = 0; ok && i < layout->singletons.count; i++) {
        const weft_resource *resource = resource_of(layout->singletons.items[i]);
        ok = !resource || (plan_hook(p, resource->on_insert) && plan_hook(p, resource->on_remove) &&
                           plan_hook(p, resource->on_load) && plan_hook(p, resource->on_unload));
        p->app->has_load_hooks |= resource && (resource->on_load || resource->on_unload);
    }
    return ok;
}

static bool plan_host(planner *p, const weft_body *host) {
    body_plan *body = host ? plan_body(p, host, NULL, BODY_HOST) : NULL;
    return !host || (body && ptr_map_put(p->mem, &p->app->by_table, host, body));
}

/* ---- Systems ---- */

/* Whether the path of a condition, such as "Settings.audio.volume", passes through a transient field. */
static bool looks_at_transient(const weft_condition *condition) {
    const weft_type *type = condition->resource->type;
    for (const char *dot = strchr(condition->path, '.'); dot; dot = strchr(dot + 1, '.')) {
        const weft_field *field = resolve_field(type, (string_view){dot + 1, strcspn(dot + 1, ".")}, WAS_IGNORED);
        if (field && field->transient) {
            return true;
        }
        type = field ? field->type : type;
    }
    return false;
}

/* `on_change` starts from the value that the resource starts with, and the other triggers from false. */
static singleton_info describe_last_seen(memory *mem, const weft_condition *trigger, const weft_label *system) {
    if (trigger->check != WEFT_CHECK_CHANGE) {
        return (singleton_info){SINGLETON_EDGE, system, trigger->path, .type = &weft_bool_type};
    }
    const weft_type *whole = trigger->resource->type;
    const void *initial = whole->initial ? (const char *)whole->initial + trigger->offset : NULL;
    void *part = NULL; /* a refusal fails the plan later */
    if (whole->default_runs && trigger->type != whole &&
        (part = memory_alloc_zeroed(mem, 1, trigger->type->size, trigger->type->align))) {
        value_write_default_runs(whole, trigger->offset, trigger->type->size, part);
    }
    return (singleton_info){SINGLETON_CHANGE,
                            system,
                            trigger->path,
                            trigger->type,
                            .initial = part ? part : initial,
                            .starts_absent = trigger->resource->optional,
                            .transient = looks_at_transient(trigger)};
}

static bool plan_conditions(planner *p, condition_list *list, const weft_condition *conditions, size_t count,
                            const weft_label *system) {
    for (size_t i = 0; i < count; i++) {
        run_condition planned = {.condition = &conditions[i]};
        if (conditions[i].check == WEFT_CHECK_BODY) {
            planned.body = plan_body(p, conditions[i].body, NULL, BODY_SYSTEM);
        } else if (conditions[i].check != WEFT_CHECK_STATE) {
            planned.resource = ptr_map_get(&p->app->layout.by_table, conditions[i].resource);
        }
        if (conditions[i].check >= WEFT_CHECK_CHANGE) {
            planned.last_seen =
                state_layout_add(p->mem, &p->app->layout, describe_last_seen(p->mem, &conditions[i], system));
        }
        if (!ARRAY_PUSH(p->mem, list, planned)) {
            return false;
        }
    }
    return true;
}

/* A system that is in several schedules is planned when the first of them names it. */
static system_plan *plan_system(planner *p, const weft_system *source) {
    static const system_state switched_on = {.enabled = true};
    system_plan *system = ptr_map_get(&p->app->by_table, source);
    if (system) {
        return system;
    }
    const weft_label *label = &source->body.label;
    singleton_info state = {SINGLETON_SYSTEM, label, .type = system_state_type(),
                            .initial = source->disabled ? NULL : &switched_on};
    system = NEW(p->mem, system_plan, 1);
    if (!system || !state_layout_add(p->mem, &p->app->layout, state)) {
        return NULL;
    }
    *system = (system_plan){.system = source, .index = p->app->systems.count};
    body_plan *body = plan_body(p, &source->body, source->each, source->exclusive ? BODY_EXCLUSIVE : BODY_SYSTEM);
    if (body) {
        body->scope = &source->scope;
    }
    system->body = body;
    bool ok = system->body && plan_conditions(p, &system->triggers, source->triggers, source->trigger_count, label) &&
              ARRAY_PUSH(p->mem, &p->app->systems, system) && ptr_map_put(p->mem, &p->app->by_table, source, system) &&
              (!system->body->reads_events || ARRAY_PUSH(p->mem, &p->app->readers, system));
    return ok ? system : NULL;
}

/* ---- Schedules ---- */

static bool plan_node(planner *p, schedule_plan *schedule, const weft_placement *placement) {
    schedule_node *node = &schedule->nodes[schedule->node_count++];
    system_plan *system = plan_system(p, placement->system);
    *node = (schedule_node){.system = system, .phase = schedule->schedule->phase};
    node->trigger = placement->trigger.state ? &placement->trigger : NULL;
    node->guarded = node->trigger || placement->parent || placement->condition_count != 0 ||
                    placement->set_count != 0 || placement->system->interval > 0 ||
                    placement->system->trigger_count != 0;
    for (const schedule_node *earlier = schedule->nodes; placement->parent && earlier != node; earlier++) {
        node->parent = earlier->system->system == placement->parent ? earlier : node->parent;
    }
    bool ok = system && ARRAY_PUSH(p->mem, &system->nodes, node) &&
              (!system->body->commits || ARRAY_PUSH(p->mem, &schedule->committers, system->body->index)) &&
              plan_conditions(p, &node->conditions, placement->conditions, placement->condition_count, NULL);
    schedule->emits = schedule->emits || (ok && system->body->emits);
    for (size_t i = 0; ok && i < placement->set_count; i++) {
        ok = ARRAY_PUSH(p->mem, &node->sets, ptr_map_get(&p->app->layout.by_table, placement->sets[i]));
    }
    return ok;
}

system_group group_of_one(const weft_system *system, size_t node) {
    return (system_group){.first_node = node,
                          .node_count = 1,
                          .wave = node,
                          .main_thread = system->main_thread || system->exclusive,
                          .exclusive = system->exclusive};
}

static int compare_waves(const void *a, const void *b) {
    const system_group *left = a;
    const system_group *right = b;
    if (left->wave != right->wave) {
        return left->wave < right->wave ? -1 : 1;
    }
    return left->first_node < right->first_node ? -1 : 1;
}

/* The generator's wave is the upper half of a group's. A chain of tiled systems that is too long for one group goes on
 * in further groups, which the lower half puts after all others of that wave. */
static bool plan_groups(planner *p, schedule_plan *schedule, const weft_placement *placements) {
    group_list *serial = &schedule->orders[ORDER_SERIAL];
    group_list *parallel = &schedule->orders[ORDER_PARALLEL];
    size_t count = schedule->node_count;
    for (size_t order = 0; order < ORDER_COUNT; order++) {
        if (!ARRAY_RESERVE(p->mem, &schedule->orders[order], count)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        system_group group = group_of_one(placements[i].system, i);
        group.row_local = placements[i].row_local;
        group.tiled = placements[i].tiled || (i + 1 < count && placements[i + 1].tiled);
        schedule->orders[ORDER_ONE_BY_ONE].items[schedule->orders[ORDER_ONE_BY_ONE].count++] = group;
        system_group *chain = placements[i].tiled ? &parallel->items[parallel->count - 1] : NULL;
        if (chain && chain->node_count < MAX_GROUP_SYSTEMS) {
            serial->items[serial->count - 1].node_count = ++chain->node_count;
        } else {
            serial->items[serial->count++] = group;
            group.wave = chain ? chain->wave + 1 : (uint64_t)placements[i].wave << 32;
            parallel->items[parallel->count++] = group;
        }
    }
    qsort(parallel->items, parallel->count, sizeof(system_group), compare_waves);
    return true;
}

static bool plan_schedule(planner *p, size_t index) {
    const weft_schedule_plan *source = &p->app->app->plans[index];
    schedule_plan *schedule = &p->app->schedules[index];
    *schedule = (schedule_plan){.schedule = source->schedule, .executor = source->executor, .index = index};
    schedule->nodes = NEW(p->mem, schedule_node, source->placement_count);
    bool ok = schedule->nodes && ptr_map_put(p->mem, &p->app->by_table, source->schedule, schedule);
    for (size_t i = 0; ok && i < source->placement_count; i++) {
        ok = plan_node(p, schedule, &source->placements[i]);
    }
    if (!ok || schedule->node_count == 0) {
        return ok;
    }
    p->app->has_background = p->app->has_background || source->executor == WEFT_EXECUTOR_BACKGROUND;
    for (size_t i = 0; i < source->placement_count; i++) {
        p->app->splits_rows |= source->executor == WEFT_EXECUTOR_PARALLEL && source->placements[i].row_local;
        p->app->ties_to_thread |=
            source->executor != WEFT_EXECUTOR_PARALLEL || source->placements[i].system->main_thread;
    }
    return plan_groups(p, schedule, source->placements) &&
           ARRAY_PUSH(p->mem, &p->app->phases[source->schedule->phase], schedule);
}

static bool plan_app(planner *p, const weft_schema *schema) {
    static const bool on = true;
    app_plan *app = p->app;
    app->schedules = NEW(p->mem, schedule_plan, app->app->plan_count);
    bool ok =
        app->schedules && state_layout_init(p->mem, &app->layout, schema) && plan_indexes(p, schema) && plan_hooks(p);
    for (size_t m = 0; m < schema->module_count; m++) {
        ok = ok && plan_host(p, schema->modules[m]->host);
        for (size_t i = 0; ok && i < schema->modules[m]->set_count; i++) {
            const weft_set *set = schema->modules[m]->sets[i];
            singleton_info enabled = {SINGLETON_SET, &set->label, .type = &weft_bool_type,
                                      .initial = set->disabled ? NULL : &on};
            ok = state_layout_add(p->mem, &app->layout, enabled);
        }
    }
    for (size_t i = 0; ok && i < app->app->plan_count; i++) {
        ok = plan_schedule(p, i);
    }
    return ok;
}

/* No layout is finished until every app is planned, since sub-apps add to the main app's. */
world_plan *plan_create(const weft_schema *schema, weft_allocator allocator) {
    memory first;
    memory_init(&first, allocator);
    world_plan *plan = NEW(&first, world_plan, 1);
    if (!plan) {
        return NULL;
    }
    atomic_init(&plan->references, 1);
    memory_init(&plan->mem, allocator);
    arena_init(&plan->arena, &plan->mem);
    memory *mem = &plan->arena.memory;
    plan->schema = schema;
    plan->apps = NEW(mem, app_plan, schema->app_count);
    bool ok = plan->apps != NULL;
    for (size_t i = 0; ok && i < schema->app_count; i++) {
        plan->apps[i].app = &schema->apps[i];
        ok = plan_app(&(planner){mem, &plan->apps[i], &plan->apps[0]}, schema);
    }
    for (size_t i = 0; ok && i < schema->app_count; i++) {
        ok = layout_finish(mem, &plan->apps[i].layout.store);
        const state_layout *whole = &plan->apps[i].layout;
        plan->apps[i].template_layout = (state_layout){
            .store = whole->store, .singletons = {whole->singletons.items, .count = 1}, .queries = whole->queries};
    }
    if (!ok || atomic_load(&mem->refused)) {
        plan_release(plan);
        return NULL;
    }
    return plan;
}

world_plan *plan_retain(world_plan *plan) {
    atomic_fetch_add(&plan->references, 1);
    return plan;
}

void plan_release(world_plan *plan) {
    if (atomic_fetch_sub(&plan->references, 1) == 1) {
        memory last;
        memory_init(&last, plan->mem.allocator);
        arena_free(&plan->arena);
        FREE(&last, world_plan, plan, 1);
    }
}
