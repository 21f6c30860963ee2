#include "bound_body.h"

#include "../query/tracker.h"

static void put_pointer(char *ctx, size_t offset, const void *pointer) {
    memcpy(ctx + offset, (const void *)&pointer, sizeof pointer);
}

static world_state *state_of(const bound_app *app, const weft_access *access) {
    return access->outer ? app->outer : app->state;
}

/* No two jobs share a cache line. */
static void *alloc_for_job(bound_body *b, size_t size, size_t align) {
    return memory_alloc_zeroed(&b->app->state->fixed.memory, 1, round_up(size, CACHE_LINE),
                               max_size(align, CACHE_LINE));
}

static bool add_reducers(bound_body *b, job_context *job) {
    job->reducers = alloc_for_job(b, b->plan->reducer_count * sizeof(reducer), _Alignof(reducer));
    bool ok = job->reducers != NULL;
    for (size_t line = 0; ok && line < b->body->access_count; line++) {
        access_plan planned = b->plan->access[line];
        if (b->body->access[line].kind == WEFT_ACCESS_REDUCE && !job->reducers[planned.index].reduction) {
            const weft_reduction *reduction = b->body->access[line].target;
            const component_store *c = reduction->resource ? NULL : job->accessors[planned.second].target;
            ok = reducer_init(&job->reducers[planned.index], reduction, b->app->state, &b->body->label, c,
                              thread_pool_threads(b->app->pool));
        }
    }
    return ok;
}

static bool add_scratch(bound_body *b, job_context *job) {
    job->scratch = alloc_for_job(b, sizeof(scratch_space), _Alignof(scratch_space));
    if (job->scratch) {
        *job->scratch = (scratch_space){.mem = b->app->state->mem, .report = b->app->state->query_cache.report};
    }
    return job->scratch != NULL;
}

static command_queue *queue_of_job(const bound_body *b, job_context *job) {
    if (b->plan->role == BODY_HOST) {
        return &b->app->commit->host_commands;
    }
    return b->plan->role == BODY_HOOK ? &b->app->commit->hook_commands : &job->commands;
}

static bool add_job(bound_body *b) {
    job_context *job = alloc_for_job(b, sizeof(job_context), _Alignof(job_context));
    if (!job) {
        return false;
    }
    job->ctx = alloc_for_job(b, b->body->context_size, b->body->context_align);
    job->accessors = alloc_for_job(b, b->plan->accessor_count * sizeof(accessor), _Alignof(accessor));
    if (!job->ctx || !job->accessors) {
        return false;
    }
    command_queue *queue = queue_of_job(b, job);
    for (size_t line = 0; line < b->body->access_count; line++) {
        const weft_access *access = &b->body->access[line];
        if (access->kind >= WEFT_ACCESS_LOOKUP) {
            accessor_init(&job->accessors[b->plan->access[line].index], access, state_of(b->app, access), &b->source,
                          queue);
        }
    }
    prefetcher_init(&job->prefetcher, b->each, job->accessors, b->plan->accessor_count);
    return (b->plan->reducer_count == 0 || add_reducers(b, job)) && (!b->plan->has_scratch || add_scratch(b, job)) &&
           ARRAY_PUSH(&b->app->state->fixed.memory, &b->jobs, job);
}

static void put_accessors(const bound_body *b, const job_context *job) {
    for (size_t line = 0; line < b->body->access_count; line++) {
        const weft_access *access = &b->body->access[line];
        if (access->kind >= WEFT_ACCESS_LOOKUP) {
            put_pointer(job->ctx, access->offset, &job->accessors[b->plan->access[line].index]);
        } else if (access->kind == WEFT_ACCESS_REDUCE) {
            put_pointer(job->ctx, access->offset, &job->reducers[b->plan->access[line].index]);
        } else if (access->kind == WEFT_ACCESS_SCRATCH) {
            put_pointer(job->ctx, access->offset, job->scratch);
        }
    }
}

size_t body_split(bound_body *b, size_t count) {
    while (b->jobs.count < count && add_job(b)) {
    }
    count = min_size(count, b->jobs.count);
    for (size_t i = 1; i < count; i++) {
        memcpy(b->jobs.items[i]->ctx, b->ctx, b->body->context_size);
        put_accessors(b, b->jobs.items[i]);
        for (size_t k = 0; k < b->plan->accessor_count; k++) {
            b->jobs.items[i]->accessors[k].shared.main_table = b->jobs.items[0]->accessors[k].shared.main_table;
        }
    }
    b->jobs_used = max_size(b->jobs_used, count);
    return count;
}

static query_state *bind_query(bound_body *b, world_state *state, size_t index) {
    query_state *q = query_state_create(&state->query_cache, &state->fixed.memory, b->plan->queries.items[index]);
    b->tracks_changes = b->tracks_changes || (q && (q->writes_watched || q->info.tracks_changes));
    b->sorts = b->sorts || (q && q->info.query->order_count != 0);
    return b->queries[index] = q;
}

static index_state *bind_index(bound_body *b, const weft_access *access, size_t index) {
    index_state *bound = (access->outer ? b->app->outer_indexes : b->app->indexes)->items[index];
    return ARRAY_PUSH(&b->app->state->fixed.memory, &b->indexes, bound) ? bound : NULL;
}

static tracker *bind_tracker(bound_body *b, access_plan planned) {
    world_state *state = b->app->state;
    tracker *t = NEW(&state->fixed.memory, tracker, 1);
    if (t) {
        *t = (tracker){.query = b->queries[planned.index], .members = state->singletons[planned.second].value};
    }
    return t;
}

/* What a line of the access table refers to in this world, or NULL when there is no memory. */
static void *resolve_access(bound_body *b, const weft_access *access, access_plan planned) {
    world_state *state = state_of(b->app, access);
    switch (access->kind) {
    case WEFT_ACCESS_ENTITIES:
        return &state->store.entities.index;
    case WEFT_ACCESS_HEAP:
        b->settles = true;
        return state->mem;
    case WEFT_ACCESS_TASKS:
        return b->app->pool;
    case WEFT_ACCESS_WORLD:
        return b->app->commit->context.world;
    case WEFT_ACCESS_VIEW:
        return state; /* which is its world's first member */
    case WEFT_ACCESS_LOCAL:
        return state->singletons[planned.index].value;
    case WEFT_ACCESS_QUERY:
        return bind_query(b, state, planned.index);
    case WEFT_ACCESS_INDEX:
        return bind_index(b, access, planned.index);
    case WEFT_ACCESS_READ_RESOURCE:
    case WEFT_ACCESS_WRITE_RESOURCE:
        return &state->singletons[planned.index];
    case WEFT_ACCESS_ENTERED:
        return bind_tracker(b, planned);
    case WEFT_ACCESS_LEFT:
        ASSERT(b->refreshed.items[b->refreshed.count - 1].kind == WEFT_ACCESS_ENTERED);
        return b->refreshed.items[b->refreshed.count - 1].source;
    case WEFT_ACCESS_EVENTS:
        return &state->events.queues[planned.index].readers[planned.second];
    case WEFT_ACCESS_COMPUTED:
    case WEFT_ACCESS_STATE:
        return (void *)access->target;
    default:
        ASSERT(access->kind == WEFT_ACCESS_TIME || access->kind == WEFT_ACCESS_SCHEDULE);
        return b;
    }
}

/* A resource that is not optional goes only as its world ends, which only hooks can see. */
static bool is_always_present(const bound_body *b, const weft_access *access) {
    bool is_resource = access->kind == WEFT_ACCESS_READ_RESOURCE || access->kind == WEFT_ACCESS_WRITE_RESOURCE;
    return is_resource && !((const weft_resource *)access->target)->optional && b->plan->role != BODY_HOOK;
}

static bool bind_access(bound_body *b, const weft_access *access, access_plan planned) {
    if (access->kind >= WEFT_ACCESS_LOOKUP) {
        accessor *a = &b->jobs.items[0]->accessors[planned.index];
        const component_store *c = a->target;
        b->tracks_changes = b->tracks_changes || (access->kind == WEFT_ACCESS_STORE && c->info->watched);
        /* An exclusive system can move rows, and a hook's run is too short to gain. */
        return b->plan->role != BODY_SYSTEM || !may_have_main_table(a) ||
               ARRAY_PUSH(&b->app->state->fixed.memory, &b->refreshed,
                          ((bound_access){WEFT_ACCESS_LOOKUP, .source = a}));
    }
    if (access->kind >= WEFT_ACCESS_SCRATCH) {
        return true;
    }
    bound_access bound = {.kind = access->kind, .offset = access->offset, .source = resolve_access(b, access, planned)};
    bound.hold = access->hold;
    bound.outer = access->outer;
    bound.consumes = access->consumes;
    if (is_always_present(b, access)) {
        put_pointer(b->ctx, access->offset, ((const singleton *)bound.source)->value);
        return true;
    }
    if (bound.source && access->kind < WEFT_ACCESS_TIME) {
        put_pointer(b->ctx, access->offset, bound.source);
        return true;
    }
    return bound.source && ARRAY_PUSH(&b->app->state->fixed.memory, &b->refreshed, bound);
}

/* A system that empties and refills its pools in one run needs no memory for that, nor for finding one empty. */
static bool reserve_pool_commands(bound_body *b) {
    job_context *job = b->jobs.items[0];
    size_t size = 0;
    for (const accessor *a = job->accessors; a != job->accessors + b->plan->accessor_count; a++) {
        if (a->access->command == WEFT_COMMAND_ACQUIRE || a->access->command == WEFT_COMMAND_RELEASE) {
            size_t most = (size_t)((const weft_pool *)a->access->target)->size + 1;
            size += most * (sizeof(weft_command_run) + weft_record_size(a->type ? a->type->size : 0));
        }
    }
    return size == 0 || queue_of_job(b, job) != &job->commands ||
           queue_reserve(b->app->state->mem, &job->commands, size);
}

static bool bind_body(bound_app *app, bound_body *b, const body_plan *plan) {
    memory *fixed = &app->state->fixed.memory;
    *b = (bound_body){.body = plan->body, .plan = plan, .app = app, .jobs_used = 1, .source.label = &plan->body->label};
    b->source.counters = &app->counters[plan->index];
    b->queries = NEW(fixed, query_state *, plan->queries.count);
    b->each = b->queries && plan->has_each ? bind_query(b, app->state, 0) : NULL;
    if (!b->queries || (plan->has_each && !b->each) || !add_job(b)) {
        return false;
    }
    if (b->each) {
        b->each->writes_growable = false; /* it needs no log, since its loop settles each row */
    }
    b->ctx = b->jobs.items[0]->ctx;
    put_accessors(b, b->jobs.items[0]);
    b->prefetches = b->jobs.items[0]->prefetcher.handle_count != 0;
    bool ok = plan->role != BODY_HOOK || ARRAY_PUSH(fixed, &app->commit->hooks, &b->source);
    for (size_t line = 0; ok && line < plan->body->access_count; line++) {
        ok = bind_access(b, &plan->body->access[line], plan->access[line]);
    }
    bool has_extras = b->tracks_changes || b->settles || b->sorts || b->indexes.count != 0 ||
                      plan->reducer_count != 0 || b->jobs.items[0]->scratch;
    if (!has_extras && b->refreshed.count == 1 && b->refreshed.items[0].kind == WEFT_ACCESS_TIME) {
        b->only_time = (weft_time *)(void *)((char *)b->ctx + b->refreshed.items[0].offset);
    }
    if (b->each && !b->each->info.requires_bits && !b->each->writes_shadowed && !plan->ordered_partials) {
        b->plain_rows = BLOCK_ROWS;
    }
    return ok && reserve_pool_commands(b);
}

bool bodies_bind(bound_app *app) {
    app->bodies = NEW(&app->state->fixed.memory, bound_body, app->plan->bodies.count);
    size_t padded = round_up(counters_size(app->plan) + 1, CACHE_LINE);
    app->counters = memory_alloc_zeroed(&app->state->fixed.memory, 1, padded, CACHE_LINE);
    bool ok = app->bodies && app->counters;
    for (size_t i = 0; ok && i < app->plan->bodies.count; i++) {
        ok = bind_body(app, &app->bodies[i], app->plan->bodies.items[i]);
    }
    return ok;
}

static void free_queues(memory *mem, bound_body *b) {
    for (size_t k = 0; k < b->jobs.count; k++) {
        job_context *job = b->jobs.items[k];
        ASSERT(queue_is_empty(&job->commands));
        queue_free(mem, &job->commands);
        for (size_t i = 0; i < b->plan->accessor_count; i++) {
            value_vec_free(mem, &job->accessors[i].items);
        }
        for (size_t i = 0; i < b->plan->reducer_count; i++) {
            reducer_trim(&job->reducers[i]);
        }
        if (job->scratch) {
            scratch_trim(job->scratch);
        }
    }
}

void bodies_trim(bound_app *app) {
    for (size_t i = 0; i < app->plan->bodies.count; i++) {
        free_queues(app->state->mem, &app->bodies[i]);
        reserve_pool_commands(&app->bodies[i]);
    }
}

void bodies_free(bound_app *app) {
    memory *mem = app->state->mem;
    for (size_t i = 0; app->bodies && i < app->plan->bodies.count; i++) {
        bound_body *b = &app->bodies[i];
        free_queues(mem, b);
        for (size_t k = 0; k < b->refreshed.count; k++) {
            value_vec_free(mem, &b->refreshed.items[k].copy);
            if (b->refreshed.items[k].kind == WEFT_ACCESS_ENTERED) {
                tracker_free(mem, b->refreshed.items[k].source);
            }
        }
        ARRAY_FREE(mem, &b->before_nested);
        ARRAY_FREE(mem, &b->during_nested);
    }
}
