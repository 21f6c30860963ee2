#include "setup.h"

#include "../schedule/hooks.h"
#include "../schedule/load_hooks.h"
#include "../schedule/transitions.h"
#include "../storage/hierarchy.h"
#include "../storage/prefabs.h"
#include "subscriptions.h"

#include <float.h>

static weft_config with_defaults(weft_config config) {
    if (config.fixed_dt == 0) {
        config.fixed_dt = 1.0F / 60;
    }
    if (config.max_fixed_steps == 0) {
        config.max_fixed_steps = 8;
    }
    if (config.max_hook_rounds == 0) {
        config.max_hook_rounds = 10000;
    }
    if (config.max_hook_growth == 0) {
        config.max_hook_growth = 1 << 23;
    }
    if (config.min_handoff_ns == 0) {
        config.min_handoff_ns = DEFAULT_MIN_HANDOFF_NS;
    }
    return config;
}

/* NULL, or what is wrong with a config. */
static const char *config_fault(const weft_config *config) {
    if (!(config->fixed_dt > 0 && config->fixed_dt <= FLT_MAX)) {
        return "fixed_dt must be finite and positive";
    }
    return !config->allocator.allocate != !config->allocator.release ? "an allocator needs both its functions" : NULL;
}

bool config_complete(weft_config *whole, const weft_config *config) {
    *whole = with_defaults(config ? *config : (weft_config){0});
    const char *fault = config_fault(whole);
    if (fault) {
        report_mistake(&(reporter){.on_mistake = whole->on_mistake, .user = whole->user}, "weft_config: %s", fault);
    }
    return !fault;
}

static bool attach_indexes(weft_world *world) {
    bool linked = has_links(&world->app->links);
    world->commit.links = linked ? links_create(&world->app->links, &world->state) : NULL;
    return (!linked || world->commit.links) && indexes_init(&world->indexes, &world->app->indexes, &world->state);
}

/* A sub-app uses the thread pool of its main world. Only a world that will run frames keeps room for its pools. */
static bool attach_scheduler(weft_world *world, bool serial) {
    scheduler *s = world->scheduler = NEW(&world->state.fixed.memory, scheduler, 1);
    if (!s) {
        return false;
    }
    s->app =
        (bound_app){.plan = world->app, .state = &world->state, .indexes = &world->indexes, .commit = &world->commit};
    if (!(serial || pools_init(&world->state.store)) || !attach_indexes(world)) {
        return false;
    }
    if (world->main) {
        s->app.outer = &world->main->state;
        s->app.outer_indexes = &world->main->indexes;
        s->app.pool = world->main->scheduler->app.pool;
    } else if (world->borrowed) {
        s->app.pool = world->borrowed->pool;
    } else {
        s->app.pool = thread_pool_create(&world->mem, world->config.threads, world->config.jobs);
    }
    if (!s->app.pool || !scheduler_init(s, &world->config) || !transitions_init(s)) {
        return false;
    }
    world->state.blocks.tasks = thread_pool_probe(s->app.pool);
    world_refresh_time(world);
    if (world->borrowed) {
        s->background = world->borrowed->background;
        s->among_others = true;
        return true;
    }
    bool wants_background = world->app->has_background && !serial;
    bool wants_overlap = world->app->app->overlap && s->threads > 1;
    s->background = wants_background ? background_thread_create(&world->mem) : NULL;
    world->overlap = wants_overlap ? background_thread_create(&world->mem) : NULL;
    return (!wants_background || s->background) && (!wants_overlap || world->overlap);
}

static bool attach_all(weft_world *world, bool serial) {
    size_t app_count = world->plan->schema->app_count;
    bool ok = attach_scheduler(world, serial) && ARRAY_RESERVE(&world->mem, &world->subapps, app_count - 1);
    for (size_t i = 1; ok && i < app_count; i++) {
        weft_world *subapp = world_create_bare(world->plan, &world->plan->apps[i], &world->config);
        if (!subapp) {
            return false;
        }
        subapp->main = world;
        subapp->borrowed = world->borrowed;
        world->subapps.items[world->subapps.count++] = subapp;
        ok = attach_scheduler(subapp, serial);
    }
    return ok;
}

bool world_attach_serial(weft_world *world) {
    world->config.threads = 1;
    world->config.jobs = (weft_jobs){0};
    if (world->app == &world->plan->apps[0]) {
        return attach_all(world, true);
    }
    weft_world *main_world = world_create_bare(world->plan, &world->plan->apps[0], &world->config);
    if (!main_world || !ARRAY_PUSH(&main_world->mem, &main_world->subapps, world)) {
        weft_world_destroy(main_world);
        return false;
    }
    world->main = main_world;
    return attach_scheduler(main_world, true) && attach_scheduler(world, true);
}

/* Runs the `on_insert` hooks of the resources that a world starts with. */
static bool announce_resources(weft_world *world) {
    world->announced = true;
    for (size_t i = 0; i < world->app->layout.singletons.count; i++) {
        const singleton *s = &world->state.singletons[i];
        if (resource_of(s->info) && s->present) {
            resource_announce(&world->state, s, CHANGE_INSERT_RESOURCE);
        }
    }
    return world_leave(world, WEFT_OK) == WEFT_OK;
}

static bool build_modules(weft_world *world) {
    const weft_schema *schema = world->plan->schema;
    bool ok = announce_resources(world);
    for (size_t i = 0; ok && i < world->subapps.count; i++) {
        ok = announce_resources(world->subapps.items[i]);
    }
    while (ok && world->modules_built < schema->module_count) {
        const weft_module *module = schema->modules[world->modules_built];
        world->in_callback = true;
        ok = !module->build || module->build(world) == WEFT_OK;
        world->in_callback = false;
        world->modules_built += ok;
        ok = ok && (host_queue_is_empty(&world->commit) || weft_world_flush(world) == WEFT_OK);
    }
    return ok;
}

weft_world *world_create(world_plan *plan, const weft_config *config, const shared_threads *borrowed) {
    weft_world *world = world_create_bare(plan, &plan->apps[0], config);
    if (!world) {
        return NULL;
    }
    world->borrowed = borrowed;
    if (!attach_all(world, false) || !build_modules(world)) {
        world_destroy(world, __func__);
        return NULL;
    }
    return world;
}

weft_world *weft_world_create(const weft_schema *schema, const weft_config *config) {
    weft_config whole;
    world_plan *plan = config_complete(&whole, config) ? plan_create(schema, whole.allocator) : NULL;
    if (!plan) {
        return NULL;
    }
    weft_world *world = world_create(plan, &whole, NULL);
    plan_release(plan);
    return world;
}

static bool destroying_runs_hooks(const store *st) {
    for (size_t id = 0; id < st->layout->component_count; id++) {
        if ((st->components[id].hooked & CHANGE_BIT(CHANGE_DESTROY)) != 0) {
            return true;
        }
    }
    return false;
}

/* Lets the hooks release what they hold. Nobody will read events any more, and what the hooks queue is dropped. */
static void run_final_hooks(weft_world *world) {
    if (!world->announced) {
        return;
    }
    state_take_host_writes(&world->state);
    store_flush(&world->state.store); /* the host may have queued spawns */
    world->state.events.muted = true;
    hooks_unload(&world->scheduler->app, world->plan->schema, CAUSE_DESTROY);
    if (destroying_runs_hooks(&world->state.store)) {
        hierarchy_destroy_all(&world->state.store);
        commit_discard_hooks(&world->commit);
    }
    while (world->modules_built != 0) {
        const weft_module *module = world->plan->schema->modules[--world->modules_built];
        if (module->destroy) {
            module->destroy(world);
        }
    }
    for (size_t i = world->app->layout.singletons.count; i-- != 0;) {
        const weft_resource *resource = resource_of(world->state.singletons[i].info);
        if (resource) {
            hooks_run_on_resource(&world->scheduler->app, resource, resource->on_remove ? NULL : resource->on_unload);
            resource_remove(&world->state, &world->state.singletons[i]);
        }
    }
    commit_discard_hooks(&world->commit);
}

static void free_world(weft_world *world) {
    host_queue_forget(&world->commit);
    if (world->sync) {
        world->free_sync(world);
    }
    background_thread_destroy(world->overlap);
    if (world->scheduler) {
        if (!world->main && !world->borrowed) {
            thread_pool_destroy(world->scheduler->app.pool);
        }
        if (!world->borrowed) {
            background_thread_destroy(world->scheduler->background);
        }
        world->state.blocks.tasks = (task_probe){0};
        scheduler_free(world->scheduler);
        world->scheduler = NULL;
    }
    commit_free_queues(&world->commit);
    indexes_release(&world->indexes);
    links_release(world->commit.links);
    subscriptions_free(world);
    ARRAY_FREE(&world->mem, &world->subapps);
    world_free_bare(world);
}

bool world_destroy(weft_world *world, const char *function) {
    if (world_holds_templates(world) && !world->in_callback) {
        free_world(world);
        return true;
    }
    if (!world_enter_idle(world, function)) {
        return false;
    }
    if (world->main || world->in_callback) {
        const char *why =
            world->main ? "a sub-app is destroyed with its main world" : "the world is only lent to this hook";
        report_mistake(&world->report, "%s: %s", function, why);
        return false;
    }
    observers_free(world);
    world->in_callback = true; /* for the modules' destroy hooks */
    world_wait_for_subapps(world);
    if (world->announced && world->scheduler->app.pool) { /* tasks may be using its heap */
        thread_pool_drain(world->scheduler->app.pool);
    }
    for (size_t i = world->subapps.count; i-- != 0;) {
        run_final_hooks(world->subapps.items[i]);
    }
    run_final_hooks(world);
    weft_trace_stop(world);
    for (size_t i = 0; i < world->subapps.count; i++) {
        weft_trace_stop(world->subapps.items[i]);
        free_world(world->subapps.items[i]);
    }
    free_world(world);
    return true;
}

void weft_world_destroy(weft_world *world) {
    if (world && world->borrowed && !world->main) {
        report_mistake(&world->report, "%s: only its group or its factory may destroy this world", __func__);
    } else if (world) {
        world_destroy(world, __func__);
    }
}
