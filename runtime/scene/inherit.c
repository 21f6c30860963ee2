#include "inherit.h"

#include <inttypes.h>

enum { KEY_ROOM = 48 };

/* These share the map of ids, under keys such as "3=17". */
static const char *original_key(size_t instance, weft_entity original, char room[KEY_ROOM]) {
    (void)snprintf(room, KEY_ROOM, "%zu=%" PRIu32, instance, original.index);
    return room;
}

bool inherit_note(loader *l, size_t instance, weft_entity original) {
    char room[KEY_ROOM];
    json_t *index = json_integer((json_int_t)l->count - 1);
    return json_object_set_new_nocheck(l->ids, original_key(instance, original, room), index) == 0 ||
           loader_check(l, WEFT_NO_MEMORY);
}

static bool holds_handles(const weft_type *type) {
    bool found = type->kind == WEFT_KIND_ENTITY || (type->element && holds_handles(type->element));
    for (size_t i = 0; !found && i < type->field_count; i++) {
        found = holds_handles(type->fields[i].type);
    }
    return found;
}

/* A growable list is the template's, so its items are copied before they change. */
static bool redirect_value(loader *l, size_t instance, const weft_type *type, char *value) {
    if (!holds_handles(type)) {
        return true;
    }
    if (type->kind == WEFT_KIND_ENTITY) {
        char room[KEY_ROOM];
        weft_entity *handle = (weft_entity *)(void *)value;
        const json_t *index = json_object_get(l->ids, original_key(instance, *handle, room));
        bool kept = index && weft_entity_alive(l->templates, *handle);
        *handle = kept ? l->descs[json_integer_value(index)].entity : weft_entity_null();
        return true;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < type->field_count; i++) {
        ok = redirect_value(l, instance, type->fields[i].type, value + type->fields[i].offset);
    }
    weft_items held = type->element ? weft_value_items(type, value) : (weft_items){0};
    char *items = value;
    if (type->kind == WEFT_KIND_LIST && held.count != 0) {
        items = arena_alloc(&l->values, held.count, type->element->size, type->element->align);
        if (!items) {
            return loader_check(l, WEFT_NO_MEMORY);
        }
        weft_string view = {memcpy(items, held.items, held.count * type->element->size), (uint32_t)held.count, 0};
        memcpy(value, &view, sizeof view);
    }
    for (size_t i = 0; ok && i < held.count; i++) {
        ok = redirect_value(l, instance, type->element, items + i * type->element->size);
    }
    return ok;
}

void *inherit_value(loader *l, const entity_desc *d, const weft_component *component) {
    char *value = arena_alloc(&l->values, 1, component->type->size, component->type->align);
    if (!value) {
        loader_check(l, WEFT_NO_MEMORY);
        return NULL;
    }
    weft_component_get(l->templates, component, d->base, value);
    return redirect_value(l, d->instance, component->type, value) ? value : NULL;
}
