/* Finding schedules, systems, sets and sub-apps by name, and switching systems and sets. */
#include "../types/resolve.h"
#include "world.h"

const weft_schedule *weft_schedule_find(const weft_world *world, const char *name) {
    name_resolver resolver = resolver_for_schema(world->schema);
    for (size_t i = 0; i < world->app->plan_count; i++) {
        const weft_schedule *schedule = world->app->plans[i].schedule;
        resolver_offer(&resolver, string_view_of(name), &schedule->label, schedule);
    }
    return resolver.found;
}

const weft_system *weft_system_at(const weft_world *world, size_t index) {
    return index < world->scheduler.units.count ? world->scheduler.units.items[index].system : NULL;
}

const weft_system *weft_system_find(const weft_world *world, const char *name) {
    name_resolver resolver = resolver_for_schema(world->schema);
    for (size_t i = 0; i < world->scheduler.units.count; i++) {
        const weft_system *system = weft_system_at(world, i);
        resolver_offer(&resolver, string_view_of(name), &system->body.label, system);
    }
    return resolver.found;
}

const weft_set *weft_set_find(const weft_world *world, const char *name) {
    name_resolver resolver = resolver_for_schema(world->schema);
    for (size_t m = 0; m < world->schema->module_count; m++) {
        const weft_module *module = world->schema->modules[m];
        for (size_t i = 0; i < module->set_count; i++) {
            resolver_offer(&resolver, string_view_of(name), &module->sets[i]->label, module->sets[i]);
        }
    }
    return resolver.found;
}

weft_label weft_system_label(const weft_system *system) {
    return system ? system->body.label : (weft_label){0};
}

static bool *system_switch(const weft_world *world, const weft_system *system) {
    const unit *u = system ? world_find(world, &world->scheduler.known, system) : NULL;
    return u ? &u->state->enabled : NULL;
}

static bool *set_switch(const weft_world *world, const weft_set *set) {
    return set ? world_find(world, &world->scheduler.known, set) : NULL;
}

static weft_status throw_switch(weft_world *world, const char *function, bool *lever, bool enabled) {
    if (!lever || !world_enter(world, function)) {
        return WEFT_MISTAKE;
    }
    *lever = enabled;
    return WEFT_OK;
}

weft_status weft_system_enable(weft_world *world, const weft_system *system, bool enabled) {
    return system ? throw_switch(world, __func__, system_switch(world, system), enabled) : WEFT_NOT_FOUND;
}

weft_status weft_set_enable(weft_world *world, const weft_set *set, bool enabled) {
    return set ? throw_switch(world, __func__, set_switch(world, set), enabled) : WEFT_NOT_FOUND;
}

bool weft_system_enabled(const weft_world *world, const weft_system *system) {
    const bool *lever = system_switch(world, system);
    return lever && *lever;
}

bool weft_set_enabled(const weft_world *world, const weft_set *set) {
    const bool *lever = set_switch(world, set);
    return lever && *lever;
}

weft_world *weft_subapp_find(weft_world *world, const char *name) {
    if (!world_enter(world, __func__)) {
        return NULL;
    }
    subapps_wait(world);
    for (size_t i = 0; name && i < world->subapps.count; i++) {
        if (strcmp(world->subapps.items[i]->app->name, name) == 0) {
            return world->subapps.items[i];
        }
    }
    return NULL;
}
