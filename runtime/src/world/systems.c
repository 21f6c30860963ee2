/* Finding schedules, systems, sets and sub-apps by name, and what the host may read and set of them: switches,
 * intervals and locals. */
#include "../types/resolve.h"
#include "world.h"

#include <float.h>

const weft_schedule *weft_schedule_find(const weft_world *world, const char *name) {
    name_resolver resolver = resolver_for_schema(world->plan->schema);
    for (size_t i = 0; i < world->app->app->plan_count; i++) {
        const weft_schedule *schedule = world->app->schedules[i].schedule;
        resolver_offer(&resolver, string_view_of(name), &schedule->label, schedule);
    }
    return resolver.found;
}

weft_label weft_schedule_label(const weft_schedule *schedule) {
    return schedule ? schedule->label : (weft_label){0};
}

const weft_schedule *weft_schedule_current(const weft_world *world) {
    return world->scheduler ? world->scheduler->app.schedule : NULL;
}

const weft_system *weft_system_at(const weft_world *world, size_t index) {
    return index < world->app->systems.count ? world->app->systems.items[index]->system : NULL;
}

const weft_system *weft_system_find(const weft_world *world, const char *name) {
    name_resolver resolver = resolver_for_schema(world->plan->schema);
    for (size_t i = 0; i < world->app->systems.count; i++) {
        const weft_system *system = weft_system_at(world, i);
        resolver_offer(&resolver, string_view_of(name), &system->body.label, system);
    }
    return resolver.found;
}

const weft_set *weft_set_find(const weft_world *world, const char *name) {
    const weft_schema *schema = world->plan->schema;
    name_resolver resolver = resolver_for_schema(schema);
    for (size_t m = 0; m < schema->module_count; m++) {
        const weft_module *module = schema->modules[m];
        for (size_t i = 0; i < module->set_count; i++) {
            resolver_offer(&resolver, string_view_of(name), &module->sets[i]->label, module->sets[i]);
        }
    }
    return resolver.found;
}

weft_label weft_system_label(const weft_system *system) {
    return system ? system->body.label : (weft_label){0};
}

/* The flag that says whether a system or a set is enabled. NULL if it is NULL or, after a mistake, unknown. */
static bool *enabled_flag(const weft_world *world, const void *system_or_set) {
    const singleton *s = system_or_set ? world_singleton(world, system_or_set) : NULL;
    if (!s) {
        return NULL;
    }
    return s->info->kind == SINGLETON_SYSTEM ? &((system_state *)s->value)->enabled : s->value;
}

static weft_status set_enabled(weft_world *world, const char *function, const char *verb, const void *system_or_set,
                               bool enabled) {
    if (!system_or_set) {
        return WEFT_NOT_FOUND;
    }
    bool *flag = enabled_flag(world, system_or_set);
    if (!flag || !world_enter_quietly(world, function)) {
        return WEFT_MISTAKE;
    }
    weft_call call = {verb, system_or_set, .type = &weft_bool_type, .values = &enabled, .count = 1};
    bool told = observe_begin(world, &call);
    *flag = enabled;
    return observe_end(world, told, WEFT_OK);
}

weft_status weft_system_enable(weft_world *world, const weft_system *system, bool enabled) {
    return set_enabled(world, __func__, "switch_system", system, enabled);
}

weft_status weft_set_enable(weft_world *world, const weft_set *set, bool enabled) {
    return set_enabled(world, __func__, "switch_set", set, enabled);
}

bool weft_system_enabled(const weft_world *world, const weft_system *system) {
    const bool *flag = enabled_flag(world, system);
    return flag && *flag;
}

bool weft_set_enabled(const weft_world *world, const weft_set *set) {
    const bool *flag = enabled_flag(world, set);
    return flag && *flag;
}

/* The schema's interval, as the host sees it. */
static float declared_interval(const weft_system *system) {
    return system->interval < (double)FLT_MAX ? (float)system->interval : FLT_MAX;
}

float weft_system_interval(const weft_world *world, const weft_system *system) {
    const singleton *s = system ? world_singleton(world, system) : NULL;
    const system_state *state = s ? s->value : NULL;
    if (!state) {
        return 0;
    }
    return state->interval_set ? state->interval : declared_interval(system);
}

/* Going back to the schema's interval leaves no trace, in a hash or a save, and none of the rounding to a float. */
weft_status weft_system_set_interval(weft_world *world, const weft_system *system, float seconds) {
    if (!system) {
        return WEFT_NOT_FOUND;
    }
    const singleton *s = world_singleton(world, system);
    if (!s || !world_enter_quietly(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (!(seconds >= 0 && seconds <= FLT_MAX)) {
        return report_error(&world->report, WEFT_BAD_VALUE, "%s: %g for '%s' must be finite and not negative", __func__,
                            (double)seconds, system->body.label.name);
    }
    if (seconds != 0 && ((const system_plan *)world_planned(world, system))->nodes.items[0]->trigger) {
        return report_error(&world->report, WEFT_BAD_VALUE, "%s: a state triggers '%s', so no time passes for it",
                            __func__, system->body.label.name);
    }
    weft_call call = {"set_interval", &system->body.label, .type = &weft_f32_type, .values = &seconds, .count = 1};
    bool told = observe_begin(world, &call);
    system_state *state = s->value;
    if (seconds == 0) {
        state->owed = state->since = 0;
        state->counted = 0;
    }
    state->interval_set = seconds != declared_interval(system);
    state->interval = state->interval_set && seconds > 0 ? seconds : 0;
    return observe_end(world, told, WEFT_OK);
}

/* The line of a system's access table that has its own locals, or a param's; or NULL. */
static const weft_access *local_access(const weft_system *system, const char *param) {
    for (size_t line = 0; system && line < system->body.access_count; line++) {
        const weft_access *access = &system->body.access[line];
        if (access->kind == WEFT_ACCESS_LOCAL && strcmp(access->part ? access->part : "", param ? param : "") == 0) {
            return access;
        }
    }
    return NULL;
}

/* NULL after a mistake. */
static singleton *local_singleton(const weft_world *world, const weft_system *system, const weft_access *access) {
    const system_plan *plan = world_singleton(world, system) ? world_planned(world, system) : NULL;
    return plan ? &world->state.singletons[plan->body->access[access - system->body.access].index] : NULL;
}

const weft_type *weft_system_local_type(const weft_system *system, const char *param) {
    const weft_access *access = local_access(system, param);
    return access ? access->target : NULL;
}

const void *weft_system_local_read(const weft_world *world, const weft_system *system, const char *param) {
    const weft_access *access = local_access(system, param);
    const singleton *s =
        access && world_is_outside_view(world, __func__) ? local_singleton(world, system, access) : NULL;
    return s ? s->value : NULL;
}

weft_status weft_system_local_set(weft_world *world, const weft_system *system, const char *param, const void *value) {
    const weft_access *access = local_access(system, param);
    if (!access) {
        return WEFT_NOT_FOUND;
    }
    singleton *s = local_singleton(world, system, access);
    if (!s || !world_enter_quietly(world, __func__)) {
        return WEFT_MISTAKE;
    }
    weft_call call = {"set_local",     &system->body.label, access->part, .type = access->target,
                      .values = value, .count = 1};
    bool told = observe_begin(world, &call);
    return observe_end(world, told,
                       world_leave(world, singleton_assign(&world->mem, s, value) ? WEFT_OK : WEFT_NO_MEMORY));
}

weft_world *weft_subapp_find(weft_world *world, const char *name) {
    if (!world_enter_quietly(world, __func__)) {
        return NULL;
    }
    world_wait_for_subapps(world);
    for (size_t i = 0; name && i < world->subapps.count; i++) {
        if (strcmp(world->subapps.items[i]->app->app->name, name) == 0) {
            return world->subapps.items[i];
        }
    }
    return NULL;
}
