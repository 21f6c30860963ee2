/* Finding schedules, systems, sets and sub-apps by name, and switching systems and sets on and off. */
#include "../types/resolve.h"
#include "world.h"

const weft_schedule *weft_schedule_find(const weft_world *world, const char *name) {
    name_resolver resolver = resolver_for_schema(world->plan->schema);
    for (size_t i = 0; i < world->app->app->plan_count; i++) {
        const weft_schedule *schedule = world->app->schedules[i].schedule;
        resolver_offer(&resolver, string_view_of(name), &schedule->label, schedule);
    }
    return resolver.found;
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

static weft_status set_enabled(weft_world *world, const char *function, const void *system_or_set, bool enabled) {
    if (!system_or_set) {
        return WEFT_NOT_FOUND;
    }
    bool *flag = enabled_flag(world, system_or_set);
    if (!flag || !world_enter(world, function)) {
        return WEFT_MISTAKE;
    }
    *flag = enabled;
    return WEFT_OK;
}

weft_status weft_system_enable(weft_world *world, const weft_system *system, bool enabled) {
    return set_enabled(world, __func__, system, enabled);
}

weft_status weft_set_enable(weft_world *world, const weft_set *set, bool enabled) {
    return set_enabled(world, __func__, set, enabled);
}

bool weft_system_enabled(const weft_world *world, const weft_system *system) {
    const bool *flag = enabled_flag(world, system);
    return flag && *flag;
}

bool weft_set_enabled(const weft_world *world, const weft_set *set) {
    const bool *flag = enabled_flag(world, set);
    return flag && *flag;
}

weft_world *weft_subapp_find(weft_world *world, const char *name) {
    if (!world_enter(world, __func__)) {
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
