/* Tasks, their dependencies and their futures. A task is blocked, then ready, then running, and is freed as it
 * finishes. It depends only on older tasks, so the graph has no cycle. The thread pool's lock guards all of it. */
#ifndef WEFT_THREADS_TASK_GRAPH_H
#define WEFT_THREADS_TASK_GRAPH_H

#include "../base/memory.h"
#include "weft/tasks.h"
#include "work.h"

/* `later` cannot begin until `earlier` has finished. */
typedef struct task_edge {
    struct task_node *earlier; /* NULL once it has */
    struct task_node *later;
    struct task_edge *next; /* among the dependents of `earlier` */
} task_edge;

typedef struct task_node {
    work_item work;
    void *(*run)(weft_tasks tasks, void *data);
    void *data;
    struct task_node *next_to_mark;
    task_edge *dependents;
    size_t blockers; /* its edges whose earlier task has not finished */
    uint32_t slot;
    size_t edge_count;
    task_edge edges[];
} task_node;

/* What a future names. It is reused, with a new generation, once its task has finished and its future is spent. */
typedef struct future_slot {
    task_node *task; /* NULL once finished */
    void *result;
    uint32_t generation;
    uint32_t next_free; /* an index plus one */
    bool held;          /* its future is not spent */
} future_slot;

typedef struct task_graph {
    memory *mem;
    dlist ready; /* marked tasks come before the others */
    size_t ready_count;
    atomic_size_t unfinished;    /* which may be read without the lock */
    const task_node *marked_for; /* the task whose dependencies carry `mark` */
    uint64_t mark;
    ARRAY(future_slot) slots;
    uint32_t free_slot; /* an index plus one */
} task_graph;

/* Adds a task, and sets `future` unless that is NULL. False, with nothing changed, when there is no memory. */
INTERNAL bool task_graph_add(task_graph *graph, const weft_task *task, weft_future *future);
/* Takes a task out of the ready queue, to run it. */
INTERNAL void task_graph_dequeue(task_graph *graph, task_node *task);
/* Keeps the result for the future, makes ready the tasks that waited only for this one, and frees it. */
INTERNAL void task_graph_finish(task_graph *graph, task_node *task, void *result);
/* Marks all that a blocked task depends on, and moves the ready ones to the front. Returns the mark, never zero. */
INTERNAL uint64_t task_graph_mark(task_graph *graph, task_node *target);

/* A copy of a future's slot. It is zeroed for a null future, and for a spent one whose task has finished. */
INTERNAL future_slot task_graph_find(const task_graph *graph, weft_future future);
/* WEFT_NOT_FOUND for a null or spent future. `result` may be NULL. */
INTERNAL weft_status task_graph_spend(task_graph *graph, weft_future future, void **result);

#endif
