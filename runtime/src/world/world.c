#include "world.h"

#include "../storage/verify.h"
#include "weft/inspect.h"

#include <stdarg.h>
#include <stdio.h>

static weft_world *create_with_layout(world_plan *plan, const app_plan *app, const state_layout *layout,
                                      const weft_config *config) {
    memory first;
    memory_init(&first, config->allocator);
    weft_world *world = NEW(&first, weft_world, 1);
    if (!world) {
        return NULL;
    }
    memory_init(&world->mem, config->allocator);
    world->report.on_mistake = config->on_mistake;
    world->report.user = config->user;
    world->plan = plan_retain(plan);
    world->app = app;
    world->template_stamp = world->state.store.last_own_names.store = atomic_fetch_add(&plan->stores_made, 1);
    world->config = *config;
    world->commit.context = (command_context){.state = &world->state, .world = world};
    world->commit.report = &world->report;
    world->commit.max_hook_rounds = config->max_hook_rounds;
    world->commit.max_hook_growth = config->max_hook_growth;
    if (!state_init(&world->state, layout, &world->mem, &world->report)) {
        world_free_bare(world);
        return NULL;
    }
    return world;
}

weft_world *world_create_bare(world_plan *plan, const app_plan *app, const weft_config *config) {
    return create_with_layout(plan, app, &app->layout, config);
}

weft_world *world_create_templates(const weft_world *world) {
    return create_with_layout(world->plan, world->app, &world->app->template_layout, &world->config);
}

void world_free_bare(weft_world *world) {
    ASSERT(!world->scheduler);
    if (world->state.templates) {
        world_free_bare(world_templates(world));
    }
    if (world->free_outside) {
        world->free_outside(world);
    }
    state_free(&world->state);
    plan_release(world->plan);
    memory last;
    memory_init(&last, world->config.allocator);
    FREE(&last, weft_world, world, 1);
}

/* ---- The bracket around the host's changes ---- */

static WEFT_NOINLINE bool refuse_inside_body(weft_world *world, const char *function) {
    report_mistake(&world->report,
                   "%s was called inside a system or a hook, which may only queue changes: "
                   "declare a command, or make the system exclusive",
                   function);
    return false;
}

inline bool world_enter_quietly(weft_world *world, const char *function) {
    if (world->state.read_only) {
        return refuse_inside_body(world, function);
    }
    if (!world_is_running(world)) {
        world->commit.fault = WEFT_OK;
        atomic_store_explicit(&world->mem.refused, false, memory_order_relaxed);
        if (world->state.blocks.pending && world->announced) {
            state_reclaim_between_calls(&world->state);
        }
    }
    atomic_store_explicit(&world->state.blocks.met_stale, false, memory_order_relaxed);
    store_flush(&world->state.store); /* an exclusive system may have queued spawns */
    return true;
}

bool world_enter(weft_world *world, const char *function) {
    bool entered = world_enter_quietly(world, function);
    if (entered) {
        observe_change(world);
    }
    return entered;
}

bool world_enter_idle(weft_world *world, const char *function) {
    if (world_holds_templates(world)) {
        report_mistake(&world->report, "%s: this world holds only templates", function);
        return false;
    }
    if (!world->state.read_only && world_is_running(world)) {
        report_mistake(&world->report, "%s was called while the world was running: call it between updates", function);
        return false;
    }
    return world_enter_quietly(world, function);
}

/* Indexes, and queues of commands and events, can only be trimmed when nothing is running. */
static WEFT_NOINLINE void trim_queues(weft_world *world) {
    world->commit.context.trim_wanted = false;
    bodies_trim(&world->scheduler->app);
    commit_free_queues(&world->commit);
    indexes_release(&world->indexes);
    query_cache_trim(&world->state.query_cache);
    links_release(world->commit.links);
    event_bus_trim(&world->state.events);
    state_trim_blocks(&world->state);
}

weft_status world_leave(weft_world *world, weft_status status) {
    if (status == WEFT_NO_MEMORY && atomic_load_explicit(&world->state.blocks.met_stale, memory_order_relaxed)) {
        status = WEFT_MISTAKE;
    }
    commit_hooks(&world->commit);
    if (world_is_running(world)) {
        return status;
    }
    if (world->commit.context.trim_wanted && world->scheduler) {
        trim_queues(world);
    }
    if (status == WEFT_OK) {
        status = world->commit.fault;
    }
    if (status == WEFT_OK && atomic_load_explicit(&world->mem.refused, memory_order_relaxed)) {
        status = WEFT_NO_MEMORY;
    }
    return status;
}

static WEFT_NOINLINE weft_status apply_observed(weft_world *world, command *cmd) {
    bool told = observers_begin_command(world, cmd);
    return observe_end(world, told, world_leave(world, command_apply(&world->commit.context, cmd)));
}

inline weft_status world_apply(weft_world *world, const char *function, command *cmd) {
    bool lacks_target = !cmd->target && command_describe(cmd->kind)->target != TARGET_NONE; /* which was reported */
    if (lacks_target || !world_enter_quietly(world, function)) {
        return WEFT_MISTAKE;
    }
    if (observe_is_due(world)) {
        return apply_observed(world, cmd);
    }
    return world_leave(world, command_apply(&world->commit.context, cmd));
}

bool world_is_flushed(const weft_world *world, const char *function) {
    if (!host_queue_is_empty(&world->commit)) {
        report_mistake(world_reporter(world), "%s: the host has queued commands: call weft_world_flush first",
                       function);
    }
    return host_queue_is_empty(&world->commit);
}

WEFT_NOINLINE void world_refuse_view(const weft_world *world, const char *function) {
    report_mistake(world_reporter(world),
                   "%s was called inside a body, whose view only reads entities, resources and events: "
                   "declare the access, or make the system exclusive",
                   function);
}

WEFT_NOINLINE void world_report_unknown(const weft_world *world, const weft_label *label) {
    if (!label) {
        report_mistake(world_reporter(world), "a component, resource, event, prefab or pool is NULL: "
                                              "was it sought by a name that the schema does not have?");
        return;
    }
    if (world_holds_templates(world)) {
        report_mistake(world_reporter(world), "'%s.%s' is not part of this world, which holds only templates",
                       label->module, label->name);
        return;
    }
    const char *for_app = world->plan->schema->app_count > 1 ? " for the main app" : "";
    report_mistake(world_reporter(world), "'%s.%s' is not part of this world, which was made from the schema '%s'%s%s",
                   label->module, label->name, world_project(world), world->main ? " for the sub-app " : for_app,
                   world->main ? world->app->app->name : "");
}

void world_refresh_time(weft_world *world) {
    world->scheduler->app.now = weft_world_time(world);
}

/* The request to exit that ended a run goes with the stop. The next update then starts each app that needs it. */
void world_resume(weft_world *world) {
    world_refresh_time(world);
    if (world->main) {
        world->main->started_here = false;
    } else if (world->stopped_here) {
        world->started_here = world->stopped_here = false;
        for (size_t i = 0; i <= world->subapps.count; i++) {
            command_context *context = &(i == 0 ? world : world->subapps.items[i - 1])->commit.context;
            context->exit_requested = false;
            context->exit_code = 0;
        }
    }
}

void world_wait_for_subapps(weft_world *world) {
    for (size_t i = 0; i < world->subapps.count; i++) {
        if (world->subapps.items[i]->overlap) {
            background_thread_wait(world->subapps.items[i]->overlap);
        }
    }
}

/* ---- The host's calls on the world as a whole ---- */

weft_time weft_world_time(const weft_world *world) {
    const world_clock *clock = world->state.clock;
    float alpha = (float)(clock->owed / (double)world->config.fixed_dt);
    return (weft_time){clock->dt, alpha < 1 ? alpha : 1, clock->elapsed, clock->frame, clock->tick};
}

const weft_schema *weft_world_schema(const weft_world *world) {
    return world->plan->schema;
}

void *weft_world_user(const weft_world *world) {
    return world->config.user;
}

weft_allocator weft_world_allocator(const weft_world *world) {
    return world->mem.allocator;
}

weft_heap weft_world_heap(weft_world *world) {
    return (weft_heap){&world->mem};
}

weft_tasks weft_world_tasks(weft_world *world) {
    return (weft_tasks){world->scheduler->app.pool};
}

const char *weft_world_error(const weft_world *world) {
    return world->report.message;
}

weft_status weft_world_mistake(weft_world *world, const char *message) {
    return report_mistake(&world->report, "%s", message);
}

weft_status weft_world_fail(const weft_world *world, weft_status status, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return report_error(world_reporter(world), status, "%s", message);
}

weft_status weft_world_clear(weft_world *world) {
    return world_apply(world, __func__, &(command){.kind = WEFT_COMMAND_CLEAR_WORLD});
}

weft_status weft_world_trim(weft_world *world) {
    return world_apply(world, __func__, &(command){.kind = WEFT_COMMAND_TRIM});
}

const char *weft_world_verify(const weft_world *world) {
    return world_is_outside_view(world, __func__) ? store_verify(&world->state.store) : NULL;
}

const weft_query_state *weft_world_query_state(const weft_world *world, const weft_query *query) {
    const query_state *q = ptr_map_get(&world->state.queries, query);
    for (size_t i = 0; world->state.read_only && i < query->term_count; i++) {
        if (role_writes(query->terms[i].role) && !world_is_outside_view(world, "a query that writes")) {
            return NULL;
        }
    }
    return world_require(world, (void *)q, &(weft_label){query->name, "query", NULL});
}
