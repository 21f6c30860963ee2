#include "body_run.h"

#include "../query/order.h"
#include "../query/tracker.h"
#include "../state/state_values.h"
#include "reductions.h"

static span take_events(bound_body *b, bound_access *bound) {
    event_reader *reader = bound->source;
    span unread = event_queue_since(reader->queue, reader->next);
    if (b->plan->role == BODY_EXCLUSIVE || b->plan->consumes_events) {
        memory *mem = b->app->state->mem;
        bound->copy.type = reader->queue->published.type;
        bound->first_event = reader->next;
        value_vec_clear(mem, &bound->copy);
        value_vec_push(mem, &bound->copy, unread.items, unread.count);
        unread = (span){bound->copy.items, value_vec_count(&bound->copy)};
    }
    reader->next += unread.count;
    return unread;
}

/* This comes after all of the body's spans are filled in, so that its params see the same events as it does. Events
 * that there was no memory to copy stay in their queue. */
static WEFT_NOINLINE void consume_events(const bound_body *b) {
    for (size_t i = 0; i < b->refreshed.count; i++) {
        const bound_access *bound = &b->refreshed.items[i];
        if (bound->consumes && !value_vec_is_empty(&bound->copy)) {
            event_queue_consume(b->app->state->mem, ((event_reader *)bound->source)->queue, bound->first_event);
        }
    }
}

/* What a param contributes to a reduction here comes before all rows, however they will be split. */
static void compute_param(const bound_body *b, const weft_computation *computation, void *param) {
    reductions_begin(b, 0, 1);
    computation->compute(param);
    reductions_end_partials(b, b->jobs.items[0]);
}

/* Out of line, so that a body that needs only the time pays for no more. */
static WEFT_NOINLINE void refresh_member(bound_body *b, bound_access *bound, char *member) {
    tracker *tracking = bound->source;
    span items;
    switch (bound->kind) {
    case WEFT_ACCESS_READ_RESOURCE:
    case WEFT_ACCESS_WRITE_RESOURCE:
        memcpy(member, (void *)&(void *){singleton_value(bound->source)}, sizeof(void *));
        return;
    case WEFT_ACCESS_STATE:
        *(int32_t *)(void *)member = state_value_or_first(bound->outer ? b->app->outer : b->app->state, bound->source);
        return;
    case WEFT_ACCESS_SCHEDULE:
        memcpy(member, (const void *)&b->app->schedule, sizeof(void *));
        return;
    case WEFT_ACCESS_COMPUTED:
        compute_param(b, bound->source, member);
        return;
    case WEFT_ACCESS_LOOKUP:
        accessor_choose_main_table(bound->source);
        return;
    case WEFT_ACCESS_ENTERED:
        tracker_update(b->app->state->mem, tracking);
        items = (span){tracking->entered.items, tracking->entered.count};
        break;
    case WEFT_ACCESS_LEFT:
        items = (span){tracking->left.items, tracking->left.count};
        break;
    default:
        ASSERT(bound->kind == WEFT_ACCESS_EVENTS);
        items = take_events(b, bound);
    }
    memcpy(member, &items, sizeof items);
}

bool body_refresh_indexes(const bound_body *b) {
    bool ok = true;
    for (size_t i = 0; ok && i < b->indexes.count; i++) {
        ok = index_refresh_fully(b->indexes.items[i], b->app->pool);
    }
    for (size_t i = 0; ok && b->sorts && i < b->plan->queries.count; i++) {
        ok = b->queries[i]->info.query->order_count == 0 || order_refresh(b->queries[i]);
    }
    return ok;
}

void body_begin(bound_body *b, const weft_time *time, float dt) {
    if (b->settles) { /* all the bodies of a wave begin before any of them runs */
        atomic_store_explicit(&b->app->state->blocks.edited, false, memory_order_relaxed);
    }
    char *ctx = b->ctx;
    if (b->jobs.items[0]->scratch) {
        b->jobs.items[0]->scratch->shared.used = 0;
    }
    for (size_t i = 0; i < b->refreshed.count; i++) {
        bound_access *bound = &b->refreshed.items[i];
        if (bound->kind == WEFT_ACCESS_TIME) {
            memcpy(ctx + bound->offset, time, sizeof *time);
            memcpy(ctx + bound->offset + offsetof(weft_time, dt), &dt, sizeof dt);
        } else {
            refresh_member(b, bound, ctx + bound->offset);
        }
    }
    if (b->plan->consumes_events) {
        consume_events(b);
    }
}

/* The rows of `each` have been settled one by one. */
static WEFT_NOINLINE void settle_writes(const bound_body *b) {
    world_state *state = b->app->state;
    const char *writer = b->body->label.name;
    for (size_t line = 0; line < b->body->access_count; line++) {
        weft_access_kind kind = b->body->access[line].kind;
        size_t index = b->plan->access[line].index;
        if (kind == WEFT_ACCESS_WRITE_RESOURCE || kind == WEFT_ACCESS_LOCAL) {
            singleton_settle(state->mem, &state->singletons[index], writer);
        } else if (kind == WEFT_ACCESS_STORE) {
            accessor_settle_stored(&b->jobs.items[0]->accessors[index]);
        } else if (kind == WEFT_ACCESS_QUERY) {
            query_settle(b->queries[index], writer, b->plan->role == BODY_EXCLUSIVE);
            settle_log_clear(&b->queries[index]->written);
        }
    }
}

/* A reduction into a component reports its writes through a store, in each job. */
static void compare_writes(const bound_body *b, bool rows_compared) {
    if (b->settles) {
        settle_writes(b);
    }
    for (size_t k = 0; k < b->jobs_used; k++) {
        accessor *accessors = b->jobs.items[k]->accessors;
        for (size_t i = 0; i < b->plan->accessor_count; i++) {
            if (accessors[i].access->kind == WEFT_ACCESS_STORE) {
                accessor_compare_stored(&accessors[i]);
            }
        }
    }
    for (size_t i = 0; i < b->plan->queries.count; i++) {
        query_log_writes(b->queries[i]);
        if (!rows_compared || b->queries[i] != b->each) {
            query_compare_all(b->queries[i]);
        }
    }
}

static void clear_changes(const bound_body *b, change_marks *stash) {
    for (size_t i = 0; i < b->plan->queries.count; i++) {
        query_clear_changes(b->queries[i], stash);
    }
}

void body_end(bound_body *b, bool rows_compared) {
    if (b->tracks_changes || b->settles) {
        compare_writes(b, rows_compared);
        clear_changes(b, NULL);
        changes_unstash(&b->app->state->store, &b->during_nested);
    }
}

void body_suspend(bound_body *b) {
    compare_writes(b, false);
    clear_changes(b, &b->before_nested);
}

void body_resume(bound_body *b) {
    clear_changes(b, &b->during_nested);
    changes_unstash(&b->app->state->store, &b->before_nested);
}

void body_stage_events(bound_body *b) {
    for (size_t k = 0; k < b->jobs_used; k++) {
        accessor *accessors = b->jobs.items[k]->accessors;
        for (size_t i = 0; i < b->plan->accessor_count; i++) {
            if (accessors[i].access->kind == WEFT_ACCESS_EMIT) {
                accessor_stage_events(&accessors[i]);
            }
        }
    }
}

void body_commit(bound_body *b) {
    for (size_t k = 0; k < b->jobs_used; k++) {
        if (!queue_is_empty(&b->jobs.items[k]->commands)) {
            commit_queue(b->app->commit, &b->jobs.items[k]->commands);
        }
    }
    b->jobs_used = 1;
}

void body_skip_events(bound_body *b, backlog_rule rule) {
    for (size_t i = 0; b->plan->reads_events && i < b->refreshed.count; i++) {
        if (b->refreshed.items[i].kind != WEFT_ACCESS_EVENTS) {
            continue;
        }
        event_reader *reader = b->refreshed.items[i].source;
        bool holds = b->refreshed.items[i].hold && state_test_holds(b->app->state, b->plan->scope);
        if (rule == BACKLOG_DROPPED || (rule == BACKLOG_NONE && !holds)) {
            reader->next = event_queue_end(reader->queue);
        } else if (rule != BACKLOG_WITH_LIFECYCLE || reader->queue->info->kind == WEFT_EVENTS_DECLARED) {
            event_reader_limit(reader);
        }
    }
}

uint64_t body_missed_events(const bound_body *b) {
    uint64_t missed = 0;
    for (size_t i = 0; i < b->refreshed.count; i++) {
        if (b->refreshed.items[i].kind == WEFT_ACCESS_EVENTS) {
            missed += ((const event_reader *)b->refreshed.items[i].source)->missed;
        }
    }
    return missed;
}
