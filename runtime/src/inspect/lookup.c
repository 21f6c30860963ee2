#include "lookup.h"

#include <string.h>

static spelling whole_spelling(const char *text) {
    return (spelling){text ? text : "", text ? strlen(text) : 0};
}

static bool is_spelt(const char *text, spelling name) {
    return strncmp(text, name.text, name.length) == 0 && text[name.length] == 0;
}

/* Higher is better: 2 for the present name, 1 for an earlier one. */
static unsigned spelling_fit(const weft_label *label, spelling name) {
    if (is_spelt(label->name, name)) {
        return 2;
    }
    for (const char *const *was = label->was; was && *was; was++) {
        if (is_spelt(*was, name)) {
            return 1;
        }
    }
    return 0;
}

/* NULL past the end of the list. */
static const void *declaration_at(const weft_module *module, unsigned list, size_t i) {
    switch (list) {
    case AMONG_TYPES:
        return i < module->type_count ? module->types[i] : NULL;
    case AMONG_COMPONENTS:
        return i < module->component_count ? module->components[i] : NULL;
    case AMONG_RESOURCES:
        return i < module->resource_count ? module->resources[i] : NULL;
    case AMONG_EVENTS:
        return i < module->event_count ? module->events[i] : NULL;
    case AMONG_PREFABS:
        return i < module->prefab_count ? module->prefabs[i] : NULL;
    default:
        return i < module->pool_count ? module->pools[i] : NULL;
    }
}

static void find_best_in_module(const weft_module *module, bool own, unsigned lists, spelling name, declared *best,
                                unsigned *best_rank) {
    unsigned nearness = own ? 2 : strncmp(module->name, "weft_", strlen("weft_")) != 0; /* built-in modules last */
    for (unsigned list = 1; list <= lists; list *= 2) {
        for (size_t i = 0; (lists & list) != 0 && declaration_at(module, list, i); i++) {
            const void *declaration = declaration_at(module, list, i);
            unsigned fit = spelling_fit(declaration, name);
            unsigned rank = fit * 3 + nearness;
            if (fit != 0 && rank >= *best_rank) {
                *best = (declared){rank > *best_rank ? declaration : NULL, list};
                *best_rank = rank;
            }
        }
    }
}

/* A schema imports the module "weft_motion" as "weft.motion", so both spellings count. */
static bool module_is_spelt(const char *module, spelling name) {
    size_t i = 0;
    while (i < name.length && module[i] == (name.text[i] == '.' ? '_' : name.text[i])) {
        i++;
    }
    return i == name.length && module[i] == 0;
}

declared lookup_declaration(const weft_schema *schema, unsigned lists, spelling name) {
    size_t start = name.length;
    while (start != 0 && name.text[start - 1] != '.') {
        start--;
    }
    spelling bare = {name.text + start, name.length - start};
    declared best = {0};
    unsigned best_rank = 0;
    for (size_t m = 0; m < schema->module_count; m++) {
        if (start == 0 || module_is_spelt(schema->modules[m]->name, (spelling){name.text, start - 1})) {
            find_best_in_module(schema->modules[m], m + 1 == schema->module_count, lists, bare, &best, &best_rank);
        }
    }
    return best;
}

const weft_component *weft_schema_component(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_COMPONENTS, whole_spelling(name)).table;
}

const weft_resource *weft_schema_resource(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_RESOURCES, whole_spelling(name)).table;
}

const weft_event *weft_schema_event(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_EVENTS, whole_spelling(name)).table;
}

const weft_prefab *weft_schema_prefab(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_PREFABS, whole_spelling(name)).table;
}

const weft_pool *weft_schema_pool(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_POOLS, whole_spelling(name)).table;
}

const weft_type *weft_schema_type(const weft_schema *schema, const char *name) {
    static const weft_type *const built_in[] = {&weft_bool_type,  &weft_i8_type,  &weft_i16_type, &weft_i32_type,
                                                &weft_i64_type,   &weft_u8_type,  &weft_u16_type, &weft_u32_type,
                                                &weft_u64_type,   &weft_f32_type, &weft_f64_type, &weft_entity_type,
                                                &weft_string_type};
    for (size_t i = 0; i < LENGTH_OF(built_in); i++) {
        if (is_spelt(built_in[i]->label.name, whole_spelling(name))) {
            return built_in[i];
        }
    }
    declared found = lookup_declaration(schema, AMONG_POOLS - 1, whole_spelling(name));
    switch (found.table ? found.list : AMONG_TYPES) {
    case AMONG_COMPONENTS:
        return ((const weft_component *)found.table)->type;
    case AMONG_RESOURCES:
        return ((const weft_resource *)found.table)->type;
    case AMONG_EVENTS:
        return ((const weft_event *)found.table)->type;
    case AMONG_PREFABS:
        return ((const weft_prefab *)found.table)->type;
    default:
        return found.table;
    }
}

/* `items` are structs that start with a label. */
static const void *best_labelled(const void *items, size_t count, size_t size, spelling name) {
    const void *best = NULL;
    unsigned highest = 0;
    for (size_t i = 0; i < count && highest < 2; i++) {
        const void *item = (const char *)items + i * size;
        unsigned fit = spelling_fit(item, name);
        if (fit > highest) {
            best = item;
            highest = fit;
        }
    }
    return best;
}

const weft_field *lookup_field(const weft_type *type, spelling name) {
    return type ? best_labelled(type->fields, type->field_count, sizeof(weft_field), name) : NULL;
}

const weft_field *weft_type_field(const weft_type *type, const char *name) {
    return lookup_field(type, whole_spelling(name));
}

const weft_enum_value *weft_enum_find(const weft_type *type, const char *name) {
    return type ? best_labelled(type->values, type->value_count, sizeof(weft_enum_value), whole_spelling(name)) : NULL;
}

const char *weft_enum_name(const weft_type *type, int64_t value) {
    for (size_t i = 0; type && i < type->value_count; i++) {
        if (type->values[i].value == value) {
            return type->values[i].label.name;
        }
    }
    return NULL;
}
