/* The public functions on factories. */
#include "weft/factory.h"
#include "setup.h"

#include <stdarg.h>
#include <stdio.h>

/* More ranges than threads let a thread that was slow to wake, or drew cheap worlds, even things out. */
enum { RANGES_PER_THREAD = 16 };

static void free_factory(weft_factory *factory) {
    thread_pool_destroy(factory->pool);
    background_thread_destroy(factory->background);
    if (factory->plan) {
        plan_release(factory->plan);
    }
    memory last;
    memory_init(&last, factory->config.allocator);
    FREE(&last, weft_factory, factory, 1);
}

weft_factory *weft_factory_create(const weft_schema *schema, const weft_config *config) {
    weft_config whole;
    memory first;
    if (!config_complete(&whole, config)) {
        return NULL;
    }
    memory_init(&first, whole.allocator);
    weft_factory *factory = NEW(&first, weft_factory, 1);
    if (!factory) {
        return NULL;
    }
    factory->config = whole;
    memory_init(&factory->mem, whole.allocator);
    factory->plan = plan_create(schema, whole.allocator);
    factory->pool = factory->plan ? thread_pool_create(&factory->mem, whole.threads, whole.jobs) : NULL;
    bool ok = factory->pool != NULL;
    for (size_t i = 0; ok && i < schema->app_count; i++) {
        const app_plan *app = &factory->plan->apps[i];
        factory->stays_on_caller = factory->stays_on_caller || app->ties_to_thread;
        if (app->has_background && !factory->background) {
            factory->background = background_thread_create(&factory->mem);
            ok = factory->background != NULL;
        }
    }
    if (!ok) {
        free_factory(factory);
    }
    return ok ? factory : NULL;
}

weft_status weft_factory_destroy(weft_factory *factory) {
    if (factory && atomic_load(&factory->world_count) != 0) {
        return weft_factory_mistake(factory, "%s: its worlds must be destroyed first", __func__);
    }
    if (factory) {
        free_factory(factory);
    }
    return WEFT_OK;
}

weft_world *weft_factory_create_world(weft_factory *factory) {
    weft_world *world = world_create(factory->plan, &factory->config, factory);
    atomic_fetch_add(&factory->world_count, world ? 1 : 0);
    return world;
}

weft_status weft_factory_destroy_world(weft_factory *factory, weft_world *world) {
    if (world && world->factory != factory) {
        return weft_factory_mistake(factory, "%s: the world is not one of this factory's", __func__);
    }
    if (world && !world_destroy(world, __func__)) {
        return WEFT_MISTAKE;
    }
    atomic_fetch_sub(&factory->world_count, world ? 1 : 0);
    return WEFT_OK;
}

typedef struct world_visit {
    weft_world *const *worlds;
    void (*visit)(weft_world *world, size_t index, void *user);
    void *user;
} world_visit;

static void visit_range(void *data, size_t first, size_t count) {
    const world_visit *v = data;
    for (size_t i = first; i < first + count; i++) {
        if (v->worlds[i]) {
            v->visit(v->worlds[i], i, v->user);
        }
    }
}

void weft_factory_visit(weft_factory *factory, weft_world *const *worlds, size_t count,
                        void (*visit)(weft_world *world, size_t index, void *user), void *user) {
    size_t threads = factory->stays_on_caller ? 1 : thread_pool_threads(factory->pool);
    size_t grain = threads == 1 ? count : count / (threads * RANGES_PER_THREAD) + 1;
    weft_parallel_for((weft_tasks){factory->pool}, count, grain, visit_range, &(world_visit){worlds, visit, user});
}

weft_allocator weft_factory_allocator(const weft_factory *factory) {
    return factory->mem.allocator;
}

weft_status weft_factory_mistake(weft_factory *factory, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return report_mistake(&(reporter){.on_mistake = factory->config.on_mistake, .user = factory->config.user}, "%s",
                          message);
}
