#include "validate.h"

#include "components.h"
#include "outline.h"

#include <stdio.h>

static bool link_parent(loader *l, entity_desc *d) {
    node stated = node_member(d->source, "parent");
    if (!stated.value) {
        return true;
    }
    if (d->parent != 0) {
        return fail_at(&l->doc, node_key(stated), "an entity under \"children\" has its parent; remove this key");
    }
    const entity_desc *parent = loader_find_entity(l, stated.value);
    d->parent = parent ? (size_t)(parent - l->descs) + 1 : 0;
    return parent || fail_reference(l, stated, "in this scene, as a parent must be");
}

/* Climbs from each entity towards its root, marking the way with the number of the climb. A climb stops at any mark, so
 * each entity is visited once. A climb that meets its own mark has found a cycle. Nesting alone cannot make one, so
 * some entity on the cycle has a "parent" key for the message to point at. */
static bool check_no_cycle(loader *l) {
    for (size_t start = 1; start <= l->count; start++) {
        size_t at = start;
        while (at != 0 && l->descs[at - 1].visitor == 0) {
            l->descs[at - 1].visitor = start;
            at = l->descs[at - 1].parent;
        }
        for (; at != 0 && l->descs[at - 1].visitor == start; at = l->descs[at - 1].parent) {
            node stated = node_member(l->descs[at - 1].source, "parent");
            if (stated.value) {
                return fail_at(&l->doc, stated, "with this parent the entity would be its own ancestor");
            }
        }
    }
    return true;
}

/* What a pool will have left once the replaced scene has gone. That scene is searched only if the rest is not enough.
 */
static size_t pool_room(const loader *l, const weft_pool *pool) {
    const weft_world *world = l->doc.world;
    size_t available = weft_pool_available(world, pool);
    if (available >= l->count) {
        return available;
    }
    for (weft_entity e = l->replaced; !weft_entity_is_null(e); e = weft_entity_next_descendant(world, l->replaced, e)) {
        available += weft_component_has(world, &pool->mark, e) ? 1 : 0;
    }
    return available;
}

/* How much more the file may take from one pool. */
typedef struct pool_use {
    const weft_pool *pool;
    size_t room;
    size_t taken;
} pool_use;

/* Looks only at the pools that the file names, which are among the declarations that it has looked up. */
static bool check_pools(loader *l) {
    size_t most = json_object_size(l->declarations.indices[DECLARED_POOL]);
    pool_use *uses = ARENA_NEW(&l->values, pool_use, most);
    if (!uses) {
        return loader_check(l, WEFT_NO_MEMORY);
    }
    for (size_t i = 0; i < l->count; i++) {
        const weft_pool *pool = l->descs[i].pool;
        if (!pool) {
            continue;
        }
        pool_use *use = uses;
        while (use->pool && use->pool != pool) {
            use++;
        }
        ASSERT(use < uses + most);
        if (!use->pool) {
            *use = (pool_use){.pool = pool, .room = pool_room(l, pool)};
        }
        if (++use->taken > use->room) {
            return fail_at(&l->doc, node_member(l->descs[i].source, "pool"),
                           "the pool '%s' has only %zu left; raise its size, or use \"prefab\"", pool->mark.label.name,
                           use->room);
        }
    }
    return true;
}

/* Local names share the map of ids, under keys such as "3/turret" that start with the number of the parent. */
static bool check_local_name(loader *l, const entity_desc *d) {
    node stated = node_member(d->source, "local_name");
    const char *name = d->local_name;
    if (!name) {
        return true;
    }
    if (node_member(d->source, "name").value) {
        return fail_at(&l->doc, node_key(stated), "an entity has one name; remove \"name\" or \"local_name\"");
    }
    if (stated.value && (name[0] == 0 || strchr(name, '/'))) {
        return fail_at(&l->doc, stated, "a local name cannot be empty or have a '/', which parts the names in a path");
    }
    size_t size = strlen(name) + sizeof "18446744073709551615/";
    char *key = ARENA_NEW(&l->values, char, size);
    if (!key) {
        return loader_check(l, WEFT_NO_MEMORY);
    }
    (void)snprintf(key, size, "%zu/%s", d->parent, name);
    if (stated.value && json_object_get(l->ids, key)) {
        return fail_at(&l->doc, stated, "an earlier sibling has the local_name '%.60s'; change one of the two", name);
    }
    return json_object_set_new_nocheck(l->ids, key, json_null()) == 0 || loader_check(l, WEFT_NO_MEMORY);
}

/* Inherited names are entered first, so that a clash is always reported at a name in the file. */
static bool check_entities(loader *l) {
    bool ok = true;
    for (size_t i = 0; ok && i < l->count; i++) {
        ok = l->descs[i].source.value || check_local_name(l, &l->descs[i]);
    }
    for (size_t i = 0; ok && i < l->count; i++) {
        component_set unused;
        ok = !l->descs[i].source.value || (link_parent(l, &l->descs[i]) && check_local_name(l, &l->descs[i]) &&
                                           read_components(l, &l->descs[i], &unused));
    }
    return ok;
}

bool loader_validate_template(loader *l, node source) {
    return outline_add(l, source) && check_entities(l);
}

bool loader_validate(loader *l) {
    EACH_CHILD(source, node_member((node){.value = l->doc.root}, "entities")) {
        if (!outline_add(l, source)) {
            return false;
        }
    }
    resource_edit *changes = NULL;
    size_t count = 0;
    return check_entities(l) && check_pools(l) && check_no_cycle(l) && read_resources(l, &changes, &count);
}
