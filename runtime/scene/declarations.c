#include "declarations.h"

#include "choices.h"

const char *module_to_name(const weft_schema *schema, const weft_label *label) {
    return strcmp(label->module, schema->modules[schema->module_count - 1]->name) != 0 ? label->module : NULL;
}

static const void *declaration_named(const weft_schema *schema, declaration_kind kind, const char *name) {
    switch (kind) {
    case DECLARED_COMPONENT:
        return weft_schema_component(schema, name);
    case DECLARED_RESOURCE:
        return weft_schema_resource(schema, name);
    case DECLARED_PREFAB:
        return weft_schema_prefab(schema, name);
    default:
        return weft_schema_pool(schema, name);
    }
}

/* NULL past the last. */
static const weft_label *label_at(const weft_module *module, declaration_kind kind, size_t i) {
    switch (kind) {
    case DECLARED_COMPONENT:
        return i < module->component_count ? &module->components[i]->label : NULL;
    case DECLARED_RESOURCE:
        return i < module->resource_count ? &module->resources[i]->label : NULL;
    case DECLARED_PREFAB:
        return i < module->prefab_count ? &module->prefabs[i]->mark.label : NULL;
    default:
        return i < module->pool_count ? &module->pools[i]->mark.label : NULL;
    }
}

static void offer_declarations(choices *c, const weft_schema *schema, declaration_kind kind) {
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; label_at(schema->modules[m], kind, i); i++) {
            const weft_label *label = label_at(schema->modules[m], kind, i);
            choices_offer(c, module_to_name(schema, label), label->name);
        }
    }
}

static bool fail_undeclared(document *doc, node place, declaration_kind kind, const char *name) {
    static const char *const kinds[] = {"a component", "a resource", "a prefab", "a pool"};
    static const char *const keys[] = {"an entity's \"components\"", "the scene's \"resources\"", "\"prefab\"",
                                       "\"pool\""};
    const weft_schema *schema = weft_world_schema(doc->world);
    for (declaration_kind other = DECLARED_COMPONENT; other <= DECLARED_POOL; other++) {
        if (declaration_named(schema, other, name)) {
            return fail_at(doc, place, "'%s' is %s, not %s; it goes under %s", name, kinds[other], kinds[kind],
                           keys[other]);
        }
    }
    choices c = {.typed = name};
    offer_declarations(&c, schema, kind);
    if (c.nearest && c.module && strcmp(c.nearest, name) == 0) {
        return fail_at(doc, place, "several modules declare '%s'; say which, as in '%s.%s'", name, c.module, name);
    }
    return fail_choice(doc, place, &c, kinds[kind], "of the schema");
}

static bool cache_declaration(declaration_cache *cache, declaration_kind kind, const char *name, const void *found) {
    json_int_t index = (json_int_t)(cache->found.count / sizeof found);
    weft_bytes_append(&cache->found, (const void *)&found, sizeof found);
    if (!cache->indices[kind]) {
        cache->indices[kind] = json_object();
    }
    return !cache->found.failed && json_object_set_new_nocheck(cache->indices[kind], name, json_integer(index)) == 0;
}

const void *find_declaration(document *doc, declaration_cache *cache, node place, declaration_kind kind) {
    const char *name = place.at_key ? place.key : json_string_value(place.value);
    ASSERT(name != NULL);
    const json_t *index = json_object_get(cache->indices[kind], name);
    if (index) {
        return ((const void *const *)(void *)cache->found.items)[json_integer_value(index)];
    }
    const void *found = declaration_named(weft_world_schema(doc->world), kind, name);
    if (!found) {
        fail_undeclared(doc, place, kind, name);
    } else if (!cache_declaration(cache, kind, name, found)) {
        fail_no_memory(doc);
        return NULL;
    }
    return found;
}

bool check_prefab_name(document *doc, node place) {
    const weft_schema *schema = weft_world_schema(doc->world);
    choices c = {.typed = json_string_value(place.value)};
    if (weft_schema_prefab_or_pool(schema, c.typed, NULL)) {
        return true;
    }
    offer_declarations(&c, schema, DECLARED_PREFAB);
    offer_declarations(&c, schema, DECLARED_POOL);
    return fail_choice(doc, place, &c, "a prefab or a pool", "of the schema");
}

void declaration_cache_free(declaration_cache *cache) {
    for (declaration_kind kind = DECLARED_COMPONENT; kind <= DECLARED_POOL; kind++) {
        json_decref(cache->indices[kind]);
    }
    weft_bytes_free(&cache->found);
}
