#include "templates.h"

#include "build.h"
#include "outline.h"
#include "validate.h"

/* How many templates may wait, each for the next, to be built. It bounds the recursion. */
enum { MAX_WAITING = 64 };

/* A template that waits for those that it uses. */
typedef struct waiting {
    const char *name;
    const struct waiting *outer;
    size_t depth;
} waiting;

typedef struct definer {
    loader *loader;
    node templates;
    json_t *built; /* has a key for each */
    bool redefine;
    bool changed;
} definer;

static bool define_template(definer *x, node source, const waiting *outer);

static void add_chain(weft_bytes *text, const waiting *at, const char *first) {
    if (strcmp(at->name, first) != 0) {
        add_chain(text, at->outer, first);
    }
    weft_bytes_append_text(text, at->name);
    weft_bytes_append_text(text, " -> ");
}

static bool fail_cycle(definer *x, node use, const waiting *user) {
    const char *name = json_string_value(use.value);
    weft_bytes chain = {.allocator = x->loader->values.allocator};
    add_chain(&chain, user, name);
    weft_bytes_append_text(&chain, name);
    bool ok =
        !weft_bytes_text(&chain)
            ? loader_check(x->loader, WEFT_NO_MEMORY)
            : fail_at(&x->loader->doc, use, "the template '%.60s' would contain itself: %.200s", name, chain.items);
    weft_bytes_free(&chain);
    return ok;
}

/* Whether an entity is the root of a template that starts from its own former definition. */
static bool is_patch(const definer *x, node entity) {
    const char *name = json_string_value(node_member(entity, "template").value);
    return x->redefine && name && json_object_get(x->templates.value, name) == entity.value &&
           !weft_entity_is_null(loader_find_template(x->loader, name));
}

/* Builds the file's templates that an entity or its children start from. What has the wrong type is reported later. */
static bool define_used(definer *x, node entity, const waiting *user) {
    node use = node_member(entity, "template");
    const char *name = is_patch(x, entity) ? NULL : json_string_value(use.value);
    for (const waiting *at = user; name && at; at = at->outer) {
        if (strcmp(at->name, name) == 0) {
            return fail_cycle(x, use, user);
        }
    }
    node used = name && !json_object_get(x->built, name) ? node_member(x->templates, name) : (node){0};
    used.value = used.key ? json_object_get(x->templates.value, name) : NULL; /* here null is an error */
    if (used.value && user->depth == MAX_WAITING) {
        return fail_at(&x->loader->doc, use, "more than %d templates each use a later one; move '%.60s' up in the file",
                       MAX_WAITING, name);
    }
    bool ok = !used.value || define_template(x, used, user);
    for (node child = node_first(node_member(entity, "children")); ok && child.value; child = node_next(child)) {
        ok = define_used(x, child, user);
    }
    return ok;
}

/* Two templates are equal if they export to the same text. One that cannot be exported equals none. */
static bool compare_with_former(definer *x, const char *name, bool *equal) {
    const weft_world *sides[2] = {weft_world_templates(x->loader->doc.world), x->loader->draft};
    weft_scene_json texts[2];
    bool refused = false;
    for (size_t i = 0; i < 2; i++) {
        weft_scene_selection selection = {.root = weft_entity_find(sides[i], name)};
        refused = weft_scene_export_memory(sides[i], &texts[i], &selection) == WEFT_NO_MEMORY || refused;
    }
    *equal = texts[0].text && texts[1].text && strcmp(texts[0].text, texts[1].text) == 0;
    weft_scene_json_free(&texts[0]);
    weft_scene_json_free(&texts[1]);
    return !refused || loader_check(x->loader, WEFT_NO_MEMORY);
}

static bool build_template(definer *x, node source) {
    loader *l = x->loader;
    weft_entity former = weft_entity_find(l->draft, source.key);
    bool existed = !weft_entity_is_null(former);
    bool equal = false;
    l->in_template = true;
    bool ok = loader_validate_template(l, source) && loader_build_entities(l, l->draft, weft_entity_null()) &&
              (!existed || loader_check(l, weft_entity_destroy(l->draft, former))) &&
              loader_check(l, weft_entity_set_name(l->draft, l->descs[0].entity, source.key)) &&
              (!existed || compare_with_former(x, source.key, &equal));
    loader_forget_entities(l);
    x->changed = x->changed || !equal;
    return ok && (!existed || equal || x->redefine ||
                  fail_at(&l->doc, node_key(source),
                          "the template '%.60s' is already defined, and differently; rename one of the two, or give "
                          "this file \"redefine\": true",
                          source.key));
}

static bool define_template(definer *x, node source, const waiting *outer) {
    document *doc = &x->loader->doc;
    if (source.key[0] == 0 || strcmp(source.key, WEFT_SCENE_ROOT_NAME) == 0) {
        return fail_at(doc, node_key(source), "a template cannot be named \"%s\"; choose another name", source.key);
    }
    if (!json_is_object(source.value)) {
        return fail_type(doc, source, source.key, "an object like {\"prefab\": ...}");
    }
    waiting self = {source.key, outer, outer ? outer->depth + 1 : 1};
    return define_used(x, source, &self) && build_template(x, source) &&
           (json_object_set_new_nocheck(x->built, source.key, json_null()) == 0 ||
            loader_check(x->loader, WEFT_NO_MEMORY));
}

/* A file that changes no template leaves the world's as they are, down to its hash. */
static bool define_templates(loader *l, node root) {
    definer x = {l, node_member(root, "templates"), .redefine = json_is_true(node_member(root, "redefine").value)};
    if (json_object_size(x.templates.value) == 0) {
        return true;
    }
    l->templates = l->draft = weft_templates_copy(l->doc.world);
    x.built = json_object();
    bool ok = (l->draft && x.built) || loader_check(l, WEFT_NO_MEMORY);
    for (node source = node_first(x.templates); ok && source.value; source = node_next(source)) {
        ok = json_object_get(x.built, source.key) || define_template(&x, source, NULL);
    }
    json_decref(x.built);
    l->changes_templates = x.changed;
    return ok;
}

bool loader_prepare(loader *l) {
    l->templates = weft_world_templates(l->doc.world);
    node root = {.value = l->doc.root};
    return outline_check_file(&l->doc, root) && define_templates(l, root) && loader_validate(l);
}
