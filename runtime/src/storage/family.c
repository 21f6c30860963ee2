#include "family.h"

#include "edit.h"

static family *links_of(const store *st, weft_entity entity) {
    const weft_sparse *sparse = &st->family->sparse;
    return (family *)sparse->columns[0] + sparse->rows[entity.index] - 1;
}

family family_of(const store *st, weft_entity entity) {
    const weft_sparse *sparse = &st->family->sparse;
    bool linked = entity.index < sparse->extent && sparse->rows[entity.index] != 0 && store_slot(st, entity);
    return linked ? *links_of(st, entity) : (family){0};
}

weft_entity family_next_descendant(const store *st, weft_entity root, weft_entity entity) {
    family links = family_of(st, entity);
    if (!weft_entity_is_null(links.first_child)) {
        return links.first_child;
    }
    while (!weft_entity_is_null(entity) && !weft_entity_equal(entity, root)) {
        if (!weft_entity_is_null(links.next)) {
            return links.next;
        }
        entity = links.parent;
        links = family_of(st, entity);
    }
    return weft_entity_null();
}

size_t family_size(const store *st, weft_entity root) {
    size_t size = 0;
    for (weft_entity e = root; !weft_entity_is_null(e); e = family_next_descendant(st, root, e)) {
        size++;
    }
    return size;
}

static void drop_unused_links(store *st, weft_entity entity) {
    family links = family_of(st, entity);
    if (weft_entity_is_null(links.parent) && weft_entity_is_null(links.first_child)) {
        edit_remove_one(st, st->family, entity);
    }
}

void family_link(store *st, weft_entity child, weft_entity parent) {
    family *above = links_of(st, parent);
    family *links = links_of(st, child);
    links->parent = parent;
    links->previous = above->last_child;
    *(weft_entity_is_null(above->last_child) ? &above->first_child : &links_of(st, above->last_child)->next) = child;
    above->last_child = child;
}

void family_detach(store *st, weft_entity child) {
    family old = family_of(st, child);
    if (weft_entity_is_null(old.parent)) {
        return;
    }
    family *above = links_of(st, old.parent);
    *(weft_entity_is_null(old.previous) ? &above->first_child : &links_of(st, old.previous)->next) = old.next;
    *(weft_entity_is_null(old.next) ? &above->last_child : &links_of(st, old.next)->previous) = old.previous;
    *links_of(st, child) = (family){.first_child = old.first_child, .last_child = old.last_child};
    drop_unused_links(st, old.parent);
}

/* Climbs from `entity` and descends from `root` in step, so that the shorter of the two walks bounds the cost. */
static bool is_in_tree(const store *st, weft_entity root, weft_entity entity) {
    weft_entity below = root;
    while (!weft_entity_is_null(entity) && !weft_entity_is_null(below)) {
        if (weft_entity_equal(entity, root)) {
            return true;
        }
        entity = family_of(st, entity).parent;
        below = family_next_descendant(st, root, below);
    }
    return false;
}

weft_status family_set_parent(store *st, weft_entity child, weft_entity parent) {
    bool attaching = !weft_entity_is_null(parent);
    if (!store_slot(st, child) || (attaching && !store_slot(st, parent))) {
        return WEFT_STALE_ENTITY;
    }
    if (weft_entity_equal(family_of(st, child).parent, parent)) {
        return WEFT_OK;
    }
    if (is_in_tree(st, child, parent)) {
        return WEFT_PARENT_CYCLE;
    }
    weft_status status = edit_add_one(st, st->family, child, NULL, false);
    if (status == WEFT_OK && attaching) {
        status = edit_add_one(st, st->family, parent, NULL, false);
    }
    if (status == WEFT_OK) {
        st->version += VERSION_LINK;
        family_detach(st, child);
        if (attaching) {
            family_link(st, child, parent);
        }
    }
    drop_unused_links(st, child);
    return status;
}
