/* The one list of those who hear of changes to a world: the hierarchy, the index of names, change marks, lifecycle
 * events, indexes, links and hooks. A listener is there only if the schema needs it, and is called only for what it has
 * subscribed to.
 *
 * Listeners hear of an arrival after it is made, first to last, and of a departure before it is made, last to first.
 * Hooks are last in the list, so they always see a whole entity. */
#ifndef WEFT_STORAGE_LISTENERS_H
#define WEFT_STORAGE_LISTENERS_H

#include "component.h"

typedef enum change_kind {
    CHANGE_SPAWN,
    CHANGE_ADD,
    CHANGE_SET,
    CHANGE_ENABLE,
    CHANGE_DISABLE,
    CHANGE_ACTIVATE,
    CHANGE_DEACTIVATE,
    CHANGE_INSERT_RESOURCE,
    /* The departures. */
    CHANGE_DESTROY,
    CHANGE_REMOVE,
    CHANGE_REMOVE_RESOURCE
} change_kind;

#define CHANGE_BIT(kind) ((uint32_t)1 << (kind))
#define CHANGES_THAT_GIVE (CHANGE_BIT(CHANGE_SPAWN) | CHANGE_BIT(CHANGE_ADD))
#define CHANGES_THAT_TAKE (CHANGE_BIT(CHANGE_DESTROY) | CHANGE_BIT(CHANGE_REMOVE))

typedef struct component_list {
    component_store **items;
    size_t count;
} component_list;

/* One thing that happens to the same components of a run of entities, or to one resource. */
typedef struct change {
    change_kind kind;
    const weft_entity *entities; /* not given to `reserve` */
    size_t count;
    component_list components;
    weft_entity source;            /* for a spawn: the original of a clone, or null */
    weft_entity parent;            /* for a clone: the entity whose last child it becomes, or null */
    bool altered;                  /* for a set: the value differs from its shadow */
    const weft_resource *resource; /* its change has one entity, the null one */
} change;

/* `reserve`, if there is one, gets the memory that `notify` will need, before anything has changed. `notify` may read
 * the store and overwrite values, but may not move a row. */
typedef struct listener {
    bool (*reserve)(void *user, const change *coming);
    void (*notify)(void *user, const change *made);
    void *user;
    bool ignores_values; /* it is not called for a set, which is the commonest change */
} listener;

enum { MAX_LISTENERS = 10 };

typedef struct listener_list {
    listener items[MAX_LISTENERS];
    size_t count;
    uint32_t observed; /* the kinds of change that somebody wants to hear of, whichever components they concern */
    bool destroys_need_memory; /* some listener reserves for them, so a destroy can fail */
} listener_list;

INTERNAL void listeners_add(listener_list *list, listener added);
INTERNAL bool listeners_reserve(const listener_list *list, const change *coming);
INTERNAL void listeners_notify(const listener_list *list, const change *made);

static inline bool change_is(const change *ch, uint32_t kinds) {
    return (kinds & CHANGE_BIT(ch->kind)) != 0;
}

static inline bool change_concerns(const change *ch, const component_store *c) {
    for (size_t i = 0; i < ch->components.count; i++) {
        if (ch->components.items[i] == c) {
            return true;
        }
    }
    return false;
}

/* Whether anybody wants to hear of a change. */
static inline bool listeners_want(const listener_list *list, const change *ch) {
    uint32_t observed = list->observed;
    for (size_t i = 0; i < ch->components.count; i++) {
        observed |= ch->components.items[i]->observed;
    }
    return change_is(ch, observed);
}

/* Whether a change runs hooks. Their commands apply before the next entity's turn, so it is made one entity at a time.
 */
static inline bool change_runs_hooks(const change *ch) {
    uint32_t hooked = 0;
    for (size_t i = 0; i < ch->components.count; i++) {
        hooked |= ch->components.items[i]->hooked;
    }
    return change_is(ch, hooked);
}

#endif
