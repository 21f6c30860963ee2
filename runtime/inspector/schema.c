/* The schema as JSON, from the world's descriptors. */
#include "methods.h"

static bool is_declared_type(const weft_type *type) {
    return type->kind == WEFT_KIND_STRUCT || type->kind == WEFT_KIND_ENUM || type->kind == WEFT_KIND_FLAGS ||
           type->kind == WEFT_KIND_OPAQUE;
}

json_t *type_json(const weft_type *type) {
    if (!type || is_declared_type(type)) {
        return label_json(type ? &type->label : NULL);
    }
    switch (type->kind) {
    case WEFT_KIND_ARRAY:
        return json_pack("{sssososo}", "kind", "array", "of", type_json(type->element), "count",
                         count_json(type->count), "index", type_json(type->index_type));
    case WEFT_KIND_LIST:
    case WEFT_KIND_BOUNDED_LIST:
        return json_pack("{sssoso}", "kind", "list", "of", type_json(type->element), "max",
                         type->kind == WEFT_KIND_LIST ? json_null() : count_json(type->count));
    case WEFT_KIND_STRING:
    case WEFT_KIND_BOUNDED_STRING:
        return json_pack("{ssso}", "kind", "string", "max",
                         type->kind == WEFT_KIND_STRING ? json_null() : count_json(type->count));
    default:
        return json_string(type->label.name);
    }
}

static json_t *value_names_json(const weft_type *type) {
    json_t *names = json_array();
    for (size_t i = 0; i < type->value_count; i++) {
        json_push(&names, json_string(type->values[i].label.name));
    }
    return names;
}

/* As the map and the samples of a watch give them. */
static json_t *value_numbers_json(const weft_type *type) {
    json_t *numbers = json_array();
    for (size_t i = 0; i < type->value_count; i++) {
        int64_t value = type->values[i].value;
        bool has_sign = type->element->kind == WEFT_KIND_SIGNED;
        json_push(&numbers, json_real(has_sign ? (double)value : (double)(uint64_t)value));
    }
    return numbers;
}

static json_t *definition_json(const weft_type *type) {
    static const char *const policies[] = {[WEFT_ON_DEATH_KEEP] = "keep",
                                           [WEFT_ON_DEATH_CLEAR] = "clear",
                                           [WEFT_ON_DEATH_REMOVE] = "remove",
                                           [WEFT_ON_DEATH_DESTROY] = "destroy"};
    if (type->kind == WEFT_KIND_OPAQUE) {
        return json_pack("{ss}", "kind", "opaque");
    }
    if (type->kind != WEFT_KIND_STRUCT) {
        return json_pack("{sssoso}", "kind", type->kind == WEFT_KIND_ENUM ? "enum" : "flags", "values",
                         value_names_json(type), "numbers", value_numbers_json(type));
    }
    json_t *fields = json_array();
    for (size_t i = 0; i < type->field_count; i++) {
        const weft_field *field = &type->fields[i];
        json_push(&fields, json_pack("{sssosbss}", "name", field->label.name, "type", type_json(field->type),
                                     "transient", field->transient, "on_death", policies[field->on_death]));
    }
    return json_pack("{ssso}", "kind", "struct", "fields", fields);
}

/* The members of the result. */
typedef struct schema_lists {
    json_t *types, *components, *resources, *events, *states, *prefabs, *pools, *queries;
} schema_lists;

/* Defines a type and all that it is made of. */
static void define_type(schema_lists *lists, const weft_type *type) {
    if (!type || !lists->types) {
        return;
    }
    if (is_declared_type(type)) {
        json_t *name = label_json(&type->label);
        bool known = json_object_get(lists->types, json_string_value(name)) != NULL;
        if (!known) {
            json_put(&lists->types, json_string_value(name), definition_json(type));
        }
        json_decref(name);
        if (known) {
            return;
        }
    }
    define_type(lists, type->element);
    define_type(lists, type->index_type);
    for (size_t i = 0; i < type->field_count; i++) {
        define_type(lists, type->fields[i].type);
    }
}

static json_t *declaration_json(schema_lists *lists, const weft_label *label, const weft_type *type) {
    define_type(lists, type);
    return json_pack("{soso}", "name", label_json(label), "type", type_json(type));
}

static void list_data(schema_lists *lists, const weft_module *module) {
    for (size_t i = 0; i < module->type_count; i++) {
        define_type(lists, module->types[i]);
    }
    for (size_t i = 0; i < module->component_count; i++) {
        const weft_component *component = module->components[i];
        json_t *entry = declaration_json(lists, &component->label, component->type);
        json_put(&entry, "toggle", json_boolean(component->toggle));
        json_put(&entry, "sparse", json_boolean(component->sparse));
        json_push(&lists->components, entry);
    }
    for (size_t i = 0; i < module->resource_count; i++) {
        json_t *entry = declaration_json(lists, &module->resources[i]->label, module->resources[i]->type);
        json_put(&entry, "optional", json_boolean(module->resources[i]->optional));
        json_push(&lists->resources, entry);
    }
    for (size_t i = 0; i < module->event_count; i++) {
        json_push(&lists->events, declaration_json(lists, &module->events[i]->label, module->events[i]->type));
    }
    for (size_t i = 0; i < module->state_count; i++) {
        const weft_component *mark = &module->states[i]->mark;
        json_push(&lists->states,
                  json_pack("{soso}", "name", label_json(&mark->label), "values", value_names_json(mark->type)));
    }
}

static void list_groupings(schema_lists *lists, const weft_module *module) {
    for (size_t i = 0; i < module->prefab_count; i++) {
        const weft_prefab *prefab = module->prefabs[i];
        json_t *components = json_array();
        for (size_t c = 0; c < prefab->member_count; c++) {
            json_push(&components, label_json(&prefab->members[c].component->label));
        }
        json_push(&lists->prefabs,
                  json_pack("{soso}", "name", label_json(&prefab->mark.label), "components", components));
    }
    for (size_t i = 0; i < module->pool_count; i++) {
        const weft_pool *pool = module->pools[i];
        json_push(&lists->pools, json_pack("{sososo}", "name", label_json(&pool->mark.label), "prefab",
                                           label_json(&pool->prefab->mark.label), "size", count_json(pool->size)));
    }
    for (size_t i = 0; i < module->query_count; i++) {
        json_push(&lists->queries, label_json(&(weft_label){weft_query_name(module->queries[i]), module->name, NULL}));
    }
}

json_t *answer_schema_get(request *r) {
    schema_lists lists = {json_object(), json_array(), json_array(), json_array(),
                          json_array(),  json_array(), json_array(), json_array()};
    for (size_t m = 0; m < r->schema->module_count; m++) {
        list_data(&lists, r->schema->modules[m]);
        list_groupings(&lists, r->schema->modules[m]);
    }
    for (size_t i = 0; weft_system_at(r->world, i); i++) {
        define_type(&lists, weft_system_local_type(weft_system_at(r->world, i), NULL));
    }
    return json_pack("{sssosososososososo}", "project", r->schema->modules[r->schema->module_count - 1]->name, "types",
                     lists.types, "components", lists.components, "resources", lists.resources, "events", lists.events,
                     "states", lists.states, "prefabs", lists.prefabs, "pools", lists.pools, "queries", lists.queries);
}
