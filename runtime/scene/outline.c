#include "outline.h"

#include "choices.h"
#include "inherit.h"

#include <inttypes.h>

/* A few lines of templates that each hold several of the last could otherwise stand for any number of entities. */
enum { MAX_INHERITED = 1 << 20 };

/* ---- Keys ---- */

/* A key that an object may have. */
typedef struct key_rule {
    const char *key; /* NULL ends a list */
    unsigned types;  /* a bit for each json_type that its value may have */
    const char *wanted;
} key_rule;

enum {
    AS_TEXT = 1U << JSON_STRING,
    AS_INTEGER = 1U << JSON_INTEGER,
    AS_ARRAY = 1U << JSON_ARRAY,
    AS_BOOL = 1U << JSON_TRUE | 1U << JSON_FALSE
};

static const key_rule scene_keys[] = {
    {"weft_scene", AS_INTEGER, "the format's version, such as 1"},
    {"doc", AS_TEXT, "a string"},
    {"entities", AS_ARRAY, "an array of entities"},
    {"templates", 1U << JSON_OBJECT, "an object like {\"Ogre\": {...}}"},
    {"redefine", AS_BOOL, "true or false"},
    {"$schema", AS_TEXT, "a string"},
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
    {"active", AS_BOOL, "true or false"},
    {"components", 1U << JSON_OBJECT, "an object like {\"Position\": {...}}"},
    {"disabled", AS_ARRAY, "an array of component names"},
    {"children", AS_ARRAY, "an array of entities"},
    {"template", AS_TEXT, "a template's name"},
    {"inherit_children", AS_BOOL, "true or false"},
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
bool outline_check_file(document *doc, node root) {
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

/* A template is spawned many times, and anywhere, so it can hold nothing that belongs to one place in one world. */
static bool check_template_keys(document *doc, node source, bool is_root) {
    static const char *const refused[][2] = {
        {"name", "a template's key is its name, and its children take a \"local_name\""},
        {"pool", "use \"prefab\""},
        {"parent", "nest the entity under \"children\""},
        {"local_name", "a template's key is its name"}, /* only for the root */
    };
    for (size_t i = 0; i < (is_root ? 4U : 3U); i++) {
        node stated = node_member(source, refused[i][0]);
        if (stated.value) {
            return fail_at(doc, node_key(stated), "a template cannot have \"%s\" here; %s", stated.key, refused[i][1]);
        }
    }
    return true;
}

/* ---- What an entity starts from ---- */

static bool find_prefab_and_pool(loader *l, entity_desc *d) {
    document *doc = &l->doc;
    node prefab = node_member(d->source, "prefab");
    node pool = node_member(d->source, "pool");
    const char *name = json_string_value(prefab.value);
    if (name && !weft_schema_prefab(weft_world_schema(doc->world), name) &&
        (!weft_entity_is_null(loader_find_template(l, name)) ||
         json_object_get(json_object_get(doc->root, "templates"), name))) {
        return fail_at(doc, prefab, "'%.60s' is a template, not a prefab; it goes under \"template\"", name);
    }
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

/* An entity that names a template, a prefab or a pool starts from that, in place of any child that it inherits. */
static bool find_origin(loader *l, entity_desc *d) {
    node stated = node_member(d->source, "template");
    bool has_prefab = node_member(d->source, "prefab").value || node_member(d->source, "pool").value;
    if (!stated.value && !has_prefab) {
        return true;
    }
    *d = (entity_desc){.source = d->source, .parent = d->parent};
    if (!stated.value) {
        return find_prefab_and_pool(l, d);
    }
    if (has_prefab) {
        return fail_at(&l->doc, node_key(stated),
                       "a template decides the prefab; remove \"template\", or else \"prefab\" and \"pool\"");
    }
    const char *name = json_string_value(stated.value);
    d->base = loader_find_template(l, name);
    d->instance = l->count;
    if (weft_entity_is_null(d->base) && weft_schema_prefab(weft_world_schema(l->doc.world), name)) {
        return fail_at(&l->doc, stated, "'%s' is a prefab, not a template; it goes under \"prefab\"", name);
    }
    return !weft_entity_is_null(d->base) || fail_template(l, stated);
}

/* ---- Children ---- */

/* Where the listing is. `place` is the nearest entity that the file spells out, for messages. */
typedef struct descent {
    node place;
    size_t depth;
} descent;

static bool add_tree(loader *l, entity_desc d, descent at);

/* The entry of "children" that has an inherited child's local name overrides that child. */
static bool add_inherited(loader *l, entity_desc child, node stated, bool *used, descent at) {
    for (node item = node_first(stated); child.local_name && item.value && !child.source.value;
         item = node_next(item)) {
        const char *name = json_string_value(node_member(item, "local_name").value);
        if (name && strcmp(name, child.local_name) == 0) {
            child.source = item;
            used[item.index] = true;
        }
    }
    if (++l->inherited > MAX_INHERITED) {
        return fail_at(&l->doc, at.place, "the file's entities inherit more than %d children in all", MAX_INHERITED);
    }
    return add_tree(l, child, at);
}

static bool add_children(loader *l, const entity_desc *d, descent at) {
    node stated = node_member(d->source, "children");
    size_t self = l->count;
    bool inherits = !json_is_false(node_member(d->source, "inherit_children").value);
    bool from_template = !weft_entity_is_null(d->base);
    bool *used = ARENA_NEW(&l->values, bool, json_array_size(stated.value));
    bool ok = used || loader_check(l, WEFT_NO_MEMORY);
    for (weft_entity e = from_template ? weft_entity_first_child(l->templates, d->base) : weft_entity_null();
         ok && inherits && !weft_entity_is_null(e); e = weft_entity_next_sibling(l->templates, e)) {
        entity_desc child = {.parent = self, .base = e, .instance = d->instance};
        child.local_name = weft_entity_name(l->templates, e);
        ok = add_inherited(l, child, stated, used, at);
    }
    for (size_t i = 0; ok && inherits && !from_template && d->prefab && i < d->prefab->child_count; i++) {
        const weft_prefab_child *c = &d->prefab->children[i];
        entity_desc child = {.parent = self, .prefab = c->prefab, .prefab_value = c->value, .local_name = c->name};
        ok = add_inherited(l, child, stated, used, at);
    }
    for (node item = node_first(stated); ok && item.value; item = node_next(item)) {
        ok = used[item.index] || add_tree(l, (entity_desc){.source = item, .parent = self}, at);
    }
    return ok;
}

static bool check_entity(loader *l, node source, size_t parent) {
    if (!json_is_object(source.value)) {
        return fail_type(&l->doc, source, parent != 0 ? "children" : "entities",
                         "an array of objects, one for each entity");
    }
    return check_keys(&l->doc, source, entity_keys, "an entity") &&
           (!l->in_template || check_template_keys(&l->doc, source, parent == 0));
}

/* What stands in the place of a template's entity is also what the template's references to that entity mean. */
static bool add_tree(loader *l, entity_desc d, descent at) {
    const entity_desc inherited = d;
    at = (descent){d.source.value ? d.source : at.place, at.depth + 1};
    if (at.depth > MAX_NESTING) {
        return fail_at(&l->doc, at.place, "with what it inherits, this entity nests more than %d deep", MAX_NESTING);
    }
    if (d.source.value && !(check_entity(l, d.source, d.parent) && find_origin(l, &d))) {
        return false;
    }
    bool based = !weft_entity_is_null(d.base);
    d.prefab = based ? weft_entity_prefab(l->templates, d.base) : d.prefab;
    d.local_name = d.source.value ? json_string_value(node_member(d.source, "local_name").value) : d.local_name;
    return loader_add_entity(l, d) && (!based || inherit_note(l, d.instance, d.base)) &&
           (weft_entity_is_null(inherited.base) || inherit_note(l, inherited.instance, inherited.base)) &&
           add_children(l, &d, at);
}

bool outline_add(loader *l, node source) {
    return add_tree(l, (entity_desc){.source = source}, (descent){source, 0});
}
