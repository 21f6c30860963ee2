/* Reading and writing by path. A read goes straight to the stored bytes and allocates nothing. A write changes a copy
 * of the whole component or resource and then sets that, so it is watched, and fails whole, like any other. */
#include "../world/world.h"
#include "lookup.h"

/* How far a path has been followed. */
typedef struct trail {
    const char *rest;
    const weft_component *component; /* it starts with this, */
    const weft_resource *resource;   /* or with this */
    const weft_type *type;
    char *value;           /* NULL when only types are followed */
    const weft_type *list; /* set once the trail has ended at the length of the list at `value` */
    const char *fault;     /* why it cannot go on */
} trail;

/* The longest run of up to three names that means something wins, since a module's name may come first. */
static trail trail_start(const weft_schema *schema, const char *path) {
    size_t length = strcspn(path, ".[");
    trail t = {.rest = path + length};
    declared head = {0};
    for (int names = 1; names <= 3; names++) {
        declared found = lookup_declaration(schema, AMONG_COMPONENTS | AMONG_RESOURCES, (string_view){path, length});
        if (found.table) {
            head = found;
            t.rest = path + length;
        }
        if (path[length] != '.') {
            break;
        }
        length += 1 + strcspn(path + length + 1, ".[");
    }
    if (!head.table) {
        t.fault = "no single component or resource has this name";
    } else if (head.list == AMONG_RESOURCES) {
        t.resource = head.table;
        t.type = t.resource->type;
    } else {
        t.component = head.table;
        t.type = t.component->type;
        t.fault = t.type ? NULL : "a tag has no value";
    }
    return t;
}

static bool kind_is_list(weft_kind kind) {
    return kind == WEFT_KIND_LIST || kind == WEFT_KIND_BOUNDED_LIST;
}

static const weft_field *trail_take_field(trail *t) {
    string_view name = {t->rest + 1, strcspn(t->rest + 1, ".[")};
    const weft_field *field = resolve_field(t->type, name, WAS_EQUAL);
    t->rest = name.text + name.length;
    if (field) {
        t->type = field->type;
        t->value = t->value ? t->value + field->offset : NULL;
    } else if (kind_is_list(t->type->kind) && string_view_equals(name, "count")) {
        t->list = t->type;
        t->type = &weft_u32_type;
    } else {
        t->fault = "there is no such field";
    }
    return field;
}

static void trail_take_index(trail *t) {
    const char *digits = t->rest + 1;
    size_t length = strspn(digits, "0123456789");
    uint64_t index = 0;
    for (size_t i = 0; i < length && index < UINT32_MAX; i++) {
        index = index * 10 + (uint64_t)(digits[i] - '0');
    }
    t->rest = digits + length + (digits[length] != 0 ? 1 : 0);
    size_t most = t->type->kind == WEFT_KIND_LIST ? UINT32_MAX : t->type->count;
    if (length == 0 || digits[length] != ']') {
        t->fault = "an index is a whole number in brackets";
    } else if (!kind_is_list(t->type->kind) && t->type->kind != WEFT_KIND_ARRAY) {
        t->fault = "only an array or a list has items";
    } else if (index >= (t->value ? value_items(t->type, t->value).count : most)) {
        t->fault = "the index is past the last item";
    } else {
        t->value = t->value ? (char *)value_items(t->type, t->value).items + index * t->type->element->size : NULL;
        t->type = t->type->element;
    }
}

static bool trail_follow(trail *t) {
    while (!t->fault && *t->rest != 0) {
        if (*t->rest == '.') {
            trail_take_field(t);
        } else if (*t->rest == '[') {
            trail_take_index(t);
        } else {
            t->rest++;
            t->fault = "'.' or '[' must follow an index";
        }
    }
    return !t->fault;
}

const weft_type *weft_path_type(const weft_schema *schema, const char *path) {
    trail t = trail_start(schema, path);
    return trail_follow(&t) ? t.type : NULL;
}

static weft_status trail_lost(const weft_world *world, const char *path, const trail *t) {
    return report_error(world_reporter(world), WEFT_NOT_FOUND, "%.*s: %s", (int)(t->rest - path), path, t->fault);
}

/* Starts a trail at a component or resource that is there. */
static weft_status trail_open(const weft_world *world, weft_entity entity, const char *path, const weft_type *type,
                              trail *t) {
    *t = trail_start(world->schema, path);
    if (!t->fault && !type) {
        return report_mistake(world_reporter(world), "%s: the value's type is NULL", path);
    }
    if (!t->fault && t->resource) {
        t->value = (char *)weft_resource_read(world, t->resource);
        t->fault = t->value ? NULL : "the resource is absent";
    } else if (!t->fault && !weft_entity_alive(world, entity)) {
        return report_error(world_reporter(world), WEFT_STALE_ENTITY, "%s: the entity is not alive", path);
    } else if (!t->fault && !weft_component_has(world, t->component, entity)) {
        t->fault = "the entity does not have this component";
    }
    return t->fault ? trail_lost(world, path, t) : WEFT_OK;
}

static const char *type_title(const weft_type *type) {
    static const char *const unnamed[] = {[WEFT_KIND_ARRAY] = "an array",
                                          [WEFT_KIND_BOUNDED_STRING] = "a bounded string",
                                          [WEFT_KIND_BOUNDED_LIST] = "a bounded list",
                                          [WEFT_KIND_LIST] = "a list"};
    return type->label.name ? type->label.name : unnamed[type->kind];
}

static weft_status convert_for_path(const weft_world *world, const char *path, const weft_type *to_type, void *to,
                                    const weft_type *from_type, const void *from) {
    if (weft_value_convert(to_type, to, from_type, from) == WEFT_OK) {
        return WEFT_OK;
    }
    char shown[64];
    bool cut = weft_value_format(shown, sizeof shown, from_type, from) >= sizeof shown;
    return report_error(world_reporter(world), WEFT_BAD_VALUE, "%s: %s cannot hold %s%s", path, type_title(to_type),
                        shown, cut ? "..." : "");
}

/* Moves a trail into the column that holds what it leads to. */
static void trail_enter_column(trail *t, const store *st, weft_entity entity) {
    const storage *s = store_storage(st, t->component);
    size_t part = 0;
    if (t->component->by_fields) {
        const weft_field *field = *t->rest == '.' ? trail_take_field(t) : NULL;
        part = field ? (size_t)(field - s->type->fields) : 0;
    }
    t->value = spot_cell(s, store_spot(st, s, entity), part);
}

weft_status weft_path_get(const weft_world *world, weft_entity entity, const char *path, const weft_type *type,
                          void *out) {
    trail t;
    weft_status status = trail_open(world, entity, path, type, &t);
    if (status != WEFT_OK) {
        return status;
    }
    if (t.component && *t.rest == 0) {
        return type == t.type && weft_component_get(world, t.component, entity, out)
                   ? WEFT_OK
                   : report_error(world_reporter(world), WEFT_BAD_VALUE, "%s: %s cannot hold the whole component", path,
                                  type_title(type));
    }
    if (t.component) {
        trail_enter_column(&t, &world->realm.store, entity);
    }
    if (!trail_follow(&t)) {
        return trail_lost(world, path, &t);
    }
    uint32_t length = t.list ? (uint32_t)value_items(t.list, t.value).count : 0;
    return convert_for_path(world, path, type, out, t.type, t.list ? (const void *)&length : t.value);
}

static weft_status resize_list(weft_world *world, const char *path, const trail *t, uint32_t length) {
    const weft_type *element = t->list->element;
    bool bounded = t->list->kind == WEFT_KIND_BOUNDED_LIST;
    if (bounded && length > t->list->count) {
        return report_error(&world->report, WEFT_BAD_VALUE, "%s: the list holds at most %zu", path, t->list->count);
    }
    size_t used = value_items(t->list, t->value).count;
    size_t kept = min_size(used, length);
    size_t added = length - kept;
    char *defaults = memory_alloc_zeroed(&world->mem, added, element->size, element->align);
    if (!defaults) {
        return WEFT_NO_MEMORY;
    }
    for (size_t i = 0; i < added; i++) {
        weft_value_default(element, defaults + i * element->size);
    }
    bool ok = bounded ? values_copy(&world->mem, element, t->value + kept * element->size, defaults, added)
                      : weft_list_splice(weft_world_heap(world), element, t->value, kept, used - kept, defaults,
                                         added) == WEFT_OK;
    if (bounded) {
        memcpy(t->value + t->list->length_offset, &length, sizeof length);
    }
    memory_free(&world->mem, defaults, added * element->size, element->align);
    return ok ? WEFT_OK : WEFT_NO_MEMORY;
}

/* The trail is in a copy that owns all it holds. */
static weft_status trail_write(weft_world *world, const char *path, trail *t, const weft_type *type,
                               const void *value) {
    if (!trail_follow(t)) {
        return trail_lost(world, path, t);
    }
    void *converted = memory_alloc(&world->mem, t->type->size, t->type->align);
    weft_status status = converted ? convert_for_path(world, path, t->type, converted, type, value) : WEFT_NO_MEMORY;
    if (status == WEFT_OK && t->list) {
        status = resize_list(world, path, t, *(const uint32_t *)converted);
    } else if (status == WEFT_OK) {
        values_drop(&world->mem, t->type, t->value, 1);
        status = weft_value_copy(weft_world_heap(world), t->type, t->value, converted);
    }
    memory_free(&world->mem, converted, t->type->size, t->type->align);
    return status;
}

weft_status weft_path_set(weft_world *world, weft_entity entity, const char *path, const weft_type *type,
                          const void *value) {
    trail t;
    weft_status status = world_enter(world, __func__) ? trail_open(world, entity, path, type, &t) : WEFT_MISTAKE;
    if (status != WEFT_OK) {
        return status;
    }
    const weft_type *whole = t.type;
    char *copy = memory_alloc_zeroed(&world->mem, 2, whole->size, whole->align);
    if (copy && t.component) {
        t.value = copy + whole->size;
        weft_component_get(world, t.component, entity, t.value);
    }
    status = copy ? weft_value_copy(weft_world_heap(world), whole, copy, t.value) : WEFT_NO_MEMORY;
    if (status == WEFT_OK) {
        t.value = copy;
        status = trail_write(world, path, &t, type, value);
        if (status == WEFT_OK) {
            status = t.component ? weft_component_set(world, t.component, entity, copy)
                                 : weft_resource_insert(world, t.resource, copy);
        }
        values_drop(&world->mem, whole, copy, 1);
    }
    memory_free(&world->mem, copy, 2 * whole->size, whole->align);
    return status == WEFT_NO_MEMORY ? report_error(&world->report, status, "%s: no memory", path) : status;
}
