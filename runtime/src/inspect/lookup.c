#include "lookup.h"

static string_view after_last_dot(string_view name) {
    size_t start = name.length;
    while (start != 0 && name.text[start - 1] != '.') {
        start--;
    }
    return (string_view){name.text + start, name.length - start};
}

/* The place of the first of a module's names that does not come before `key`. */
static size_t first_name_from(const weft_module *module, string_view key) {
    size_t low = 0;
    size_t high = module->name_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strncmp(module->names[middle].name, key.text, key.length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The sorted names give the candidates, and the resolver chooses among them. Unless the name must be `unique`, the last
 * module wins a tie. */
static declared search_modules(const weft_schema *schema, unsigned lists, string_view name, bool unique) {
    name_resolver resolver = resolver_for_schema(schema);
    resolver.was = WAS_EQUAL;
    resolver.as_imported = true;
    resolver.unique = unique;
    unsigned best_list = 0;
    string_view key = after_last_dot(name);
    for (size_t m = schema->module_count; m-- != 0;) {
        const weft_module *module = schema->modules[m];
        size_t i = first_name_from(module, key);
        for (; i < module->name_count && string_view_equals(key, module->names[i].name); i++) {
            const weft_name_entry *entry = &module->names[i];
            if ((lists & entry->list) != 0 && resolver_offer(&resolver, name, entry->declaration, entry->declaration)) {
                best_list = entry->list;
            }
        }
    }
    return (declared){resolver.found, best_list};
}

declared lookup_declaration(const weft_schema *schema, unsigned lists, string_view name) {
    return search_modules(schema, lists, name, true);
}

/* A system that is in several schedules is offered several times, and the first of equals wins. */
const weft_system *lookup_system(const weft_schema *schema, string_view name) {
    name_resolver resolver = resolver_for_schema(schema);
    resolver.as_imported = true;
    for (const weft_app *app = schema->apps; app != schema->apps + schema->app_count; app++) {
        for (const weft_schedule_plan *plan = app->plans; plan != app->plans + app->plan_count; plan++) {
            for (size_t i = 0; i < plan->placement_count; i++) {
                const weft_system *system = plan->placements[i].system;
                resolver_offer(&resolver, name, &system->body.label, system);
            }
        }
    }
    return resolver.found;
}

const weft_component *weft_schema_component(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, WEFT_AMONG_COMPONENTS, string_view_of(name)).table;
}

const weft_resource *weft_schema_resource(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, WEFT_AMONG_RESOURCES, string_view_of(name)).table;
}

const weft_event *weft_schema_event(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, WEFT_AMONG_EVENTS, string_view_of(name)).table;
}

const weft_prefab *weft_schema_prefab(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, WEFT_AMONG_PREFABS, string_view_of(name)).table;
}

const weft_pool *weft_schema_pool(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, WEFT_AMONG_POOLS, string_view_of(name)).table;
}

const weft_prefab *weft_schema_prefab_or_pool(const weft_schema *schema, const char *name, const weft_pool **pool) {
    declared found = search_modules(schema, WEFT_AMONG_PREFABS | WEFT_AMONG_POOLS, string_view_of(name), false);
    const weft_pool *named = found.list == WEFT_AMONG_POOLS ? found.table : NULL;
    if (pool) {
        *pool = named;
    }
    return named ? named->prefab : found.table;
}

const weft_index *weft_schema_index(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, WEFT_AMONG_INDEXES, string_view_of(name)).table;
}

const weft_state *weft_schema_state(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, WEFT_AMONG_STATES, string_view_of(name)).table;
}

const weft_custom_command *weft_schema_command(const weft_schema *schema, const char *name) {
    return lookup_declaration(schema, WEFT_AMONG_COMMANDS, string_view_of(name)).table;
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
    declared found = lookup_declaration(schema, WEFT_AMONG_POOLS - 1, string_view_of(name));
    switch (found.table ? found.list : WEFT_AMONG_TYPES) {
    case WEFT_AMONG_COMPONENTS:
        return ((const weft_component *)found.table)->type;
    case WEFT_AMONG_RESOURCES:
        return ((const weft_resource *)found.table)->type;
    case WEFT_AMONG_EVENTS:
        return ((const weft_event *)found.table)->type;
    case WEFT_AMONG_PREFABS:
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
