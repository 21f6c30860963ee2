/* Reading and writing by path. A read goes straight to the stored bytes and allocates nothing. A write changes a copy
 * of the whole component, resource or locals and then sets that, so it is watched, and fails whole, like any other. */
#include "../types/list.h"
#include "../world/world.h"
#include "lookup.h"

/* How far a path has been followed. */
typedef struct path_cursor {
    const char *rest;
    const weft_component *component; /* it starts with this, */
    const weft_resource *resource;   /* or with this, */
    const weft_system *system;       /* or with the locals of this */
    const char *param;               /* or of its param */
    const weft_type *type;
    char *value;           /* NULL when only types are followed */
    const weft_type *list; /* set once the cursor has ended at the length of the list at `value` */
    const char *fault;     /* why it cannot go on */
} path_cursor;

/* The text after the next name of a path if that is `name`, or else NULL. `name` may itself have dots. */
static const char *path_after(const char *rest, const char *name) {
    size_t length = strlen(name);
    bool fits = rest && *rest == '.' && strncmp(rest + 1, name, length) == 0 && strcspn(rest + 1 + length, ".[") == 0;
    return fits ? rest + 1 + length : NULL;
}

/* Starts a cursor at locals, if `rest` leads to some of a system's. */
static void path_start_at_locals(path_cursor *at, const weft_system *system, const char *rest) {
    for (size_t line = 0; system && line < system->body.access_count; line++) {
        const weft_access *access = &system->body.access[line];
        const char *end = path_after(access->part ? path_after(rest, access->part) : rest, "local");
        if (access->kind == WEFT_ACCESS_LOCAL && end) {
            *at = (path_cursor){.rest = end, .system = system, .param = access->part, .type = access->target};
        }
    }
}

/* The longest run of up to three names that means something wins, since a module's name may come first. */
static path_cursor path_start(const weft_schema *schema, const char *path) {
    size_t length = strcspn(path, ".[");
    path_cursor at = {.rest = path + length};
    declared head = {0};
    for (int names = 1; names <= 3; names++) {
        declared found =
            lookup_declaration(schema, WEFT_AMONG_COMPONENTS | WEFT_AMONG_RESOURCES, (string_view){path, length});
        if (found.table) {
            head = found;
            at = (path_cursor){.rest = path + length};
        } else if (!head.table && strstr(path + length, ".local")) {
            path_start_at_locals(&at, lookup_system(schema, (string_view){path, length}), path + length);
        }
        if (path[length] != '.') {
            break;
        }
        length += 1 + strcspn(path + length + 1, ".[");
    }
    if (!head.table) {
        at.fault = at.system ? NULL : "no single component or resource has this name";
    } else if (head.list == WEFT_AMONG_RESOURCES) {
        at.resource = head.table;
        at.type = at.resource->type;
    } else {
        at.component = head.table;
        at.type = at.component->type;
        at.fault = at.type ? NULL : "a tag has no value";
    }
    return at;
}

static const weft_field *path_step_field(path_cursor *at) {
    string_view name = {at->rest + 1, strcspn(at->rest + 1, ".[")};
    const weft_field *field = resolve_field(at->type, name, WAS_EQUAL);
    at->rest = name.text + name.length;
    if (field) {
        at->type = field->type;
        at->value = at->value ? at->value + field->offset : NULL;
    } else if (kind_is_list(at->type->kind) && string_view_equals(name, "count")) {
        at->list = at->type;
        at->type = &weft_u32_type;
    } else {
        at->fault = "there is no such field";
    }
    return field;
}

/* Reads an index in brackets, which is a number or the name of a value of the enum that indexes the array. */
static uint64_t path_read_index(path_cursor *at) {
    const char *text = at->rest + 1;
    size_t length = strspn(text, "0123456789");
    uint64_t index = 0;
    for (size_t i = 0; i < length && index < UINT32_MAX; i++) {
        index = index * 10 + (uint64_t)(text[i] - '0');
    }
    if (length == 0 && at->type->index_type) {
        length = strcspn(text, "]");
        const weft_enum_value *named = resolve_enum_value(at->type->index_type, (string_view){text, length});
        if (named) {
            index = (uint64_t)named->value;
        } else {
            at->fault = "the enum that indexes the array has no such value";
        }
    }
    at->rest = text + length + (text[length] != 0 ? 1 : 0);
    if (length == 0 || text[length] != ']') {
        at->fault = at->type->index_type ? "an index is a name or a whole number in brackets"
                                         : "an index is a whole number in brackets";
    }
    return index;
}

static void path_step_index(path_cursor *at) {
    uint64_t index = path_read_index(at);
    if (at->fault) {
        return;
    }
    size_t most = at->type->kind == WEFT_KIND_LIST ? UINT32_MAX : at->type->count;
    if (!kind_is_list(at->type->kind) && at->type->kind != WEFT_KIND_ARRAY) {
        at->fault = "only an array or a list has items";
    } else if (index >= (at->value ? value_items(at->type, at->value).count : most)) {
        at->fault = "the index is past the last item";
    } else {
        at->value = at->value ? (char *)value_items(at->type, at->value).items + index * at->type->element->size : NULL;
        at->type = at->type->element;
    }
}

static bool path_follow(path_cursor *at) {
    while (!at->fault && *at->rest != 0) {
        if (*at->rest == '.') {
            path_step_field(at);
        } else if (*at->rest == '[') {
            path_step_index(at);
        } else {
            at->rest++;
            at->fault = "'.' or '[' must follow an index";
        }
    }
    return !at->fault;
}

const weft_type *weft_path_type(const weft_schema *schema, const char *path) {
    path_cursor at = path_start(schema, path);
    return path_follow(&at) ? at.type : NULL;
}

static weft_status report_path_fault(const weft_world *world, const char *path, const path_cursor *at) {
    return report_error(world_reporter(world), WEFT_NOT_FOUND, "%.*s: %s", (int)(at->rest - path), path, at->fault);
}

/* Starts a cursor at a component, a resource or locals that are there. */
static weft_status path_open(const weft_world *world, weft_entity entity, const char *path, const weft_type *type,
                             path_cursor *at) {
    *at = path_start(world->plan->schema, path);
    if (!at->fault && !type) {
        return report_mistake(world_reporter(world), "%s: the value's type is NULL", path);
    }
    if (!at->fault && at->resource) {
        at->value = (char *)weft_resource_read(world, at->resource);
        at->fault = at->value ? NULL : "the resource is absent";
    } else if (!at->fault && at->system) {
        at->value = (char *)weft_system_local_read(world, at->system, at->param);
        return at->value ? WEFT_OK : WEFT_MISTAKE;
    } else if (!at->fault && !weft_entity_alive(world, entity)) {
        return report_error(world_reporter(world), WEFT_STALE_ENTITY, "%s: the entity is not alive", path);
    } else if (!at->fault && !weft_component_has(world, at->component, entity)) {
        at->fault = "the entity does not have this component";
    }
    return at->fault ? report_path_fault(world, path, at) : WEFT_OK;
}

static const char *type_description(const weft_type *type) {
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
    return report_error(world_reporter(world), WEFT_BAD_VALUE, "%s: %s cannot hold %s%s", path,
                        type_description(to_type), shown, cut ? "..." : "");
}

/* Moves a cursor into the column that holds what it leads to. */
static void path_enter_column(path_cursor *at, const store *st, weft_entity entity) {
    const component_store *s = store_find(st, at->component);
    size_t part = 0;
    if (at->component->by_fields) {
        const weft_field *field = *at->rest == '.' ? path_step_field(at) : NULL;
        part = field ? (size_t)(field - s->info->type->fields) : 0;
    }
    at->value = component_cell(s, store_ref(st, s, entity), part);
}

weft_status weft_path_get(const weft_world *world, weft_entity entity, const char *path, const weft_type *type,
                          void *out) {
    path_cursor at;
    weft_status status = path_open(world, entity, path, type, &at);
    if (status != WEFT_OK) {
        return status;
    }
    if (at.component && *at.rest == 0) {
        if (type == at.type && weft_component_get(world, at.component, entity, out)) {
            return WEFT_OK;
        }
        return report_error(world_reporter(world), WEFT_BAD_VALUE, "%s: %s cannot hold the whole component", path,
                            type_description(type));
    }
    if (at.component) {
        path_enter_column(&at, &world->state.store, entity);
    }
    if (!path_follow(&at)) {
        return report_path_fault(world, path, &at);
    }
    uint32_t length = at.list ? (uint32_t)value_items(at.list, at.value).count : 0;
    return convert_for_path(world, path, type, out, at.type, at.list ? (const void *)&length : at.value);
}

static weft_status resize_list(weft_world *world, const char *path, const path_cursor *at, uint32_t length) {
    if (at->list->kind == WEFT_KIND_BOUNDED_LIST && length > at->list->count) {
        return report_error(&world->report, WEFT_BAD_VALUE, "%s: the list holds at most %zu", path, at->list->count);
    }
    return list_resize(&world->mem, at->list, at->value, length) ? WEFT_OK : WEFT_NO_MEMORY;
}

/* The cursor is in a copy that owns all it holds. */
static weft_status path_write(weft_world *world, const char *path, path_cursor *at, const weft_type *type,
                              const void *value) {
    if (!path_follow(at)) {
        return report_path_fault(world, path, at);
    }
    void *converted = memory_alloc(&world->mem, at->type->size, at->type->align);
    weft_status status = converted ? convert_for_path(world, path, at->type, converted, type, value) : WEFT_NO_MEMORY;
    if (status == WEFT_OK && at->list) {
        status = resize_list(world, path, at, *(const uint32_t *)converted);
    } else if (status == WEFT_OK) {
        values_drop(&world->mem, at->type, at->value, 1);
        memcpy(at->value, converted, at->type->size);
        status = values_own_as(&world->mem, at->type, at->value, 1, BLOCK_HELD);
    }
    memory_free(&world->mem, converted, at->type->size, at->type->align);
    return status;
}

weft_status weft_path_set(weft_world *world, weft_entity entity, const char *path, const weft_type *type,
                          const void *value) {
    path_cursor at;
    weft_status status =
        world_enter_quietly(world, __func__) ? path_open(world, entity, path, type, &at) : WEFT_MISTAKE;
    if (status != WEFT_OK) {
        return status;
    }
    const weft_type *whole = at.type;
    char *copy = memory_alloc_zeroed(&world->mem, 2, whole->size, whole->align);
    if (copy && at.component) {
        at.value = copy + whole->size;
        weft_component_get(world, at.component, entity, at.value);
    }
    status = copy && value_copy(&world->mem, whole, copy, at.value) ? WEFT_OK : WEFT_NO_MEMORY;
    if (status == WEFT_OK) {
        at.value = copy;
        status = path_write(world, path, &at, type, value);
        if (status == WEFT_OK && at.system) {
            status = weft_system_local_set(world, at.system, at.param, copy);
        } else if (status == WEFT_OK) {
            status = at.component ? weft_component_set(world, at.component, entity, copy)
                                  : weft_resource_insert(world, at.resource, copy);
        }
        values_drop(&world->mem, whole, copy, 1);
    }
    memory_free(&world->mem, copy, 2 * whole->size, whole->align);
    return status == WEFT_NO_MEMORY ? report_error(&world->report, status, "%s: no memory", path) : status;
}
