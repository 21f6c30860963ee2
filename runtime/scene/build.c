#include "build.h"

#include "components.h"

bool loader_reserve(loader *l, weft_world *world) {
    bool ok = loader_check(l, weft_lifecycle_reserve(world, true));
    l->reserving = ok ? world : NULL;
    return ok;
}

static bool create_entities(loader *l, weft_world *world, weft_entity parent) {
    bool ok = true;
    for (size_t i = 0; ok && i < l->count; i++) {
        entity_desc *d = &l->descs[i];
        const char *name = json_string_value(node_member(d->source, "name").value);
        d->entity = weft_entity_create(world);
        ok = loader_check(l, weft_entity_is_null(d->entity) ? WEFT_NO_MEMORY : WEFT_OK) &&
             (!name || loader_check(l, weft_entity_set_name(world, d->entity, name))) &&
             (!d->prefab || loader_check(l, weft_prefab_adopt(world, d->prefab, d->entity)));
    }
    for (size_t i = 0; ok && i < l->count; i++) {
        const entity_desc *d = &l->descs[i];
        ASSERT(d->parent <= l->count);
        weft_entity own_parent = d->parent != 0 ? l->descs[d->parent - 1].entity : parent;
        ok = loader_check(l, weft_entity_set_parent(world, d->entity, own_parent)) &&
             (!d->local_name || loader_check(l, weft_entity_set_local_name(world, d->entity, d->local_name)));
    }
    return ok;
}

/* An earlier entity's hook may have given this one a component already. A required default does not overwrite it, and a
 * null in the file removes it. */
static weft_status add_components(weft_world *world, const entity_desc *d, const component_set *set) {
    size_t count = set->given_count;
    for (size_t i = count; i < set->value_count; i++) {
        if (!weft_component_has(world, set->values[i].component, d->entity)) {
            set->values[count++] = set->values[i];
        }
    }
    weft_status status = weft_entity_set_components_exact(world, d->entity, set->values, count);
    if (status == WEFT_OK && set->removed_count != 0) {
        status = weft_entity_remove_components(world, d->entity, set->removed, set->removed_count);
    }
    if (status == WEFT_OK && d->pool) {
        status = weft_pool_adopt(world, d->pool, d->entity);
    }
    for (size_t i = 0; status == WEFT_OK && i < set->disabled_count; i++) {
        if (weft_component_has(world, set->disabled[i], d->entity)) {
            status = weft_component_enable(world, set->disabled[i], d->entity, false);
        }
    }
    if (status == WEFT_OK && set->inactive) {
        status = weft_entity_set_active(world, d->entity, false);
    }
    return status == WEFT_STALE_ENTITY ? WEFT_OK : status; /* a hook is free to destroy it */
}

/* Needs no memory, since the copy moves in, unless the resource has been removed. */
static void restore_resource(weft_world *world, const resource_edit *s) {
    void *present = weft_resource_pointer(world, s->resource);
    if (present && s->before) {
        weft_value_free(weft_world_heap(world), s->resource->type, present);
        memcpy(present, s->before, s->resource->type->size);
        weft_value_moved(weft_world_heap(world), s->resource->type, present, s->before);
        memset(s->before, 0, s->resource->type->size);
    } else if (s->before) {
        weft_resource_insert(world, s->resource, s->before);
    } else if (present && s->resource->optional) {
        weft_resource_remove(world, s->resource);
    }
}

static bool back_up_resource(loader *l, weft_world *world, resource_edit *s) {
    const weft_type *type = s->resource->type;
    const void *present = weft_resource_read(world, s->resource);
    if (!present) {
        return true;
    }
    s->before = arena_alloc(&l->values, 1, type->size, type->align);
    if (!s->before) {
        return loader_check(l, WEFT_NO_MEMORY);
    }
    return loader_check(l, weft_value_copy(weft_world_heap(world), type, s->before, present));
}

/* A value borrows from the resource that it will replace, which a hook could change. So overwrites, which run no hooks,
 * come first. Removals come last, since undoing them could fail. */
typedef enum resource_pass { PASS_OVERWRITE, PASS_INSERT, PASS_REMOVE } resource_pass;

static resource_pass pass_of(const resource_edit *s) {
    if (!s->value) {
        return PASS_REMOVE;
    }
    return s->before ? PASS_OVERWRITE : PASS_INSERT;
}

static weft_status apply_resource(weft_world *world, const resource_edit *s) {
    return s->value ? weft_resource_insert(world, s->resource, s->value) : weft_resource_remove(world, s->resource);
}

/* Copies every resource that the file mentions before it changes any, so that a failure can restore them all. */
static bool set_resources(loader *l, weft_world *world) {
    resource_edit *changes = NULL;
    size_t count = 0;
    bool ok = read_resources(l, &changes, &count);
    for (size_t i = 0; ok && i < count; i++) {
        ok = back_up_resource(l, world, &changes[i]);
    }
    bool backed_up = ok;
    for (resource_pass pass = PASS_OVERWRITE; pass <= PASS_REMOVE; pass++) {
        for (size_t i = 0; ok && i < count; i++) {
            ok = pass_of(&changes[i]) != pass || loader_check(l, apply_resource(world, &changes[i]));
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (backed_up && !ok) {
            restore_resource(world, &changes[i]);
        }
        if (changes[i].before) {
            weft_value_free(weft_world_heap(world), changes[i].resource->type, changes[i].before);
        }
    }
    return ok;
}

bool loader_build_entities(loader *l, weft_world *world, weft_entity parent) {
    ASSERT(l->doc.status == WEFT_OK);
    l->building = true;
    bool ok = create_entities(l, world, parent);
    for (size_t i = 0; ok && i < l->count; i++) {
        component_set set;
        ok = read_components(l, &l->descs[i], &set) && loader_check(l, add_components(world, &l->descs[i], &set));
    }
    return ok;
}

/* The templates go in first, so that the hooks can spawn them. */
bool loader_build(loader *l, weft_world *world, weft_entity parent) {
    if (l->changes_templates && !loader_check(l, weft_templates_swap(world, &l->draft))) {
        return false;
    }
    bool ok = loader_build_entities(l, world, parent) && set_resources(l, world);
    ASSERT(l->doc.status != WEFT_BAD_FILE); /* the first pass read the same values */
    for (size_t i = l->count; !ok && i-- != 0;) {
        weft_entity_destroy(world, l->descs[i].entity);
    }
    if (!ok && l->changes_templates) {
        weft_templates_swap(world, &l->draft);
    }
    return ok;
}
