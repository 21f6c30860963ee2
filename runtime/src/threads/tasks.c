/* Tasks and their futures. A task is blocked, then ready, then running, and is freed as it finishes; its result stays
 * in its claim. It can depend only on older tasks, so dependencies hold no cycle. */
#include "crew.h"

/* `later` cannot begin until `earlier` has finished. */
typedef struct crew_edge {
    crew_task *earlier; /* NULL once it has */
    crew_task *later;
    struct crew_edge *next; /* among the dependents of `earlier` */
} crew_edge;

struct crew_task {
    crew_work work;
    void *(*run)(weft_tasks tasks, void *data);
    void *data;
    crew_task *previous; /* these two link the ready queue */
    crew_task *next;
    crew_task *next_to_mark;
    crew_edge *dependents;
    size_t blockers;
    uint32_t claim;
    bool queued;
    size_t edge_count;
    crew_edge edges[];
};

/* ---- Claims ---- */

/* NULL for a future whose task has finished and which is spent. The pointer dies when the lock is let go. */
static crew_claim *crew_find_claim(const workers *crew, weft_future future) {
    if (future.generation == 0 || future.index >= crew->claims.count) {
        return NULL;
    }
    crew_claim *claim = &crew->claims.items[future.index];
    return claim->generation == future.generation ? claim : NULL;
}

static crew_task *crew_find_task(const workers *crew, weft_future future) {
    const crew_claim *claim = crew_find_claim(crew, future);
    return claim ? claim->task : NULL;
}

static bool crew_take_claim(workers *crew, uint32_t *index) {
    if (crew->free_claim != 0) {
        *index = crew->free_claim - 1;
        crew->free_claim = crew->claims.items[*index].next_free;
        return true;
    }
    *index = (uint32_t)crew->claims.count;
    return *index < UINT32_MAX && ARRAY_PUSH(crew->mem, &crew->claims, (crew_claim){.generation = 1});
}

static void crew_recycle_claim(workers *crew, uint32_t index) {
    crew_claim *claim = &crew->claims.items[index];
    if (!claim->task && !claim->held && ++claim->generation != 0) { /* one that runs out of generations retires */
        claim->next_free = crew->free_claim;
        crew->free_claim = index + 1;
    }
}

static weft_status crew_spend(workers *crew, weft_future future, void **result) {
    crew_claim *claim = crew_find_claim(crew, future);
    if (!claim || !claim->held) {
        return WEFT_NOT_FOUND;
    }
    if (result) {
        *result = claim->result;
    }
    claim->held = false;
    crew_recycle_claim(crew, future.index);
    return WEFT_OK;
}

/* ---- The ready queue ---- */

static void crew_enqueue(workers *crew, crew_task *task) {
    bool urgent = crew->marked_for && task->work.mark == crew->mark;
    task->previous = urgent ? NULL : crew->last_ready;
    task->next = urgent ? crew->first_ready : NULL;
    *(task->previous ? &task->previous->next : &crew->first_ready) = task;
    *(task->next ? &task->next->previous : &crew->last_ready) = task;
    task->queued = true;
    crew->ready_count++;
    crew_ring(&crew->offers);
}

static void crew_dequeue(workers *crew, crew_task *task) {
    *(task->previous ? &task->previous->next : &crew->first_ready) = task->next;
    *(task->next ? &task->next->previous : &crew->last_ready) = task->previous;
    task->queued = false;
    crew->ready_count--;
}

/* Marks all that `target` depends on, at any depth, and brings the ready ones to the front. The marks serve until a
 * thread waits for another blocked task, so waiting for a graph takes time in proportion to its size. */
static void crew_mark_dependencies(workers *crew, crew_task *target) {
    crew->marked_for = target;
    crew->mark++;
    target->next_to_mark = NULL;
    for (crew_task *pending = target; pending;) {
        crew_task *task = pending;
        pending = task->next_to_mark;
        if (task->queued) {
            crew_dequeue(crew, task);
            crew_enqueue(crew, task);
        }
        for (size_t i = 0; i < task->edge_count; i++) {
            crew_task *earlier = task->edges[i].earlier;
            if (earlier && earlier->work.mark != crew->mark) {
                earlier->work.mark = crew->mark;
                earlier->next_to_mark = pending;
                pending = earlier;
            }
        }
    }
}

/* ---- Running ---- */

static size_t crew_task_size(size_t edge_count) {
    bool fits = edge_count <= SIZE_MAX / 2 / sizeof(crew_edge);
    return fits ? sizeof(crew_task) + edge_count * sizeof(crew_edge) : SIZE_MAX;
}

static void crew_free_task(workers *crew, crew_task *task) {
    memory_free(crew->mem, task, crew_task_size(task->edge_count), _Alignof(crew_task));
}

static void crew_finish_task(workers *crew, crew_task *task, void *result) {
    for (crew_edge *edge = task->dependents; edge; edge = edge->next) {
        edge->earlier = NULL;
        if (--edge->later->blockers == 0) {
            crew_enqueue(crew, edge->later);
        }
    }
    if (crew->marked_for == task) {
        crew->marked_for = NULL;
    }
    crew->claims.items[task->claim].task = NULL;
    crew->claims.items[task->claim].result = result;
    crew_recycle_claim(crew, task->claim);
    crew_free_task(crew, task);
    crew->unfinished--;
    crew_report_progress(crew);
}

static void crew_run_task(workers *crew, crew_task *task) {
    crew_visit visit;
    crew_dequeue(crew, task);
    task->work.parent = crew_current(crew);
    crew_enter(crew, &visit, &task->work);
    crew_recruit_and_unlock(crew, 2);
    void *result = task->run((weft_tasks){crew}, task->data);
    crew_lock(crew);
    crew_leave(crew, &visit);
    crew_finish_task(crew, task, result);
}

bool crew_help_task(workers *crew) {
    if (!crew->first_ready) {
        return false;
    }
    crew_run_task(crew, crew->first_ready);
    return true;
}

/* Does or awaits one piece of what `target` needs. False if that includes the work that this thread is in. */
static bool crew_advance(workers *crew, crew_task *target) {
    crew_goal goal = {&target->work, 0};
    if (target->blockers != 0) {
        if (crew->marked_for != target) {
            crew_mark_dependencies(crew, target);
        }
        goal.mark = crew->mark;
    }
    if (crew_needs(goal, crew_current(crew))) {
        return false;
    }
    crew_task *candidate = target->queued ? target : crew->first_ready;
    if (candidate && crew_needs(goal, &candidate->work)) {
        crew_run_task(crew, candidate);
    } else if (!crew_help_loop(crew, &goal)) {
        crew_await_progress(crew);
    }
    return true;
}

static void crew_admit_task(workers *crew, crew_task *task, const weft_future *after) {
    for (size_t i = 0; i < task->edge_count; i++) {
        crew_task *earlier = crew_find_task(crew, after[i]);
        task->edges[i] = (crew_edge){earlier, task, earlier ? earlier->dependents : NULL};
        if (earlier) {
            earlier->dependents = &task->edges[i];
            task->blockers++;
        }
    }
    crew->claims.items[task->claim].task = task;
    crew->unfinished++;
    if (task->blockers == 0) {
        crew_enqueue(crew, task);
    }
}

static weft_status crew_refuse_task(weft_future *future, weft_status status) {
    if (future) {
        *future = (weft_future){0, 0};
    }
    return status;
}

/* ---- The public functions ---- */

weft_status weft_task_start(weft_tasks tasks, const weft_task *task, weft_future *future) {
    workers *crew = tasks.workers;
    if (!task || !task->run || (task->after_count != 0 && !task->after)) {
        return crew_refuse_task(future, WEFT_BAD_VALUE);
    }
    crew_task *made = memory_alloc(crew->mem, crew_task_size(task->after_count), _Alignof(crew_task));
    if (!made) {
        return crew_refuse_task(future, WEFT_NO_MEMORY);
    }
    *made = (crew_task){.run = task->run, .data = task->data, .edge_count = task->after_count};
    crew_lock(crew);
    if (!crew_take_claim(crew, &made->claim)) {
        mutex_unlock(&crew->lock);
        crew_free_task(crew, made);
        return crew_refuse_task(future, WEFT_NO_MEMORY);
    }
    crew_admit_task(crew, made, task->after);
    crew_claim *claim = &crew->claims.items[made->claim];
    claim->held = future != NULL;
    if (future) { /* only now, since it may be one of `after` */
        *future = (weft_future){made->claim, claim->generation};
    }
    crew_recruit_and_unlock(crew, 1);
    return WEFT_OK;
}

bool weft_future_ready(weft_tasks tasks, weft_future future) {
    workers *crew = tasks.workers;
    crew_lock(crew);
    bool ready = !crew_find_task(crew, future);
    crew_recruit_and_unlock(crew, ready ? 0 : 1);
    return ready;
}

weft_status weft_future_wait(weft_tasks tasks, weft_future future, void **result) {
    workers *crew = tasks.workers;
    if (result) {
        *result = NULL;
    }
    crew_lock(crew);
    const crew_claim *claim = crew_find_claim(crew, future);
    crew_task *target = claim && claim->held ? claim->task : NULL;
    while (target && crew_advance(crew, target)) {
        target = crew_find_task(crew, future);
    }
    weft_status status = target ? WEFT_BAD_VALUE : crew_spend(crew, future, result);
    crew_recruit_and_unlock(crew, 1); /* for the tasks that this thread has unblocked */
    return status;
}

weft_status weft_future_drop(weft_tasks tasks, weft_future future) {
    crew_lock(tasks.workers);
    weft_status status = crew_spend(tasks.workers, future, NULL);
    mutex_unlock(&tasks.workers->lock);
    return status;
}
