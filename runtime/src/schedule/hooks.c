#include "hooks.h"

#include "body_run.h"

static void run_hook(bound_app *app, const weft_body *hook, weft_entity entity, weft_entity source, void *value) {
    bound_body *b = &app->bodies[((const body_plan *)ptr_map_get(&app->plan->hooks, hook))->index];
    bool was_read_only = app->state->read_only;
    app->state->read_only = true;
    body_begin(b, &app->now, app->now.dt);
    hook->hook(b->ctx, entity, source, value);
    app->state->read_only = was_read_only;
    b->source.last_round = app->commit->hook_rounds + 1;
    body_end(b, false);
    body_stage_events(b);
    store_flush(&app->state->store);
}

/* Runs one kind of hook for each of some components of an entity. With `layout: fields` it works on a gathered copy. */
static void run_hooks(bound_app *app, weft_hook kind, component_list components, weft_entity entity,
                      weft_entity source) {
    store *st = &app->state->store;
    for (size_t i = 0; i < components.count; i++) {
        const component_store *c = components.items[i];
        const weft_component *component = c->info->component;
        if (!component->hooks || !component->hooks[kind]) {
            continue;
        }
        app_tell_acted(app, app->acting);
        row_ref at = store_ref(st, c, entity);
        if (component->by_fields) {
            component_move_out(st->mem, c, at, c->gathered);
            run_hook(app, component->hooks[kind], entity, source, c->gathered);
            component_move_in(st->mem, c, at, c->gathered);
        } else {
            run_hook(app, component->hooks[kind], entity, source, component->type ? component_cell(c, at, 0) : NULL);
        }
        settle_entity(st, c, entity, component->hooks[kind]->label.name);
        changes_compare_entity(st, c, entity);
        app_tell_acted(app, (named_actor){WEFT_ACTOR_HOOK, &component->hooks[kind]->label});
    }
}

static bool has_pool_mark(component_list components) {
    for (size_t i = 0; i < components.count; i++) {
        if (components.items[i]->info->pool) {
            return true;
        }
    }
    return false;
}

/* The hook that each kind of change runs. Clones and pools add to these, below. */
static const weft_hook hook_of_change[] = {
    [CHANGE_SPAWN] = WEFT_HOOK_ADD,
    [CHANGE_ADD] = WEFT_HOOK_ADD,
    [CHANGE_SET] = WEFT_HOOK_SET,
    [CHANGE_ENABLE] = WEFT_HOOK_ENABLE,
    [CHANGE_DISABLE] = WEFT_HOOK_DISABLE,
    [CHANGE_ACTIVATE] = WEFT_HOOK_ACTIVATE,
    [CHANGE_DEACTIVATE] = WEFT_HOOK_DEACTIVATE,
    [CHANGE_INSERT_RESOURCE] = WEFT_HOOK_COUNT,
    [CHANGE_DESTROY] = WEFT_HOOK_REMOVE,
    [CHANGE_REMOVE] = WEFT_HOOK_REMOVE,
};

static void run_entity_hooks(bound_app *app, const change *made, weft_entity entity) {
    store *st = &app->state->store;
    weft_entity none = weft_entity_null();
    component_list components = made->kind == CHANGE_SPAWN ? store_list_components(st, entity) : made->components;
    bool pooled = has_pool_mark(components);
    if (pooled && made->kind == CHANGE_DESTROY) {
        run_hooks(app, WEFT_HOOK_RELEASE, components, entity, none);
    }
    if (!weft_entity_is_null(made->source)) {
        run_hooks(app, WEFT_HOOK_CLONE, components, entity, made->source);
    }
    run_hooks(app, hook_of_change[made->kind], components, entity, made->source);
    if (pooled && change_is(made, CHANGES_THAT_GIVE)) {
        run_hooks(app, WEFT_HOOK_ACQUIRE, store_list_components(st, entity), entity, none);
    }
}

void hooks_run_on_component(bound_app *app, component_store *c, weft_entity entity, weft_hook kind) {
    if (kind == WEFT_HOOK_REMOVE && has_pool_mark(store_list_components(&app->state->store, entity))) {
        run_hooks(app, WEFT_HOOK_RELEASE, (component_list){&c, 1}, entity, weft_entity_null());
    }
    run_hooks(app, kind, (component_list){&c, 1}, entity, weft_entity_null());
}

void hooks_run_on_resource(bound_app *app, const weft_resource *resource, const weft_body *hook) {
    const singleton *s = hook ? state_find(app->state, resource) : NULL;
    if (s && s->present) {
        app_tell_acted(app, app->acting);
        run_hook(app, hook, weft_entity_null(), weft_entity_null(), s->value);
        singleton_settle(app->state->mem, s, hook->label.name);
        app_tell_acted(app, (named_actor){WEFT_ACTOR_HOOK, &hook->label});
    }
}

static void hear_change(void *user, const change *made) {
    bound_app *app = user;
    if (made->resource) {
        bool arrives = made->kind == CHANGE_INSERT_RESOURCE;
        hooks_run_on_resource(app, made->resource, arrives ? made->resource->on_insert : made->resource->on_remove);
    } else if (change_runs_hooks(made) && !app->state->store.in_transit) {
        for (size_t i = 0; i < made->count; i++) {
            if (!store_is_ghost(&app->state->store, made->entities[i])) { /* the end of a scope destroys ghosts too */
                run_entity_hooks(app, made, made->entities[i]);
            }
        }
    }
}

static uint32_t hooked_changes(const weft_body *const *hooks) {
    uint32_t kinds = 0;
    for (unsigned kind = 0; kind < LENGTH_OF(hook_of_change); kind++) {
        if (hook_of_change[kind] != WEFT_HOOK_COUNT && hooks[hook_of_change[kind]]) {
            kinds |= CHANGE_BIT(kind);
        }
    }
    kinds |= hooks[WEFT_HOOK_CLONE] || hooks[WEFT_HOOK_ACQUIRE] ? CHANGE_BIT(CHANGE_SPAWN) : 0;
    return kinds | (hooks[WEFT_HOOK_RELEASE] ? CHANGE_BIT(CHANGE_DESTROY) : 0);
}

/* A pool's mark tells the hooks that an entity is acquired or released, also when it is adopted into the pool. */
void hooks_listen(bound_app *app) {
    store *st = &app->state->store;
    if (app->plan->hooks.count == 0) {
        return;
    }
    for (size_t id = 0; id < st->layout->component_count; id++) {
        component_store *c = &st->components[id];
        if (c->info->pool) {
            c->hooked = CHANGE_BIT(CHANGE_ADD);
            c->observed |= CHANGE_BIT(CHANGE_DESTROY);
        } else if (c->info->component->hooks) {
            c->hooked = hooked_changes(c->info->component->hooks);
        }
        c->observed |= c->hooked;
    }
    listeners_add(&st->listeners, (listener){.notify = hear_change, .user = app});
}
