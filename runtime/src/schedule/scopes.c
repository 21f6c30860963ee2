#include "scopes.h"

#include "../state/state_values.h"
#include "body_run.h"

/* Only its lifecycle events can make a destroy or a removal fail. */
static void apply_without_fail(committer *c, command cmd) {
    event_bus *events = &c->context.state->events;
    if (command_apply(&c->context, &cmd) == WEFT_NO_MEMORY) {
        events->muted = true;
        weft_status status = command_apply(&c->context, &cmd);
        events->muted = false;
        ASSERT(status == WEFT_OK);
    }
    commit_hooks(c);
}

/* ---- Entities ---- */

static bool mark_ends(const world_state *state, const component_store *mark, const void *value) {
    int32_t left = state_transition_of(state, mark->info->state)->from;
    return left != STATE_INACTIVE && *(const int32_t *)value == left;
}

static bool has_any_entity(const store *st, const component_store *c) {
    const table_list *holders = &st->holders[c->info->id];
    bool found = c->count != 0;
    for (size_t i = 0; !found && !c->info->sparse && i < holders->count; i++) {
        found = holders->items[i]->count != 0;
    }
    return found;
}

/* Spares a change that ends no entity's scope, such as a pause, from looking at every entity. */
static bool may_end_entities(const world_state *state) {
    const store *st = &state->store;
    bool found = false;
    for (const component_store *c = st->components; !found && c != st->components + st->layout->component_count; c++) {
        found = c->info->prefab && state_test_ends(state, &c->info->prefab->scope) && has_any_entity(st, c);
        for (size_t row = 0; !found && c->info->state && row < c->dense->count; row++) {
            found = mark_ends(state, c, component_cell(c, (row_ref){c->sparse.columns, row}, 0));
        }
    }
    return found;
}

/* A scope that was given to the entity replaces its prefab's scope in the same state. */
static bool entity_ends(const world_state *state, weft_entity entity) {
    const store *st = &state->store;
    bool ends = false;
    component_walk walk = store_walk_components(st, entity);
    for (const component_store *c; !ends && (c = component_walk_next(&walk)) != NULL;) {
        const weft_prefab *prefab = c->info->prefab;
        if (c->info->state) {
            ends = mark_ends(state, c, component_cell(c, store_ref(st, c, entity), 0));
        } else if (prefab && state_test_ends(state, &prefab->scope)) {
            ends = !store_has(st, store_find(st, prefab->scope.state), entity);
        }
    }
    return ends;
}

/* Goes by handle index, an order that no hook can disturb. Returns whether it destroyed any. */
static bool destroy_scoped_entities(committer *c) {
    const weft_entity_index *index = &c->context.state->store.entities.index;
    bool any = false;
    for (size_t i = index->count; --i != 0;) {
        weft_entity entity = {(uint32_t)i, i < index->count ? index->slots[i].generation : 0}; /* a hook may trim */
        if (entity_ends(c->context.state, entity)) {
            apply_without_fail(c, (command){WEFT_COMMAND_DESTROY, .run = run_of_one(&entity)});
            any = true;
        }
    }
    return any;
}

/* What a `remove` hook spawns into the scope, such as a corpse, goes in a further round. */
static void end_entities(committer *c) {
    for (uint32_t rounds = 0; may_end_entities(c->context.state) && destroy_scoped_entities(c); rounds++) {
        if (rounds == c->max_hook_rounds) {
            c->fault = report_error(c->report, WEFT_ENDLESS_HOOKS, "hooks keep spawning into a scope that is ending");
            return;
        }
    }
}

/* ---- Resources and systems ---- */

/* Its hooks see the old value go and the default come, so that they can free and build what it holds. */
static void reset_resource(committer *c, singleton *resource) {
    world_state *state = c->context.state;
    if (resource->info->starts_absent) {
        apply_without_fail(c, (command){WEFT_COMMAND_REMOVE_RESOURCE, .target = resource});
        return;
    }
    resource_announce(state, resource, CHANGE_REMOVE_RESOURCE);
    singleton_reset(state->mem, resource);
    resource_announce(state, resource, CHANGE_INSERT_RESOURCE);
    commit_hooks(c);
}

static void reset_system(world_state *state, const system_instance *system) {
    bound_body *b = system->body;
    for (size_t line = 0; line < b->body->access_count; line++) {
        if (b->body->access[line].kind == WEFT_ACCESS_LOCAL) {
            singleton_reset(state->mem, &state->singletons[b->plan->access[line].index]);
        }
    }
    *system->state = (system_state){.enabled = system->state->enabled};
    body_skip_events(b, BACKLOG_DROPPED);
}

/* The readers come last, so that they also let go of the events about what has just been destroyed. */
void scopes_end(scheduler *s) {
    world_state *state = s->app.state;
    store_flush(&state->store);
    end_entities(s->app.commit);
    for (size_t i = 0; i < state->layout->first_state; i++) {
        const weft_resource *resource = resource_of(state->singletons[i].info);
        if (resource && state_test_ends(state, &resource->scope)) {
            reset_resource(s->app.commit, &state->singletons[i]);
        }
    }
    commit_links(s->app.commit, !s->active);
    event_bus_publish(&state->events, WEFT_VISIBLE_NEXT_SCHEDULE);
    for (size_t i = 0; i < s->app.plan->systems.count; i++) {
        if (state_test_ends(state, &s->app.plan->systems.items[i]->system->scope)) {
            reset_system(state, &s->systems[i]);
        }
    }
}
