#include "weft_spawn/systems/on_build.h"

#include "weft_spawn_source.h"

/* Whether every profile inside a value has a good name. A NULL value is all zeros, so it names nothing. */
static bool weft_spawn_names_are_known(weft_world *world, const weft_type *type, const void *value,
                                       const char *holder) {
    if (!type || !value) {
        return true;
    }
    if (type == &weft_spawn_Profile_type) {
        const weft_spawn_Profile *profile = value;
        return weft_spawn_resolve(world, profile, holder).prefab || profile->source[0] == 0;
    }
    const char *bytes = value;
    size_t items = type->kind == WEFT_KIND_ARRAY || type->kind == WEFT_KIND_BOUNDED_LIST ? type->count : 0;
    if (type->kind == WEFT_KIND_LIST) {
        weft_spawn_u8_list list;
        memcpy(&list, value, sizeof list); /* every growable list has this shape */
        value = list.items;
        bytes = value;
        items = list.count;
    }
    bool known = true;
    for (size_t i = 0; known && i < type->field_count; i++) {
        known = weft_spawn_names_are_known(world, type->fields[i].type, bytes + type->fields[i].offset, holder);
    }
    for (size_t i = 0; known && i < items; i++) {
        known = weft_spawn_names_are_known(world, type->element, bytes + i * type->element->size, holder);
    }
    return known;
}

static bool weft_spawn_default_is_good(weft_world *world, const weft_type *type, weft_label label) {
    return !type || weft_spawn_names_are_known(world, type, type->initial, label.name);
}

/* Checks every profile that the schema spells out, so that a wrong name stops the world from being made. */
static inline weft_status weft_spawn_on_build(weft_world *world) {
    const weft_schema *schema = weft_world_schema(world);
    bool good = true;
    for (size_t m = 0; m < schema->module_count; m++) {
        const weft_module *module = schema->modules[m];
        for (size_t i = 0; i < module->type_count; i++) {
            good = good && weft_spawn_default_is_good(world, module->types[i], module->types[i]->label);
        }
        for (size_t i = 0; i < module->component_count; i++) {
            good = good && weft_spawn_default_is_good(world, module->components[i]->type, module->components[i]->label);
        }
        for (size_t i = 0; i < module->resource_count; i++) {
            good = good && weft_spawn_default_is_good(world, module->resources[i]->type, module->resources[i]->label);
        }
        for (size_t i = 0; i < module->event_count; i++) {
            good = good && weft_spawn_default_is_good(world, module->events[i]->type, module->events[i]->label);
        }
        for (size_t i = 0; i < module->prefab_count; i++) {
            good = good && weft_spawn_default_is_good(world, module->prefabs[i]->type, module->prefabs[i]->mark.label);
        }
    }
    return good ? WEFT_OK : WEFT_MISTAKE;
}
