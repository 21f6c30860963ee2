#include "group_run.h"

#include "../threads/platform.h"
#include "body_run.h"
#include "reductions.h"
#include "row_driver.h"

bool spans_blocks(const world_state *state) {
    return state->store.entities.alive > BLOCK_ROWS;
}

/* Returns whether the system runs. */
static WEFT_NOINLINE bool begin_system(system_instance *system, const schedule_node *node, const weft_time *time) {
    if (system->decision == DECISION_RUN && !body_refresh_indexes(system->body)) {
        system->decision = DECISION_WAIT;
    } else if (system->decision == DECISION_RUN) {
        body_begin(system->body, time, system->dt);
    } else if (system->decision == DECISION_SKIP) {
        body_skip_events(system->body, BACKLOG_NONE);
    } else if (node->phase == WEFT_PHASE_FIXED) {
        body_skip_events(system->body, BACKLOG_WITH_LIFECYCLE);
    }
    return system->decision == DECISION_RUN;
}

void group_begin(group_run *run, system_instance *systems, const schedule_node *nodes, const weft_time *time) {
    size_t count = 0;
    run->job_count = 1;
    run->has_extras = false;
    const schedule_node *node = nodes + run->group->first_node;
    for (const schedule_node *end = node + run->group->node_count; node != end; node++) {
        system_instance *system = system_decide(systems, node, time);
        bound_body *b = system->body;
        if (WEFT_LIKELY(system->decision == DECISION_RUN && b->only_time)) {
            *b->only_time = *time;
            b->only_time->dt = system->dt;
        } else if (begin_system(system, node, time)) {
            run->has_extras = true;
        } else {
            continue;
        }
        system->counters->runs++;
        run->running[count++] = b;
    }
    run->running_count = count;
}

void group_end(group_run *run) {
    for (size_t i = 0; run->has_extras && i < run->running_count; i++) {
        if (run->running[i]->plan->reducer_count != 0) {
            reductions_fold(run->running[i], run->job_count);
        }
        body_end(run->running[i], run->group->row_local);
    }
}

void group_split(group_run *run, size_t most) {
    if (!run->group->row_local || !spans_blocks(run->running[0]->app->state)) {
        return;
    }
    row_job counting = {run->group, run->running, run->running_count, .from = SIZE_MAX, .to = SIZE_MAX};
    run->rows = drive_rows(&counting);
    run->job_count = min_size(most, max_size((run->rows + BLOCK_ROWS - 1) / BLOCK_ROWS, 1));
    for (size_t i = 0; i < run->running_count; i++) {
        run->job_count = body_split(run->running[i], run->job_count);
    }
}

static size_t job_start(const group_run *run, size_t job) {
    return job == run->job_count ? SIZE_MAX : (size_t)((uint64_t)run->rows * job / run->job_count);
}

static WEFT_NOINLINE void run_in_order(const bound_body *b) {
    for (weft_cursor cursor = weft_query_begin(b->each); weft_cursor_refill(&cursor);) {
        b->body->run_rows(b->ctx, cursor.bindings, cursor.base, 64, cursor.bits);
    }
}

static inline void run_whole_system(const system_group *group, const bound_body *b) {
    if (!b->each) {
        b->body->run(b->ctx);
    } else if (b->each->info.query->parents_first || (b->sorts && b->each->info.query->order_count != 0)) {
        run_in_order(b);
    } else {
        drive_system(group, b);
    }
}

/* Runs the job's rows for `count` of the running systems from `first`: either all of them, or one. */
static inline void run_systems(const group_run *run, size_t job, size_t first, size_t count) {
    if (run->job_count > 1 || (count > 1 && spans_blocks(run->running[0]->app->state))) {
        const bound_body *only = count == 1 ? run->running[first] : NULL;
        drive_rows(&(row_job){run->group, run->running, run->running_count, only, job, job_start(run, job),
                              job_start(run, job + 1)});
        return;
    }
    for (size_t i = first; i < first + count; i++) {
        run_whole_system(run->group, run->running[i]);
    }
}

void group_run_job(const group_run *run, size_t job, const weft_profiler *profiler) {
    ASSERT(job < run->job_count && run->running_count != 0);
    for (size_t i = 0; run->has_extras && i < run->running_count; i++) {
        reductions_begin(run->running[i], job, run->job_count);
    }
    if (!profiler) {
        run_systems(run, job, 0, run->running_count);
        return;
    }
    for (size_t i = 0; i < run->running_count; i++) {
        const bound_body *b = run->running[i];
        zone_begin(profiler, b->body->label.name);
        uint64_t start = clock_ns();
        run_systems(run, job, i, 1);
        b->jobs.items[job]->ns += clock_ns() - start;
        zone_end(profiler, b->body->label.name);
    }
}
