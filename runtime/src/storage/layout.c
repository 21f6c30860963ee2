#include "layout.h"

#include <stdlib.h>

static const weft_field hierarchy_fields[] = {
    RUNTIME_FIELD(hierarchy_node, parent, weft_entity_type),
    RUNTIME_FIELD(hierarchy_node, first_child, weft_entity_type),
    RUNTIME_FIELD(hierarchy_node, last_child, weft_entity_type),
    RUNTIME_FIELD(hierarchy_node, previous, weft_entity_type),
    RUNTIME_FIELD(hierarchy_node, next, weft_entity_type),
};

static const weft_field name_fields[] = {
    RUNTIME_FIELD(entity_name, text, weft_string_type),
    RUNTIME_FIELD(entity_name, last_number, weft_u32_type),
};

/* Saves know these components by their labels, so the labels may not change. */
static const weft_type hierarchy_type = {RUNTIME_STRUCT("Family", hierarchy_node, hierarchy_fields)};
static const weft_type name_type = {RUNTIME_STRUCT("Name", entity_name, name_fields), .owns = true};

static const weft_component runtime_components[RUNTIME_IDS] = {
    [INACTIVE_ID] = {.label = RUNTIME_LABEL("Inactive"), .origin = WEFT_ORIGIN_RUNTIME},
    [HIERARCHY_ID] = {.label = RUNTIME_LABEL("Family"), .origin = WEFT_ORIGIN_RUNTIME, .type = &hierarchy_type},
    [NAME_ID] = {.label = RUNTIME_LABEL("Name"), .origin = WEFT_ORIGIN_RUNTIME, .type = &name_type},
};

static const weft_component ghost_component = {.label = RUNTIME_LABEL("Ghost"), .origin = WEFT_ORIGIN_RUNTIME};

static int compare_components(const void *a, const void *b) {
    const weft_component *left = ((const component_info *)a)->component;
    const weft_component *right = ((const component_info *)b)->component;
    int order = strcmp(left->label.name, right->label.name);
    if (order == 0) {
        order = strcmp(left->label.module, right->label.module);
    }
    return order != 0 ? order : (int)left->origin - (int)right->origin;
}

static bool list_components(memory *mem, store_layout *layout, const weft_schema *schema) {
    size_t first_declared = RUNTIME_IDS + (schema->partition != NULL);
    size_t count = first_declared;
    for (size_t m = 0; m < schema->module_count; m++) {
        const weft_module *module = schema->modules[m];
        count += module->component_count + module->prefab_count + module->pool_count + module->state_count;
    }
    component_info *next = layout->components = NEW(mem, component_info, count);
    if (!next) {
        return false;
    }
    layout->component_count = count;
    for (size_t i = 0; i < RUNTIME_IDS; i++) {
        *next++ = (component_info){.component = &runtime_components[i]};
    }
    if (schema->partition) {
        layout->ghost_id = RUNTIME_IDS;
        *next++ = (component_info){.component = &ghost_component};
    }
    for (size_t m = 0; m < schema->module_count; m++) {
        const weft_module *module = schema->modules[m];
        for (size_t i = 0; i < module->component_count; i++) {
            *next++ = (component_info){.component = module->components[i]};
        }
        for (size_t i = 0; i < module->prefab_count; i++) {
            *next++ = (component_info){.component = &module->prefabs[i]->mark, .prefab = module->prefabs[i]};
        }
        for (size_t i = 0; i < module->pool_count; i++) {
            const weft_pool *pool = module->pools[i];
            *next++ = (component_info){.component = &pool->mark, .prefab = pool->prefab, .pool = pool};
        }
        for (size_t i = 0; i < module->state_count; i++) {
            *next++ = (component_info){.component = &module->states[i]->mark, .state = module->states[i]};
        }
    }
    qsort(layout->components + first_declared, count - first_declared, sizeof(component_info), compare_components);
    return true;
}

/* Looks up the other components that one refers to, once they all have their ids. */
static bool link_component(memory *mem, store_layout *layout, component_info *info) {
    info->disabled_id = (uint32_t)layout->ids.count;
    id_info disabled = {.kind = ID_DISABLED, .component = info->id};
    bool ok = !info->component->toggle || ARRAY_PUSH(mem, &layout->ids, disabled);
    for (size_t i = 0; ok && i < info->component->required_count; i++) {
        ok = ARRAY_PUSH(mem, &info->required, layout_find(layout, info->component->required[i])->id);
    }
    if (info->prefab) {
        info->prefab_id = layout_find(layout, info->prefab)->id;
        for (size_t i = 0; ok && i < info->prefab->member_count; i++) {
            ok = ARRAY_PUSH(mem, &info->members, layout_find(layout, info->prefab->members[i].component)->id);
        }
    }
    return ok;
}

bool layout_init(memory *mem, store_layout *layout, const weft_schema *schema) {
    bool ok = list_components(mem, layout, schema);
    for (uint32_t id = 0; ok && id < layout->component_count; id++) {
        component_info *info = &layout->components[id];
        info->id = id;
        info->type = info->component->type;
        info->sparse = info->component->sparse || info->component->origin == WEFT_ORIGIN_RUNTIME;
        ok = ptr_map_put(mem, &layout->by_table, info->component, info) &&
             ARRAY_PUSH(mem, &layout->ids, ((id_info){.kind = ID_COMPONENT, .component = id}));
    }
    for (size_t id = 0; ok && id < layout->component_count; id++) {
        ok = link_component(mem, layout, &layout->components[id]);
    }
    return ok;
}

bool layout_track_changes(memory *mem, store_layout *layout, id_info tracked) {
    component_info *info = &layout->components[tracked.component];
    ASSERT(tracked.kind >= ID_ADDED && !info->columns);
    if (tracked.kind != ID_ADDED && info->type) {
        info->shadowed = info->watched = true;
    }
    return ARRAY_PUSH(mem, &info->change_ids, (uint32_t)layout->ids.count) && ARRAY_PUSH(mem, &layout->ids, tracked);
}

static bool lay_out_columns(memory *mem, component_info *info) {
    bool by_fields = info->component->by_fields;
    info->width = by_fields ? (uint32_t)info->type->field_count : 1;
    info->column_count = info->shadowed ? 2 * info->width : info->width;
    info->columns = NEW(mem, column_info, info->column_count);
    for (uint32_t part = 0; info->columns && part < info->column_count; part++) {
        weft_field held = by_fields ? info->type->fields[part % info->width] : (weft_field){.type = info->type};
        info->columns[part] = (column_info){.type = held.type,
                                            .size = (uint32_t)held.type->size,
                                            .align = (uint32_t)max_size(info->type->align, CACHE_LINE),
                                            .offset = (uint32_t)held.offset,
                                            .id = info->id,
                                            .part = part};
    }
    return info->columns != NULL;
}

bool layout_finish(memory *mem, store_layout *layout) {
    bool ok = true;
    for (size_t id = 0; ok && id < layout->component_count; id++) {
        ok = !layout->components[id].type || lay_out_columns(mem, &layout->components[id]);
    }
    return ok;
}
