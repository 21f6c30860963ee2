#include "hierarchy.h"

static hierarchy_node *node_of(const store *st, weft_entity entity) {
    const weft_sparse *sparse = &st->components[HIERARCHY_ID].sparse;
    ASSERT(entity.index < sparse->extent && sparse->rows[entity.index] != 0);
    return (hierarchy_node *)sparse->columns[0] + sparse->rows[entity.index] - 1;
}

hierarchy_node hierarchy_of(const store *st, weft_entity entity) {
    const weft_sparse *sparse = &st->components[HIERARCHY_ID].sparse;
    bool linked = entity.index < sparse->extent && sparse->rows[entity.index] != 0 && store_alive(st, entity);
    return linked ? *node_of(st, entity) : (hierarchy_node){0};
}

weft_entity hierarchy_next_descendant(const store *st, weft_entity root, weft_entity entity) {
    hierarchy_node node = hierarchy_of(st, entity);
    if (!weft_entity_is_null(node.first_child)) {
        return node.first_child;
    }
    while (!weft_entity_is_null(entity) && !weft_entity_equal(entity, root)) {
        if (!weft_entity_is_null(node.next)) {
            return node.next;
        }
        entity = node.parent;
        node = hierarchy_of(st, entity);
    }
    return weft_entity_null();
}

static void drop_unused_node(store *st, weft_entity entity) {
    hierarchy_node node = hierarchy_of(st, entity);
    if (weft_entity_is_null(node.parent) && weft_entity_is_null(node.first_child)) {
        edit_remove_one(st, &st->components[HIERARCHY_ID], entity);
    }
}

static void link_child(store *st, weft_entity child, weft_entity parent) {
    hierarchy_node *above = node_of(st, parent);
    hierarchy_node *node = node_of(st, child);
    ASSERT(weft_entity_is_null(node->parent));
    node->parent = parent;
    node->previous = above->last_child;
    if (weft_entity_is_null(above->last_child)) {
        above->first_child = child;
    } else {
        node_of(st, above->last_child)->next = child;
    }
    above->last_child = child;
}

/* Takes an entity from its parent, if it has one. It keeps its own node. */
static void unlink_child(store *st, weft_entity child) {
    hierarchy_node old = hierarchy_of(st, child);
    if (weft_entity_is_null(old.parent)) {
        return;
    }
    hierarchy_node *above = node_of(st, old.parent);
    weft_entity *forward = weft_entity_is_null(old.previous) ? &above->first_child : &node_of(st, old.previous)->next;
    weft_entity *backward = weft_entity_is_null(old.next) ? &above->last_child : &node_of(st, old.next)->previous;
    *forward = old.next;
    *backward = old.previous;
    *node_of(st, child) = (hierarchy_node){.first_child = old.first_child, .last_child = old.last_child};
    drop_unused_node(st, old.parent);
}

static void follow_hierarchy(void *user, const change *made) {
    store *st = user;
    if (made->kind == CHANGE_SPAWN && !weft_entity_is_null(made->parent)) {
        link_child(st, made->entities[0], made->parent);
    } else if (made->kind == CHANGE_DESTROY) {
        ASSERT(weft_entity_is_null(hierarchy_of(st, made->entities[0]).first_child));
        unlink_child(st, made->entities[0]);
    }
}

void hierarchy_listen(store *st) {
    st->components[HIERARCHY_ID].observed |= CHANGE_BIT(CHANGE_SPAWN) | CHANGE_BIT(CHANGE_DESTROY);
    listeners_add(&st->listeners, (listener){.notify = follow_hierarchy, .user = st, .ignores_values = true});
}

/* Climbs from `entity` and descends from `root` in step, so that the shorter of the two walks bounds the cost. */
static bool is_in_tree(const store *st, weft_entity root, weft_entity entity) {
    weft_entity below = root;
    while (!weft_entity_is_null(entity) && !weft_entity_is_null(below)) {
        if (weft_entity_equal(entity, root)) {
            return true;
        }
        entity = hierarchy_of(st, entity).parent;
        below = hierarchy_next_descendant(st, root, below);
    }
    return false;
}

weft_status hierarchy_set_parent(store *st, weft_entity child, weft_entity parent) {
    bool attaching = !weft_entity_is_null(parent);
    if (!store_alive(st, child) || (attaching && !store_alive(st, parent))) {
        return WEFT_STALE_ENTITY;
    }
    if (weft_entity_equal(hierarchy_of(st, child).parent, parent)) {
        return WEFT_OK;
    }
    if (is_in_tree(st, child, parent)) {
        return WEFT_PARENT_CYCLE;
    }
    weft_status status = edit_add_one(st, &st->components[HIERARCHY_ID], child, NULL, false);
    if (status == WEFT_OK && attaching) {
        status = edit_add_one(st, &st->components[HIERARCHY_ID], parent, NULL, false);
    }
    if (status == WEFT_OK) {
        st->version += VERSION_PARENT;
        unlink_child(st, child);
        if (attaching) {
            link_child(st, child, parent);
        }
    }
    drop_unused_node(st, child);
    return status;
}

static size_t count_all_destroys(store *st) {
    for (size_t i = 0; i < st->ordered.count; i++) {
        for (size_t row = 0; row < st->ordered.items[i]->count; row++) {
            edit_count_destroy(st, table_entities(st->ordered.items[i])[row]);
        }
    }
    return st->entities.alive;
}

/* An entity counts once for each root above it. Once that makes more than there are, it is quicker to count them all.
 */
bool hierarchy_reserve_destroys(store *st, const weft_entity *roots, size_t count) {
    if (!st->listeners.destroys_need_memory) {
        return true;
    }
    size_t total = 0;
    for (size_t i = 0; i < count && total <= st->entities.alive; i++) {
        for (weft_entity at = roots[i]; store_alive(st, at); at = hierarchy_next_descendant(st, roots[i], at)) {
            edit_count_destroy(st, at);
            total++;
        }
    }
    return edit_reserve_destroys(st, total > st->entities.alive ? count_all_destroys(st) : total);
}

/* Descends by first children to a leaf, destroys it, and goes on from its parent, until the root is a leaf too. */
weft_status hierarchy_destroy(store *st, entity_run *run) {
    weft_entity root = run_entity(*run, 0);
    weft_entity at = hierarchy_of(st, root).first_child;
    if (weft_entity_is_null(at)) {
        return edit_destroy(st, run);
    }
    run->count = 1;
    if (!hierarchy_reserve_destroys(st, &root, 1)) {
        return WEFT_NO_MEMORY;
    }
    while (store_alive(st, root)) {
        hierarchy_node node = hierarchy_of(st, at);
        if (weft_entity_is_null(node.first_child)) {
            entity_run leaf = run_of_one(&at);
            weft_status status = edit_destroy(st, &leaf);
            ASSERT(status == WEFT_OK);
            at = node.parent;
        } else {
            at = node.first_child;
        }
    }
    return WEFT_OK;
}

weft_status hierarchy_destroy_all(store *st) {
    if (st->listeners.destroys_need_memory && !edit_reserve_destroys(st, count_all_destroys(st))) {
        return WEFT_NO_MEMORY;
    }
    for (size_t i = 0; i < st->ordered.count; i++) {
        for (const table *t = st->ordered.items[i]; t->count != 0;) {
            weft_entity last = table_entities(t)[t->count - 1];
            entity_run run = run_of_one(&last);
            weft_status status = hierarchy_destroy(st, &run);
            ASSERT(status == WEFT_OK);
        }
    }
    return WEFT_OK;
}
