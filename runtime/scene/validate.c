#include "validate.h"

#include "choices.h"
#include "components.h"

#include <inttypes.h>
#include <stdio.h>

/* A key that an object may have. */
typedef struct key_rule {
    const char *key; /* NULL ends a list */
    unsigned types;  /* a bit for each json_type that its value may have */
    const char *wanted;
} key_rule;

enum { AS_TEXT = 1U << JSON_STRING, AS_INTEGER = 1U << JSON_INTEGER, AS_ARRAY = 1U << JSON_ARRAY };

static const key_rule scene_keys[] = {
    {"weft_scene", AS_INTEGER, "the format's version, such as 1"},
    {"doc", AS_TEXT, "a string"},
    {"entities", AS_ARRAY, "an array of entities"},
    {"resources", 1U << JSON_OBJECT, "an object like {\"Score\": {...}}"},
    {0},
};

static const key_rule entity_keys[] = {
    {"name", AS_TEXT, "a string"},
    {"local_name", AS_TEXT, "a string"},
    {"id", AS_INTEGER, "a whole number"},
    {"doc", AS_TEXT, "a string"},
    {"prefab", AS_TEXT, "a prefab's name"},
    {"pool", AS_TEXT, "a pool's name"},
    {"parent", AS_TEXT | AS_INTEGER, "an entity's name or id"},
    {"active", 1U << JSON_TRUE | 1U << JSON_FALSE, "true or false"},
    {"components", 1U << JSON_OBJECT, "an object like {\"Position\": {...}}"},
    {"disabled", AS_ARRAY, "an array of component names"},
    {"children", AS_ARRAY, "an array of entities"},
    {0},
};

static bool check_keys(document *doc, node object, const key_rule *rules, const char *owner) {
    EACH_CHILD(member, object) {
        const key_rule *rule = rules;
        while (rule->key && strcmp(rule->key, member.key) != 0) {
            rule++;
        }
        if (!rule->key && weft_schema_component(weft_world_schema(doc->world), member.key)) {
            return fail_at(doc, node_key(member), "'%s' is a component; it goes under an entity's \"components\"",
                           member.key);
        }
        if (!rule->key) {
            choices c = {.typed = member.key};
            for (rule = rules; rule->key; rule++) {
                choices_offer(&c, NULL, rule->key);
            }
            return fail_choice(doc, node_key(member), &c, "a key of", owner);
        }
        json_type type = is_whole_number(member.value) ? JSON_INTEGER : json_typeof(member.value);
        if (type != JSON_NULL && (rule->types >> type & 1) == 0) {
            return fail_type(doc, member, member.key, rule->wanted);
        }
    }
    return true;
}

/* The version comes first, since a later one may have other keys. */
static bool check_header(document *doc, node root) {
    node version = node_member(root, "weft_scene");
    int64_t number = is_whole_number(version.value) ? whole_number(version.value) : WEFT_SCENE_VERSION;
    if (!version.value) {
        return fail_at(doc, root, "this is not a scene, which is an object with the key \"weft_scene\": %d",
                       WEFT_SCENE_VERSION);
    }
    if (number < 1 || number > WEFT_SCENE_VERSION) {
        return fail_at(doc, version, "the scene has format version %" PRId64 ", but Weft %s reads only %d", number,
                       WEFT_VERSION, WEFT_SCENE_VERSION);
    }
    return check_keys(doc, root, scene_keys, "a scene");
}

static bool find_prefab_and_pool(loader *l, entity_desc *d) {
    document *doc = &l->doc;
    node prefab = node_member(d->source, "prefab");
    node pool = node_member(d->source, "pool");
    d->prefab = prefab.value ? find_declaration(doc, &l->declarations, prefab, DECLARED_PREFAB) : NULL;
    d->pool =
        pool.value && doc->status == WEFT_OK ? find_declaration(doc, &l->declarations, pool, DECLARED_POOL) : NULL;
    if (d->pool && d->prefab && d->prefab != d->pool->prefab) {
        return fail_at(doc, prefab, "the pool '%s' holds '%s'; leave \"prefab\" out", d->pool->mark.label.name,
                       d->pool->prefab->mark.label.name);
    }
    d->prefab = d->pool ? d->pool->prefab : d->prefab;
    return doc->status == WEFT_OK;
}

/* Flattens nested "children" into one array, parents first. MAX_NESTING bounds the recursion. */
static bool list_entities(loader *l, node list, size_t parent) {
    EACH_CHILD(source, list) {
        if (!json_is_object(source.value)) {
            return fail_type(&l->doc, source, list.key, "an array of objects, one for each entity");
        }
        entity_desc d = {.source = source, .parent = parent};
        if (!check_keys(&l->doc, source, entity_keys, "an entity") || !find_prefab_and_pool(l, &d) ||
            !loader_add_entity(l, d) || !list_entities(l, node_member(source, "children"), l->count)) {
            return false;
        }
    }
    return true;
}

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
    const char *name = json_string_value(stated.value);
    if (!name) {
        return true;
    }
    if (node_member(d->source, "name").value) {
        return fail_at(&l->doc, node_key(stated), "an entity has one name; remove \"name\" or \"local_name\"");
    }
    if (name[0] == 0 || strchr(name, '/')) {
        return fail_at(&l->doc, stated, "a local name cannot be empty or have a '/', which parts the names in a path");
    }
    size_t size = strlen(name) + sizeof "18446744073709551615/";
    char *key = ARENA_NEW(&l->values, char, size);
    if (!key) {
        return loader_check(l, WEFT_NO_MEMORY);
    }
    (void)snprintf(key, size, "%zu/%s", d->parent, name);
    if (json_object_get(l->ids, key)) {
        return fail_at(&l->doc, stated, "an earlier sibling has the local_name '%.60s'; change one of the two", name);
    }
    return json_object_set_new_nocheck(l->ids, key, json_null()) == 0 || loader_check(l, WEFT_NO_MEMORY);
}

static bool check_contents(loader *l) {
    bool ok = true;
    for (size_t i = 0; ok && i < l->count; i++) {
        component_set unused;
        ok = link_parent(l, &l->descs[i]) && check_local_name(l, &l->descs[i]) &&
             read_components(l, &l->descs[i], &unused);
    }
    resource_edit *changes = NULL;
    size_t count = 0;
    return ok && check_pools(l) && check_no_cycle(l) && read_resources(l, &changes, &count);
}

bool loader_validate(loader *l) {
    node root = {.value = l->doc.root};
    return check_header(&l->doc, root) && list_entities(l, node_member(root, "entities"), 0) && check_contents(l);
}
