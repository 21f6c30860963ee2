/* What a task and a parallel loop have in common, and the intrusive list that the thread pool keeps them in. */
#ifndef WEFT_THREADS_WORK_H
#define WEFT_THREADS_WORK_H

#include "float_mode.h"

/* A link of a circular list, and the first member of each item. The list itself is a link that belongs to no item. */
typedef struct dlist {
    struct dlist *previous;
    struct dlist *next; /* NULL while an item is in no list */
} dlist;

static inline void dlist_insert_after(dlist *place, dlist *link) {
    ASSERT(!link->next);
    *link = (dlist){place, place->next};
    link->next->previous = link;
    place->next = link;
}

static inline void dlist_remove(dlist *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    link->next = NULL;
}

typedef struct work_item {
    dlist link;                     /* among the open loops, or the ready tasks */
    const struct work_item *parent; /* the work that this runs inside, which cannot end before it does */
    uint64_t mark;                  /* see task_graph_mark */
    float_mode mode;                /* that of the thread that made it */
    bool is_task;
} work_item;

#endif
