#include "place.h"

/* A module's name has up to two parts, and a declaration's follows. */
enum { MAX_NAME_PARTS = 3 };

/* Finds what a valid path starts at, by the longest name that means something. False for the locals of a system that
 * this world does not run, which it would be a mistake to ask it for. */
static bool find_start(const request *r, char *name, value_place *at) {
    size_t length = 0;
    for (int part = 0; part < MAX_NAME_PARTS && (part == 0 || name[length] == '.'); part++) {
        length += part != 0;
        length += strcspn(name + length, ".[");
        name[length] = 0;
        const weft_component *component = weft_schema_component(r->schema, name);
        const void *found = component ? (const void *)component : weft_schema_resource(r->schema, name);
        if (!found && !at->start && strstr(at->path + length, ".local")) {
            found = weft_system_find(r->world, name);
        }
        if (found) {
            at->start = found;
            at->component = component;
            at->rest = at->path + length;
        }
        name[length] = at->path[length];
    }
    return at->start != NULL;
}

value_place param_path(request *r, const char *key) {
    value_place at = {.path = param_text(r, key)};
    char *name = at.path ? request_keep(r, strdup(at.path)) : NULL;
    if (!name) {
        return (value_place){0};
    }
    at.type = weft_path_type(r->schema, at.path);
    if (!at.type) {
        request_fail(r, RPC_BAD_PARAM, "'%s' leads to no value of a component, a resource or locals: %.200s", key,
                     name);
    } else if (!find_start(r, name, &at)) {
        request_fail(r, RPC_BAD_PARAM, "%.200s belongs to a sub-app, which has a world of its own", at.path);
    }
    return at;
}

value_place param_place(request *r) {
    value_place at = param_path(r, "path");
    weft_entity entity = param_handle(r, "entity");
    if (at.component && weft_entity_is_null(entity)) {
        request_fail(r, RPC_BAD_PARAM, "%.200s is in a component, so it needs the param 'entity'", at.path);
    }
    at.entity = at.component ? entity : weft_entity_null();
    return at;
}

void *place_read(request *r, const value_place *at) {
    void *value = r->failed ? NULL : request_keep(r, value_room(at->type));
    if (!value || !request_check(r, weft_path_get(r->world, at->entity, at->path, at->type, value))) {
        return NULL;
    }
    if (value_is_too_large(at->type, value)) {
        return request_refuse(r, WEFT_NO_MEMORY, "%.200s has over %d items; ask for a part of it", at->path,
                              MAX_VALUE_ITEMS);
    }
    return value;
}
