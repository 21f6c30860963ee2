#include "references.h"

#include "filter.h"

/* `outer` are the types that the walk is inside. A struct may hold a list of itself. */
typedef struct type_chain {
    const weft_type *type;
    const struct type_chain *outer;
} type_chain;

static bool holds_entities(const weft_type *type, const type_chain *outer) {
    for (const type_chain *link = outer; link; link = link->outer) {
        if (link->type == type) {
            return false;
        }
    }
    type_chain chain = {type, outer};
    bool holds = type->kind == WEFT_KIND_ENTITY || (type->element && holds_entities(type->element, &chain));
    for (size_t i = 0; i < type->field_count && !holds; i++) {
        holds = holds_entities(type->fields[i].type, &chain);
    }
    return holds;
}

static bool is_visited(const reference_visitor *visitor, const weft_entity *target) {
    return weft_entity_is_null(visitor->only) ? !weft_entity_is_null(*target)
                                              : weft_entity_equal(*target, visitor->only);
}

static void references_in_field(const reference_visitor *visitor, reference at, const weft_field *field,
                                const void *value) {
    path_step step = {at.path, &field->label, 0};
    at.path = &step;
    at.on_death = field->on_death;
    references_in_value(visitor, at, field->type, value);
}

void references_in_value(const reference_visitor *visitor, reference start, const weft_type *type, const void *value) {
    if (type->kind == WEFT_KIND_ENTITY && is_visited(visitor, value)) {
        start.target = value;
        visitor->visit(visitor->user, &start);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        references_in_field(visitor, start, &type->fields[i], (const char *)value + type->fields[i].offset);
    }
    if (type->element && holds_entities(type->element, NULL)) {
        weft_items list = weft_value_items(type, value);
        path_step step = {start.path, NULL, 0};
        start.path = &step;
        for (; step.index < list.count; step.index++) {
            references_in_value(visitor, start, list.type, (const char *)list.items + step.index * list.type->size);
        }
    }
}

/* A field at a time, since with `layout: fields` no whole value is stored. */
static void references_in_column(const reference_visitor *visitor, const weft_world *world,
                                 const weft_component *component, const weft_field *field) {
    path_step root = {NULL, &component->label, 0};
    bool is_entity = field->type->kind == WEFT_KIND_ENTITY;
    for (weft_scan scan = {.world = world}; weft_scan_next(&scan);) {
        const void *values[WEFT_SCAN_ROWS];
        FOR_EACH_ROW(row, weft_scan_values(&scan, component, field->offset, values)) {
            if (!is_entity || is_visited(visitor, values[row])) {
                reference at = {.holder = scan.entities[row], .component = component, .path = &root};
                references_in_field(visitor, at, field, values[row]);
            }
        }
    }
}

void references_in_world(const reference_visitor *visitor, const weft_world *world) {
    const weft_schema *schema = weft_world_schema(world);
    for (size_t m = 0; m < schema->module_count; m++) {
        const weft_module *module = schema->modules[m];
        for (size_t i = 0; i < module->resource_count; i++) {
            const weft_resource *resource = module->resources[i];
            const void *value = weft_resource_read(world, resource);
            if (value) {
                path_step root = {NULL, &resource->label, 0};
                references_in_value(visitor, (reference){.path = &root}, resource->type, value);
            }
        }
        for (size_t i = 0; i < module->component_count; i++) {
            const weft_component *component = module->components[i];
            size_t fields =
                component->type && weft_component_count(world, component) != 0 ? component->type->field_count : 0;
            for (size_t f = 0; f < fields; f++) {
                if (holds_entities(component->type->fields[f].type, NULL)) {
                    references_in_column(visitor, world, component, &component->type->fields[f]);
                }
            }
        }
    }
}

static bool spell_steps(vector *text, const path_step *step) {
    if (step->before ? !spell_steps(text, step->before)
                     : !vector_append(text, step->label->module, strlen(step->label->module))) {
        return false;
    }
    if (step->label) {
        return vector_append(text, ".", 1) && vector_append(text, step->label->name, strlen(step->label->name));
    }
    char index[32];
    return vector_append(text, index, (size_t)snprintf(index, sizeof index, "[%zu]", step->index));
}

char *path_spell(const path_step *path) {
    vector text = {0};
    if (!spell_steps(&text, path) || !vector_extend(&text, 1)) {
        vector_free(&text);
    }
    return text.bytes;
}
