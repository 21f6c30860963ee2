#include "lookup.h"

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
    case AMONG_INDEXES:
        return i < module->index_count ? module->indexes[i] : NULL;
    default:
        return i < module->pool_count ? module->pools[i] : NULL;
    }
}

declared lookup_declaration(const weft_schema *schema, unsigned lists, string_view name) {
    name_resolver resolver = resolver_for_schema(schema);
    resolver.was = WAS_EQUAL;
    resolver.as_imported = resolver.unique = true;
    unsigned best_list = 0;
    for (size_t m = 0; m < schema->module_count; m++) {
        for (unsigned list = 1; list <= lists; list *= 2) {
            for (size_t i = 0; (lists & list) != 0 && declaration_at(schema->modules[m], list, i); i++) {
                const weft_label *label = declaration_at(schema->modules[m], list, i);
                if (resolver_offer(&resolver, name, label, label)) {
                    best_list = list;
                }
            }
        }
    }
    return (declared){resolver.found, best_list};
}

const weft_component *weft_schema_component(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_COMPONENTS, string_view_of(name)).table;
}

const weft_resource *weft_schema_resource(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_RESOURCES, string_view_of(name)).table;
}

const weft_event *weft_schema_event(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_EVENTS, string_view_of(name)).table;
}

const weft_prefab *weft_schema_prefab(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_PREFABS, string_view_of(name)).table;
}

const weft_pool *weft_schema_pool(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_POOLS, string_view_of(name)).table;
}

const weft_index *weft_schema_index(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, AMONG_INDEXES, string_view_of(name)).table;
}

const weft_type *weft_schema_type(const weft_schema *schema, const char *name) {
    static const weft_type *const built_in[] = {&weft_bool_type,  &weft_i8_type,  &weft_i16_type, &weft_i32_type,
                                                &weft_i64_type,   &weft_u8_type,  &weft_u16_type, &weft_u32_type,
                                                &weft_u64_type,   &weft_f32_type, &weft_f64_type, &weft_entity_type,
                                                &weft_string_type};
    for (size_t i = 0; i < LENGTH_OF(built_in); i++) {
        if (string_view_equals(string_view_of(name), built_in[i]->label.name)) {
            return built_in[i];
        }
    }
    declared found = lookup_declaration(schema, AMONG_POOLS - 1, string_view_of(name));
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

const weft_field *weft_type_field(const weft_type *type, const char *name) {
    return type ? resolve_field(type, string_view_of(name), WAS_EQUAL) : NULL;
}

const weft_enum_value *weft_enum_find(const weft_type *type, const char *name) {
    return type ? resolve_enum_value(type, string_view_of(name)) : NULL;
}

/* Most enums count up from zero, so the search is needed only for the others. */
const char *weft_enum_name(const weft_type *type, int64_t value) {
    if (type && (uint64_t)value < type->value_count && type->values[value].value == value) {
        return type->values[value].label.name;
    }
    for (size_t i = 0; type && i < type->value_count; i++) {
        if (type->values[i].value == value) {
            return type->values[i].label.name;
        }
    }
    return NULL;
}
