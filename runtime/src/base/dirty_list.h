/* A dirty list links the few objects, of many, that need attention, so that nobody has to look through the rest. Each
 * object holds its own node, so adding one needs no memory. Threads may add side by side, while nobody reads. */
#ifndef WEFT_BASE_DIRTY_LIST_H
#define WEFT_BASE_DIRTY_LIST_H

#include "internal.h"

typedef struct dirty_node {
    struct dirty_node *next;
    void *object;
    atomic_bool listed;
} dirty_node;

typedef struct dirty_list {
    _Atomic(struct dirty_node *) first;
} dirty_list;

static inline dirty_node *dirty_list_first(const dirty_list *list) {
    return atomic_load_explicit(&list->first, memory_order_relaxed);
}

/* It does nothing if the node is listed already. */
static inline void dirty_list_add(dirty_list *list, dirty_node *node, void *object) {
    if (!atomic_load_explicit(&node->listed, memory_order_relaxed) && !atomic_exchange(&node->listed, true)) {
        node->object = object;
        node->next = atomic_exchange_explicit(&list->first, node, memory_order_relaxed);
    }
}

/* Takes the newest object off the list. NULL if it is empty. */
static inline void *dirty_list_pop(dirty_list *list) {
    dirty_node *node = dirty_list_first(list);
    if (!node) {
        return NULL;
    }
    atomic_store_explicit(&list->first, node->next, memory_order_relaxed);
    atomic_store_explicit(&node->listed, false, memory_order_relaxed);
    return node->object;
}

/* Visits every object, and takes off the list those for which `keep` is false. */
static inline void dirty_list_filter(dirty_list *list, bool (*keep)(void *user, void *object), void *user) {
    dirty_node *first = dirty_list_first(list);
    for (dirty_node **link = &first; *link;) {
        if (keep(user, (*link)->object)) {
            link = &(*link)->next;
        } else {
            atomic_store_explicit(&(*link)->listed, false, memory_order_relaxed);
            *link = (*link)->next;
        }
    }
    atomic_store_explicit(&list->first, first, memory_order_relaxed);
}

#define FOR_EACH_DIRTY(node, list)                                                                                     \
    for (const dirty_node *(node) = dirty_list_first(list); (node); (node) = (node)->next)

#endif
