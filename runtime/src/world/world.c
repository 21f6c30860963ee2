/* Making and destroying worlds, and the bracket around every call that changes one. */
#include "world.h"

#include "../frame/hooks.h"
#include "../storage/lifetime.h"
#include "../storage/verify.h"

#include <float.h>

static weft_config with_defaults(weft_config config) {
    config.fixed_dt = config.fixed_dt != 0 ? config.fixed_dt : 1.0F / 60;
    config.max_fixed_steps = config.max_fixed_steps != 0 ? config.max_fixed_steps : 8;
    config.max_hook_rounds = config.max_hook_rounds != 0 ? config.max_hook_rounds : 10000;
    config.min_handoff_ns = config.min_handoff_ns != 0 ? config.min_handoff_ns : 40000;
    return config;
}

static weft_world *allocate_world(const weft_schema *schema, const weft_app *app, const weft_config *config) {
    memory first;
    memory_init(&first, config->allocator);
    weft_world *world = NEW(&first, weft_world, 1);
    if (world) {
        memory_init(&world->mem, config->allocator);
        world->report.on_mistake = config->on_mistake;
        world->report.user = config->user;
        world->schema = schema;
        world->app = app;
        world->config = *config;
        world->realm.mem = &world->mem;
        world->realm.report = &world->report;
        world->realm.world = world;
        world->realm.max_hook_rounds = config->max_hook_rounds;
        world->scheduler.realm = &world->realm;
        world->scheduler.min_handoff_ns = config->min_handoff_ns;
        world->scheduler.one_by_one = config->one_by_one;
    }
    return world;
}

/* The first stage: everything registers with the store. A sub-app registers with the main world's too. */
static bool wire_world(weft_world *world, thread_pool *crew) {
    world->realm.tasks.workers = world->scheduler.crew = crew;
    world->scheduler.threads = thread_pool_threads(crew);
    if (world->app->overlap && world->scheduler.threads > 1) {
        world->overlap = background_thread_create(&world->mem);
        if (!world->overlap) {
            return false;
        }
    }
    return realm_init(&world->realm, world->schema) && hooks_init(&world->realm) &&
           scheduler_init(&world->scheduler, world->main ? &world->main->realm : NULL, world->schema, world->app);
}

static bool open_world(weft_world *world) {
    store *st = &world->realm.store;
    return store_open(st) && lifetime_hold_pools(st) && actors_open(&world->realm);
}

static bool set_up(weft_world *world) {
    const weft_schema *schema = world->schema;
    thread_pool *crew = thread_pool_create(&world->mem, world->config.threads, world->config.jobs);
    bool ok = crew && wire_world(world, crew) && ARRAY_RESERVE(&world->mem, &world->subapps, schema->app_count - 1);
    for (size_t i = 1; ok && i < schema->app_count; i++) {
        weft_world *subapp = allocate_world(schema, &schema->apps[i], &world->config);
        ok = subapp != NULL;
        if (subapp) {
            subapp->main = world;
            subapp->scheduler.dormant = world->scheduler.dormant;
            world->subapps.items[world->subapps.count++] = subapp;
            ok = wire_world(subapp, crew);
        }
    }
    ok = ok && open_world(world);
    for (size_t i = 0; ok && i < world->subapps.count; i++) {
        ok = open_world(world->subapps.items[i]);
    }
    return ok;
}

static bool come_alive(weft_world *world) {
    world->alive = true;
    resources_announce(&world->realm);
    return world_leave(world, WEFT_OK) == WEFT_OK;
}

static bool build_modules(weft_world *world) {
    bool ok = come_alive(world);
    for (size_t i = 0; ok && i < world->subapps.count; i++) {
        ok = come_alive(world->subapps.items[i]);
    }
    while (ok && world->modules_built < world->schema->module_count) {
        const weft_module *module = world->schema->modules[world->modules_built];
        world->lent = true;
        ok = !module->build || module->build(world) == WEFT_OK;
        world->lent = false;
        world->modules_built += ok ? 1 : 0;
    }
    return ok;
}

weft_world *weft_world_create(const weft_schema *schema, const weft_config *config) {
    weft_config whole = with_defaults(config ? *config : (weft_config){0});
    const char *fault = !(whole.fixed_dt > 0 && whole.fixed_dt <= FLT_MAX) ? "fixed_dt must be finite and positive"
                        : !whole.allocator.allocate != !whole.allocator.release
                            ? "an allocator needs both its functions"
                            : NULL;
    if (fault) {
        report_mistake(&(reporter){.on_mistake = whole.on_mistake, .user = whole.user}, "weft_config: %s", fault);
        return NULL;
    }
    weft_world *world = allocate_world(schema, &schema->apps[0], &whole);
    if (world && !(set_up(world) && build_modules(world))) {
        weft_world_destroy(world);
        return NULL;
    }
    return world;
}

weft_world *world_create_twin(const weft_world *world) {
    weft_config config = world->config;
    config.threads = 1;
    config.jobs = (weft_jobs){0};
    weft_world *twin = allocate_world(world->schema, &world->schema->apps[0], &config);
    if (!twin) {
        return NULL;
    }
    twin->scheduler.dormant = true;
    if (!set_up(twin)) {
        weft_world_destroy(twin);
        return NULL;
    }
    return twin;
}

/* Lets the hooks release what they hold. What they queue is dropped. */
static void wind_down(weft_world *world) {
    realm *r = &world->realm;
    if ((r->store.notices & (1U << WEFT_HOOK_REMOVE | 1U << WEFT_HOOK_RELEASE)) != 0) {
        lifetime_destroy_all(&r->store);
        commit_abandon_hooks(r);
    }
    while (world->modules_built != 0) {
        const weft_module *module = world->schema->modules[--world->modules_built];
        if (module->destroy) {
            module->destroy(world);
        }
    }
    for (size_t i = r->resources.count; i-- != 0;) {
        resource_remove(r, &r->resources.items[i]);
    }
    commit_abandon_hooks(r);
}

static void free_world(weft_world *world) {
    memory last;
    memory_init(&last, world->config.allocator);
    if (world->free_state) {
        world->free_state(world);
    }
    background_thread_destroy(world->overlap);
    if (!world->main) {
        thread_pool_destroy(world->scheduler.crew);
    }
    subscribers_free(world);
    scheduler_free(&world->scheduler);
    actors_free(&world->realm);
    realm_free(&world->realm);
    ARRAY_FREE(&world->mem, &world->subapps);
    FREE(&last, weft_world, world, 1);
}

void weft_world_destroy(weft_world *world) {
    if (!world || !world_enter_idle(world, __func__)) {
        return;
    }
    if (world->main || world->lent) {
        report_mistake(&world->report, "%s: %s", __func__,
                       world->main ? "a sub-app is destroyed with its main world"
                                   : "the world is only lent to this hook");
        return;
    }
    world->lent = true; /* to the modules' destroy hooks */
    subapps_wait(world);
    if (world->scheduler.crew) {
        thread_pool_drain(world->scheduler.crew);
    }
    for (size_t i = world->subapps.count; i-- != 0;) {
        if (world->subapps.items[i]->alive) {
            wind_down(world->subapps.items[i]);
        }
    }
    if (world->alive) {
        wind_down(world);
    }
    weft_trace_stop(world);
    for (size_t i = 0; i < world->subapps.count; i++) {
        weft_trace_stop(world->subapps.items[i]);
        free_world(world->subapps.items[i]);
    }
    free_world(world);
}

WEFT_NOINLINE void world_report_stranger(const weft_world *world, const weft_label *label) {
    if (!label) {
        report_mistake(world_reporter(world), "a component, resource, event, prefab or pool is NULL: "
                                              "was it sought by a name that the schema does not have?");
        return;
    }
    const char *project = world->schema->modules[world->schema->module_count - 1]->name;
    report_mistake(world_reporter(world), "'%s.%s' is not part of this world, which was made from the schema '%s'%s%s",
                   label->module, label->name, project,
                   world->main                 ? " for the sub-app "
                   : world->subapps.count != 0 ? " for the main app"
                                               : "",
                   world->main ? world->app->name : "");
}

bool world_enter(weft_world *world, const char *function) {
    if (world->realm.busy) {
        report_mistake(&world->report,
                       "%s was called inside a system or a hook, which may only queue changes: "
                       "declare a command, or make the system exclusive",
                       function);
        return false;
    }
    if (world->depth == 0 && !world->realm.in_hook_round) {
        world->realm.fault = WEFT_OK;
        atomic_store_explicit(&world->mem.refused, false, memory_order_relaxed);
    }
    lifetime_settle(&world->realm.store); /* an exclusive system may have queued spawns */
    return true;
}

bool world_enter_idle(weft_world *world, const char *function) {
    if (!world->realm.busy && (world->depth != 0 || world->realm.in_hook_round)) {
        report_mistake(&world->report, "%s was called while the world was running: call it between updates", function);
        return false;
    }
    return world_enter(world, function);
}

/* Queues and events can only be trimmed when nothing is running. */
static void trim_buffers(realm *r) {
    r->trim_wanted = false;
    actors_trim(r);
    queue_free(r->mem, &r->hook_commands);
    queue_free(r->mem, &r->hook_round);
    for (size_t i = 0; i < r->channels.count; i++) {
        value_vec_trim(r->mem, &r->channels.items[i]->staged);
        value_vec_trim(r->mem, &r->channels.items[i]->published);
    }
}

weft_status world_leave(weft_world *world, weft_status status) {
    realm *r = &world->realm;
    commit_hooks(r);
    if (world->depth != 0 || r->in_hook_round) {
        return status;
    }
    if (r->trim_wanted) {
        trim_buffers(r);
    }
    if (status != WEFT_OK || r->fault != WEFT_OK) {
        return status != WEFT_OK ? status : r->fault;
    }
    return atomic_load_explicit(&world->mem.refused, memory_order_relaxed) ? WEFT_NO_MEMORY : WEFT_OK;
}

weft_status world_perform(weft_world *world, const char *function, order o) {
    return world_enter(world, function) ? world_leave(world, commit_order(&world->realm, &o)) : WEFT_MISTAKE;
}

const weft_schema *weft_world_schema(const weft_world *world) {
    return world->schema;
}

void *weft_world_user(const weft_world *world) {
    return world->config.user;
}

const char *weft_world_error(const weft_world *world) {
    return world->report.message;
}

weft_status weft_world_mistake(weft_world *world, const char *message) {
    return report_mistake(&world->report, "%s", message);
}

weft_heap weft_world_heap(weft_world *world) {
    return (weft_heap){&world->mem};
}

weft_tasks weft_world_tasks(weft_world *world) {
    return world->realm.tasks;
}

weft_status weft_world_clear(weft_world *world) {
    return world_perform(world, __func__, (order){.kind = WEFT_ACCESS_CLEAR_WORLD});
}

weft_status weft_world_trim(weft_world *world) {
    return world_perform(world, __func__, (order){.kind = WEFT_ACCESS_TRIM});
}

const char *weft_world_verify(const weft_world *world) {
    return store_verify(&world->realm.store);
}

const weft_query_state *weft_world_query_state(const weft_world *world, const weft_query *query) {
    const weft_query_state *search = ptr_map_get(&world->realm.known, query);
    if (!search) {
        world_report_stranger(world, &(weft_label){query->name, "query", NULL});
    }
    return search;
}
