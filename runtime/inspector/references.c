#include "references.h"

#include "filter.h"

/* `outer` are the structs that the walk is inside, one of which may hold a list of itself. */
typedef struct type_chain {
    const weft_type *type;
    const struct type_chain *outer;
} type_chain;

/* Whether a type can hold a reference that the visitor cares about, in a field with this policy. */
static bool holds_references(const reference_visitor *visitor, const weft_type *type, weft_on_death on_death,
                             const type_chain *outer) {
    for (const type_chain *link = outer; link; link = link->outer) {
        if (link->type == type) {
            return false;
        }
    }
    type_chain chain = {type, outer};
    bool holds = type->kind == WEFT_KIND_ENTITY
                     ? !visitor->only_fatal || on_death == WEFT_ON_DEATH_DESTROY
                     : type->element && holds_references(visitor, type->element, on_death, outer);
    for (size_t i = 0; i < type->field_count && !holds; i++) {
        holds = holds_references(visitor, type->fields[i].type, type->fields[i].on_death, &chain);
    }
    return holds;
}

static size_t sieve_word(weft_entity entity) {
    return entity.index / 64 % (sizeof(entity_sieve) / sizeof(uint64_t));
}

void sieve_add(entity_sieve *sieve, weft_entity entity) {
    sieve->words[sieve_word(entity)] |= (uint64_t)1 << entity.index % 64;
}

static bool is_visited(const reference_visitor *visitor, const weft_entity *target) {
    const entity_sieve *sieve = visitor->targets;
    return (!sieve || (sieve->words[sieve_word(*target)] >> target->index % 64 & 1) != 0) &&
           !weft_entity_is_null(*target);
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
    if (type->element && holds_references(visitor, type->element, start.on_death, NULL)) {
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
                const weft_field *field = &component->type->fields[f];
                if (holds_references(visitor, field->type, field->on_death, NULL)) {
                    references_in_column(visitor, world, component, field);
                }
            }
        }
    }
}

static bool spell_steps(weft_bytes *text, const path_step *step) {
    if (step->before ? !spell_steps(text, step->before) : !weft_bytes_append_text(text, step->label->module)) {
        return false;
    }
    if (step->label) {
        return weft_bytes_append(text, ".", 1) && weft_bytes_append_text(text, step->label->name);
    }
    char index[32];
    return weft_bytes_append(text, index, (size_t)snprintf(index, sizeof index, "[%zu]", step->index));
}

char *path_spell(const path_step *path) {
    weft_bytes text = {0};
    char *spelt = spell_steps(&text, path) && weft_bytes_text(&text) ? strdup(text.items) : NULL;
    weft_bytes_free(&text);
    return spelt;
}
