/* The first pass over a file: its keys, its entities with their names and parents, and then every value. */
#include "loader.h"

#include <inttypes.h>

/* A key that an object may have. */
typedef struct key_rule {
    const char *key; /* NULL ends a list */
    unsigned shapes; /* a bit for each json_type that its value may have */
    const char *wanted;
} key_rule;

enum { AS_TEXT = 1U << JSON_STRING, AS_INTEGER = 1U << JSON_INTEGER, AS_ARRAY = 1U << JSON_ARRAY, ID_ROOM = 24 };

static const key_rule scene_keys[] = {
    {"weft_scene", AS_INTEGER, "the format's version, such as 1"},
    {"doc", AS_TEXT, "a string"},
    {"entities", AS_ARRAY, "an array of entities"},
    {"resources", 1U << JSON_OBJECT, "an object like {\"Score\": {...}}"},
    {0},
};

static const key_rule entity_keys[] = {
    {"name", AS_TEXT, "a string"},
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
        json_type shape = is_whole_number(member.value) ? JSON_INTEGER : json_typeof(member.value);
        if (shape != JSON_NULL && (rule->shapes >> shape & 1) == 0) {
            return fail_shape(doc, member, member.key, rule->wanted);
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

/* The key for a name or an id in its index. */
static const char *index_key(const json_t *reference, char room[ID_ROOM]) {
    if (json_is_string(reference)) {
        return json_string_value(reference);
    }
    (void)snprintf(room, ID_ROOM, "%" PRId64, whole_number(reference));
    return room;
}

draft *find_draft(const loader *l, const json_t *reference) {
    char room[ID_ROOM];
    const json_t *index = json_is_string(reference) ? l->names : is_whole_number(reference) ? l->ids : NULL;
    const json_t *found = index ? json_object_get(index, index_key(reference, room)) : NULL;
    return found ? &l->drafts[json_integer_value(found)] : NULL;
}

bool fail_reference(loader *l, node reference, const char *where) {
    char room[ID_ROOM];
    choices c = {.typed = index_key(reference.value, room), .too_many = true};
    if (!json_is_string(reference.value)) {
        return fail_at(&l->doc, reference, "no entity in this scene has \"id\": %s; write null for none", c.typed);
    }
    EACH_CHILD(named, (node){.value = l->names}) {
        choices_offer(&c, NULL, named.key);
    }
    return fail_choice(&l->doc, reference, &c, "the name of an entity", where);
}

/* Enters the name or the id, if it has one, of the newest draft. */
static bool index_draft(loader *l, json_t *index, node label) {
    if (!label.value) {
        return true;
    }
    char room[ID_ROOM];
    const char *key = index_key(label.value, room);
    if (key[0] == 0 || strcmp(key, SHELF_NAME) == 0) {
        return fail_at(&l->doc, label, "an entity cannot be named \"%s\"; choose another name, or leave the key out",
                       key);
    }
    if (json_object_get(index, key)) {
        return fail_at(&l->doc, label, "an earlier entity in this scene has the %s '%.60s'; change one of the two",
                       label.key, key);
    }
    return json_object_set_new_nocheck(index, key, json_integer((json_int_t)l->count - 1)) == 0 ||
           loader_try(l, WEFT_NO_MEMORY);
}

static bool find_origin(document *doc, draft *d) {
    node prefab = node_member(d->source, "prefab");
    node pool = node_member(d->source, "pool");
    d->prefab = prefab.value ? find_declaration(doc, prefab, A_PREFAB) : NULL;
    d->pool = pool.value && doc->status == WEFT_OK ? find_declaration(doc, pool, A_POOL) : NULL;
    if (d->pool && d->prefab && d->prefab != d->pool->prefab) {
        return fail_at(doc, prefab, "the pool '%s' holds '%s'; leave \"prefab\" out", d->pool->mark.label.name,
                       d->pool->prefab->mark.label.name);
    }
    d->prefab = d->pool ? d->pool->prefab : d->prefab;
    return doc->status == WEFT_OK;
}

static bool list_entities(loader *l, node list, size_t parent) {
    EACH_CHILD(source, list) {
        if (!json_is_object(source.value)) {
            return fail_shape(&l->doc, source, list.key, "an array of objects, one for each entity");
        }
        draft d = {.source = source, .parent = parent};
        if (!check_keys(&l->doc, source, entity_keys, "an entity") || !find_origin(&l->doc, &d)) {
            return false;
        }
        buffer_add(&l->storage, &d, sizeof d);
        if (l->storage.failed) {
            return loader_try(l, WEFT_NO_MEMORY);
        }
        l->drafts = (draft *)(void *)l->storage.bytes;
        l->count++;
        if (!index_draft(l, l->names, node_member(source, "name")) ||
            !index_draft(l, l->ids, node_member(source, "id")) ||
            !list_entities(l, node_member(source, "children"), l->count)) {
            return false;
        }
    }
    return true;
}

static bool link_parent(loader *l, draft *d) {
    node stated = node_member(d->source, "parent");
    if (!stated.value) {
        return true;
    }
    if (d->parent != 0) {
        return fail_at(&l->doc, node_key(stated), "an entity under \"children\" has its parent; remove this key");
    }
    const draft *parent = find_draft(l, stated.value);
    d->parent = parent ? (size_t)(parent - l->drafts) + 1 : 0;
    return parent || fail_reference(l, stated, "in this scene, as a parent must be");
}

/* Each climb marks its way and stops at any mark, so the search is linear. Its own mark means a cycle. */
static bool check_no_cycle(loader *l) {
    for (size_t start = 1; start <= l->count; start++) {
        size_t at = start;
        while (at != 0 && l->drafts[at - 1].visitor == 0) {
            l->drafts[at - 1].visitor = start;
            at = l->drafts[at - 1].parent;
        }
        for (; at != 0 && l->drafts[at - 1].visitor == start; at = l->drafts[at - 1].parent) {
            node stated = node_member(l->drafts[at - 1].source, "parent");
            if (stated.value) {
                return fail_at(&l->doc, stated, "with this parent the entity would be its own ancestor");
            }
        }
    }
    return true;
}

static bool check_pool(loader *l, const weft_pool *pool) {
    const weft_world *world = l->doc.world;
    size_t available = weft_pool_available(world, pool);
    for (weft_entity e = l->leaving; !weft_entity_is_null(e); e = weft_entity_next_descendant(world, l->leaving, e)) {
        available += weft_component_has(world, &pool->mark, e) ? 1 : 0;
    }
    for (size_t i = 0, taken = 0; i < l->count; i++) {
        if (l->drafts[i].pool == pool && ++taken > available) {
            return fail_at(&l->doc, node_member(l->drafts[i].source, "pool"),
                           "the pool '%s' has only %zu left; raise its size, or use \"prefab\"", pool->mark.label.name,
                           available);
        }
    }
    return true;
}

static bool check_contents(loader *l) {
    bool ok = true;
    for (size_t i = 0; ok && i < l->count; i++) {
        parts unused;
        ok = link_parent(l, &l->drafts[i]) && read_parts(l, &l->drafts[i], &unused);
    }
    const weft_schema *schema = weft_world_schema(l->doc.world);
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; ok && i < schema->modules[m]->pool_count; i++) {
            ok = check_pool(l, schema->modules[m]->pools[i]);
        }
    }
    setting *settings = NULL;
    size_t count = 0;
    return ok && check_no_cycle(l) && read_settings(l, &settings, &count);
}

bool loader_open(loader *l, const weft_world *world, weft_scene_source source, weft_entity leaving) {
    weft_allocator allocator = weft_world_allocator(world);
    *l = (loader){.storage.allocator = allocator, .values.allocator = allocator, .leaving = leaving};
    if (!document_open(&l->doc, world, source)) {
        return false;
    }
    l->names = json_object();
    l->ids = json_object();
    node root = {.value = l->doc.root};
    return ((l->names && l->ids) || loader_try(l, WEFT_NO_MEMORY)) && check_header(&l->doc, root) &&
           list_entities(l, node_member(root, "entities"), 0) && check_contents(l);
}

weft_status loader_close(loader *l) {
    json_decref(l->names);
    json_decref(l->ids);
    arena_free(&l->values);
    buffer_free(&l->storage);
    document_close(&l->doc);
    return l->doc.status;
}

bool loader_try(loader *l, weft_status status) {
    if (status == WEFT_MISTAKE || status == WEFT_ENDLESS_HOOKS) { /* the world's own message says more */
        l->doc.status = status;
        return false;
    }
    return status == WEFT_OK || fail_whole(&l->doc, status, weft_status_text(status));
}
