/* A bundle is the set of components that an edit gives to entities or takes from them, each with its values. It borrows
 * the values, and its items are the store's working space, so there is one bundle at a time. */
#ifndef WEFT_STORAGE_BUNDLE_H
#define WEFT_STORAGE_BUNDLE_H

#include "store.h"

typedef struct bundle {
    bundle_item *items;
    size_t count;
    component_store *mark; /* for a spawn: the prefab or pool that it is from, or NULL */
    weft_entity source;    /* for a spawn: the original of a clone, or null */
    weft_entity parent;    /* for a clone: the entity whose last child it becomes, or null */
    table *reserved;       /* for a spawn: its table, if the caller has made all the room already */
    bool exact;            /* for an add: what the components require is left out, as it is in a spawn */
} bundle;

static inline bundle bundle_start(store *st) {
    return (bundle){.items = st->bundle_items};
}

static inline bool bundle_has(const bundle *b, const component_store *c) {
    return c->in_bundle < b->count && b->items[c->in_bundle].component == c;
}

/* Adds a component, or replaces its values. */
static inline bundle_item *bundle_put_values(bundle *b, component_store *c, const void *values, size_t stride) {
    if (!bundle_has(b, c)) {
        c->in_bundle = b->count++;
    }
    b->items[c->in_bundle] = (bundle_item){.component = c, .values = values, .stride = stride};
    return &b->items[c->in_bundle];
}

/* The same, where NULL stands for the component's default. */
static inline bundle_item *bundle_put(bundle *b, component_store *c, const void *values, size_t stride) {
    if (!values && c->info->type) {
        return bundle_put_values(b, c, c->info->type->initial, 0);
    }
    return bundle_put_values(b, c, values, stride);
}

/* The components of a prefab. `values` are the prefab's structs, or NULL for its default. */
static inline bundle bundle_of_prefab(store *st, const component_store *mark, const char *values, size_t stride) {
    const component_info *info = mark->info;
    if (!values) {
        values = info->prefab->type->initial;
        stride = 0;
    }
    bundle b = bundle_start(st);
    for (size_t i = 0; i < info->members.count; i++) {
        const char *member = values ? values + info->prefab->members[i].offset : NULL;
        bundle_put_values(&b, &st->components[info->members.items[i]], member, stride);
    }
    return b;
}

#endif
