#include "request.h"

#include <stdarg.h>

static void note_failure(request *r, rpc_error error, weft_status status, const char *format, va_list values)
    WEFT_PRINTF(4, 0);

static void note_failure(request *r, rpc_error error, weft_status status, const char *format, va_list values) {
    if (!r->failed) {
        r->failed = true;
        r->error = error;
        r->status = status;
        (void)vsnprintf(r->message, sizeof r->message, format, values);
    }
}

void *request_fail(request *r, rpc_error error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    note_failure(r, error, WEFT_OK, format, values);
    va_end(values);
    return NULL;
}

void *request_refuse(request *r, weft_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    note_failure(r, RPC_REFUSED, status, format, values);
    va_end(values);
    return NULL;
}

/* The world's message is emptied before each request, so it is never that of an earlier call. */
bool request_check(request *r, weft_status status) {
    if (status != WEFT_OK) {
        const char *message = weft_world_error(r->world);
        request_refuse(r, status, "%s", message[0] != 0 ? message : weft_status_text(status));
    }
    return status == WEFT_OK;
}

json_t *request_done(request *r, weft_status status) {
    return request_check(r, status) ? json_object() : NULL;
}

void *request_keep(request *r, void *block) {
    if (block && weft_bytes_append(&r->blocks, &block, sizeof block)) {
        return block;
    }
    free(block);
    return request_refuse(r, WEFT_NO_MEMORY, "no memory for the request");
}

void request_free(request *r) {
    for (size_t i = 0; i < WEFT_BYTES_COUNT(&r->blocks, void *); i++) {
        free(WEFT_BYTES_ITEMS(&r->blocks, void *)[i]);
    }
    weft_bytes_free(&r->blocks);
}

/* ---- Params ---- */

json_t *param_raw(const request *r, const char *key) {
    return json_object_get(r->params, key);
}

json_t *param_given(const request *r, const char *key) {
    return json_is_null(param_raw(r, key)) ? NULL : param_raw(r, key);
}

const char *plain_text(const json_t *string) {
    const char *text = json_string_value(string);
    return text && strlen(text) == json_string_length(string) ? text : NULL;
}

const char *param_text(request *r, const char *key) {
    const json_t *given = param_given(r, key);
    if (given && !plain_text(given)) {
        request_fail(r, RPC_BAD_PARAM, "'%s' must be a string%s", key, json_is_string(given) ? " without \\u0000" : "");
    }
    return plain_text(given);
}

bool param_bool(request *r, const char *key) {
    const json_t *given = param_given(r, key);
    if (given && !json_is_boolean(given)) {
        request_fail(r, RPC_BAD_PARAM, "'%s' must be true or false", key);
    }
    return json_is_true(given);
}

uint64_t param_count(request *r, const char *key, uint64_t fallback, uint64_t most) {
    const json_t *given = param_given(r, key);
    double number = json_is_number(given) ? json_number_value(given) : -1;
    if (number >= 0 && number <= (double)most && number == (double)(uint64_t)number) {
        return (uint64_t)number;
    }
    if (given) {
        request_fail(r, RPC_BAD_PARAM, "'%s' must be a whole number from 0 to %" PRIu64, key, most);
    }
    return fallback;
}

static const char *read_handle_part(const char *text, uint32_t *out) {
    size_t length = strspn(text, "0123456789");
    unsigned long long number = length != 0 ? strtoull(text, NULL, 10) : 0;
    *out = (uint32_t)number;
    return length != 0 && number <= UINT32_MAX ? text + length : NULL;
}

bool handle_from_text(const char *text, weft_entity *out) {
    const char *rest = text ? read_handle_part(text, &out->index) : NULL;
    rest = rest && *rest == 'v' ? read_handle_part(rest + 1, &out->generation) : NULL;
    return rest && *rest == 0 && !weft_entity_is_null(*out);
}

weft_entity param_handle(request *r, const char *key) {
    weft_entity entity = weft_entity_null();
    if (param_given(r, key) && !handle_from_text(plain_text(param_given(r, key)), &entity)) {
        request_fail(r, RPC_BAD_PARAM, "'%s' must be a handle such as \"3v1\"", key);
        return weft_entity_null();
    }
    return entity;
}

weft_entity param_entity(request *r, const char *key) {
    weft_entity entity = param_handle(r, key);
    if (!weft_entity_is_null(entity) && !weft_entity_alive(r->world, entity)) {
        request_refuse(r, WEFT_STALE_ENTITY, "the entity %s is not alive", param_text(r, key));
    }
    return entity;
}

static const weft_query *find_query(const weft_schema *schema, const char *name) {
    const weft_query *found = NULL;
    for (size_t m = 0; m < schema->module_count; m++) {
        const weft_module *module = schema->modules[m];
        size_t length = strlen(module->name);
        const char *bare = strncmp(name, module->name, length) == 0 && name[length] == '.' ? name + length + 1 : name;
        for (size_t i = 0; i < module->query_count; i++) {
            found = strcmp(weft_query_name(module->queries[i]), bare) == 0 ? module->queries[i] : found;
        }
    }
    return found;
}

static const void *find_by_kind(const request *r, const char *kind, const char *name) {
    if (strcmp(kind, "component") == 0) {
        return weft_schema_component(r->schema, name);
    }
    if (strcmp(kind, "resource") == 0) {
        return weft_schema_resource(r->schema, name);
    }
    if (strcmp(kind, "event") == 0) {
        return weft_schema_event(r->schema, name);
    }
    if (strcmp(kind, "state") == 0) {
        return weft_schema_state(r->schema, name);
    }
    if (strcmp(kind, "prefab") == 0) {
        return weft_schema_prefab(r->schema, name);
    }
    if (strcmp(kind, "pool") == 0) {
        return weft_schema_pool(r->schema, name);
    }
    if (strcmp(kind, "system") == 0) {
        return weft_system_find(r->world, name);
    }
    if (strcmp(kind, "set") == 0) {
        return weft_set_find(r->world, name);
    }
    return find_query(r->schema, name);
}

const void *param_declaration(request *r, const char *key) {
    const char *name = param_text(r, key);
    const void *found = name ? find_by_kind(r, key, name) : NULL;
    return name && !found ? request_fail(r, RPC_BAD_PARAM, "no single %s is named '%.200s'", key, name) : found;
}
