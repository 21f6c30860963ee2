/* The second pass, which changes the world. Handles, names and parents come first and run no hooks, so each hook sees
 * the whole tree and the final value of its component. */
#include "loader.h"

bool loader_reserve(loader *l, weft_world *world, size_t extra) {
    /* An entity or resource causes one event of a kind as it comes and one as it goes, and going asks for room. */
    return loader_try(l, weft_lifecycle_reserve(world, 3 * (l->count + extra + 1)));
}

static bool make_handles(loader *l, weft_world *world, weft_entity parent) {
    bool ok = true;
    for (size_t i = 0; ok && i < l->count; i++) {
        draft *d = &l->drafts[i];
        const char *name = json_string_value(node_member(d->source, "name").value);
        d->entity = weft_entity_create(world);
        ok = loader_try(l, weft_entity_is_null(d->entity) ? WEFT_NO_MEMORY : WEFT_OK) &&
             (!name || loader_try(l, weft_entity_set_name(world, d->entity, name))) &&
             (!d->prefab || loader_try(l, weft_prefab_adopt(world, d->prefab, d->entity)));
    }
    for (size_t i = 0; ok && i < l->count; i++) {
        const draft *d = &l->drafts[i];
        ok = loader_try(
            l, weft_entity_set_parent(world, d->entity, d->parent != 0 ? l->drafts[d->parent - 1].entity : parent));
    }
    return ok;
}

static weft_status give_parts(weft_world *world, const draft *d, const parts *p) {
    weft_status status = weft_entity_set_components(world, d->entity, p->values, p->value_count);
    if (status == WEFT_OK && p->removed_count != 0) {
        status = weft_entity_remove_components(world, d->entity, p->removed, p->removed_count);
    }
    if (status == WEFT_OK && d->pool) {
        status = weft_pool_adopt(world, d->pool, d->entity);
    }
    for (size_t i = 0; status == WEFT_OK && i < p->disabled_count; i++) {
        if (weft_component_has(world, p->disabled[i], d->entity)) {
            status = weft_component_enable(world, p->disabled[i], d->entity, false);
        }
    }
    if (status == WEFT_OK && json_is_false(node_member(d->source, "active").value)) {
        status = weft_entity_set_active(world, d->entity, false);
    }
    return status == WEFT_STALE_ENTITY ? WEFT_OK : status; /* a hook is free to destroy it */
}

/* Needs no memory, since the copy moves in, unless the resource has been removed. */
static void put_back(weft_world *world, const setting *s) {
    void *present = weft_resource_pointer(world, s->resource);
    if (present && s->before) {
        weft_value_free(weft_world_heap(world), s->resource->type, present);
        memcpy(present, s->before, s->resource->type->size);
        memset(s->before, 0, s->resource->type->size);
    } else if (s->before) {
        weft_resource_insert(world, s->resource, s->before);
    } else if (present && s->resource->optional) {
        weft_resource_remove(world, s->resource);
    }
}

static bool keep_before(loader *l, weft_world *world, setting *s) {
    const weft_type *type = s->resource->type;
    const void *present = weft_resource_read(world, s->resource);
    s->before = present ? arena_take(&l->values, 1, type->size, type->align) : NULL;
    return !present || loader_try(l, s->before ? weft_value_copy(weft_world_heap(world), type, s->before, present)
                                               : WEFT_NO_MEMORY);
}

/* A value borrows from the resource that it will replace, which a hook could change. So overwrites, which run no hooks,
 * come first. Removals come last, since taking them back could fail. */
static unsigned turn_of(const setting *s) {
    return !s->value ? 2 : s->before ? 0 : 1;
}

static bool set_resources(loader *l, weft_world *world) {
    setting *settings = NULL;
    size_t count = 0;
    bool ok = read_settings(l, &settings, &count);
    for (size_t i = 0; ok && i < count; i++) {
        ok = keep_before(l, world, &settings[i]);
    }
    bool kept = ok;
    for (unsigned turn = 0; turn < 3; turn++) {
        for (const setting *s = settings; ok && s < settings + count; s++) {
            ok = turn_of(s) != turn || loader_try(l, s->value ? weft_resource_insert(world, s->resource, s->value)
                                                              : weft_resource_remove(world, s->resource));
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (kept && !ok) {
            put_back(world, &settings[i]);
        }
        if (settings[i].before) {
            weft_value_free(weft_world_heap(world), settings[i].resource->type, settings[i].before);
        }
    }
    return ok;
}

bool loader_build(loader *l, weft_world *world, weft_entity parent) {
    l->building = true;
    bool ok = make_handles(l, world, parent);
    for (size_t i = 0; ok && i < l->count; i++) {
        parts p;
        ok = read_parts(l, &l->drafts[i], &p) && loader_try(l, give_parts(world, &l->drafts[i], &p));
    }
    ok = ok && set_resources(l, world);
    for (size_t i = l->count; !ok && i-- != 0;) {
        weft_entity_destroy(world, l->drafts[i].entity);
    }
    return ok;
}

weft_status weft_scene_spawn(weft_world *world, weft_scene_source source, weft_entity parent, weft_entity *first) {
    loader l;
    bool ok = loader_open(&l, world, source, weft_entity_null()) &&
              (weft_entity_is_null(parent) || weft_entity_alive(world, parent) ||
               fail_whole(&l.doc, WEFT_STALE_ENTITY, "the parent to spawn it under is not alive")) &&
              loader_reserve(&l, world, 0) && loader_build(&l, world, parent);
    if (first) {
        *first = ok && l.count != 0 ? l.drafts[0].entity : weft_entity_null();
    }
    return loader_close(&l);
}
