#include "listeners.h"

void listeners_add(listener_list *list, listener added) {
    ASSERT(list->count < MAX_LISTENERS);
    list->items[list->count++] = added;
}

bool listeners_reserve(const listener_list *list, const change *coming) {
    for (const listener *l = list->items; l != list->items + list->count; l++) {
        if (l->reserve && !l->reserve(l->user, coming)) {
            return false;
        }
    }
    return true;
}

void listeners_notify(const listener_list *list, const change *made) {
    bool departure = made->kind >= CHANGE_DESTROY;
    for (size_t i = 0; i < list->count; i++) {
        const listener *l = &list->items[departure ? list->count - 1 - i : i];
        if (made->kind != CHANGE_SET || !l->ignores_values) {
            l->notify(l->user, made);
        }
    }
}
