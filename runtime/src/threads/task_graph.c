#include "task_graph.h"

future_slot task_graph_find(const task_graph *graph, weft_future future) {
    bool found = future.index < graph->slots.count && graph->slots.items[future.index].generation == future.generation;
    return found ? graph->slots.items[future.index] : (future_slot){0};
}

static bool future_slot_alloc(task_graph *graph, uint32_t *index) {
    if (graph->free_slot != 0) {
        *index = graph->free_slot - 1;
        graph->free_slot = graph->slots.items[*index].next_free;
        return true;
    }
    *index = (uint32_t)graph->slots.count;
    return *index < UINT32_MAX && ARRAY_PUSH(graph->mem, &graph->slots, (future_slot){.generation = 1});
}

/* A slot that runs out of generations is never used again, so that no old future can name a new task. */
static void future_slot_free_if_unused(task_graph *graph, uint32_t index) {
    future_slot *slot = &graph->slots.items[index];
    if (!slot->task && !slot->held && ++slot->generation != 0) {
        slot->next_free = graph->free_slot;
        graph->free_slot = index + 1;
    }
}

weft_status task_graph_spend(task_graph *graph, weft_future future, void **result) {
    future_slot slot = task_graph_find(graph, future);
    if (!slot.held) {
        return WEFT_NOT_FOUND;
    }
    if (result) {
        *result = slot.result;
    }
    graph->slots.items[future.index].held = false;
    future_slot_free_if_unused(graph, future.index);
    return WEFT_OK;
}

static void task_graph_enqueue(task_graph *graph, task_node *task) {
    ASSERT(task->blockers == 0);
    bool awaited = graph->marked_for && task->work.mark == graph->mark;
    dlist_insert_after(awaited ? &graph->ready : graph->ready.previous, &task->work.link);
    graph->ready_count++;
}

void task_graph_dequeue(task_graph *graph, task_node *task) {
    dlist_remove(&task->work.link);
    graph->ready_count--;
}

/* A depth-first search, whose stack is linked through the tasks so that it needs no memory. The marks serve until a
 * thread waits for another blocked task, so waiting for a whole graph takes time in proportion to its size. */
uint64_t task_graph_mark(task_graph *graph, task_node *target) {
    ASSERT(target->blockers != 0);
    if (graph->marked_for == target) {
        return graph->mark;
    }
    graph->marked_for = target;
    graph->mark++;
    target->next_to_mark = NULL;
    for (task_node *stack = target; stack;) {
        task_node *task = stack;
        stack = task->next_to_mark;
        if (task->work.link.next) {
            task_graph_dequeue(graph, task);
            task_graph_enqueue(graph, task);
        }
        for (size_t i = 0; i < task->edge_count; i++) {
            task_node *earlier = task->edges[i].earlier;
            if (earlier && earlier->work.mark != graph->mark) {
                earlier->work.mark = graph->mark;
                earlier->next_to_mark = stack;
                stack = earlier;
            }
        }
    }
    return graph->mark;
}

static size_t task_node_size(size_t edge_count) {
    bool fits = edge_count <= SIZE_MAX / 2 / sizeof(task_edge);
    return fits ? sizeof(task_node) + edge_count * sizeof(task_edge) : SIZE_MAX;
}

bool task_graph_add(task_graph *graph, const weft_task *task, weft_future *future) {
    size_t size = task_node_size(task->after_count);
    task_node *node = memory_alloc(graph->mem, size, _Alignof(task_node));
    uint32_t slot = 0;
    if (!node || !future_slot_alloc(graph, &slot)) {
        memory_free(graph->mem, node, size, _Alignof(task_node));
        return false;
    }
    *node = (task_node){.run = task->run, .data = task->data, .slot = slot, .edge_count = task->after_count};
    node->work.mode = float_mode_get();
    node->work.is_task = true;
    for (size_t i = 0; i < node->edge_count; i++) {
        task_node *earlier = task_graph_find(graph, task->after[i]).task;
        node->edges[i] = (task_edge){.earlier = earlier, .later = node};
        if (earlier) {
            node->edges[i].next = earlier->dependents;
            earlier->dependents = &node->edges[i];
            node->blockers++;
        }
    }
    graph->slots.items[slot].task = node;
    graph->slots.items[slot].held = future != NULL;
    atomic_fetch_add(&graph->unfinished, 1);
    if (node->blockers == 0) {
        task_graph_enqueue(graph, node);
    }
    if (future) { /* only now, since it may be one of `after` */
        *future = (weft_future){slot, graph->slots.items[slot].generation};
    }
    return true;
}

void task_graph_finish(task_graph *graph, task_node *task, void *result) {
    future_slot *slot = &graph->slots.items[task->slot];
    ASSERT(slot->task == task && task->blockers == 0 && !task->work.link.next);
    for (task_edge *edge = task->dependents; edge; edge = edge->next) {
        edge->earlier = NULL;
        if (--edge->later->blockers == 0) {
            task_graph_enqueue(graph, edge->later);
        }
    }
    if (graph->marked_for == task) {
        graph->marked_for = NULL;
    }
    slot->task = NULL;
    slot->result = result;
    future_slot_free_if_unused(graph, task->slot);
    memory_free(graph->mem, task, task_node_size(task->edge_count), _Alignof(task_node));
    atomic_fetch_sub(&graph->unfinished, 1);
}
