#include "dispatch.h"

#include "filter.h"
#include "methods.h"

/* When a method may run. */
typedef enum method_kind {
    METHOD_ANY_TIME,
    METHOD_BETWEEN_FRAMES,
    METHOD_EDIT /* between frames too, and what it changes is put down to the inspector */
} method_kind;

typedef struct rpc_method {
    const char *name;
    json_t *(*answer)(request *r);
    method_kind kind;
    const char *params; /* their names; '?' follows those that may be left out or be null */
} rpc_method;

static const rpc_method rpc_methods[] = {
    {"status", answer_status, METHOD_ANY_TIME, ""},
    {"schema.get", answer_schema_get, METHOD_ANY_TIME, ""},

    {"entities.list", answer_entities_list, METHOD_ANY_TIME, FILTER_PARAMS " parent? offset? limit?"},
    {"entity.get", answer_entity_get, METHOD_ANY_TIME, "entity"},
    {"entity.links", answer_entity_links, METHOD_ANY_TIME, "entity limit?"},
    {"value.get", answer_value_get, METHOD_ANY_TIME, "entity? path"},
    {"map.get", answer_map_get, METHOD_ANY_TIME, "x y color? " FILTER_PARAMS " box? limit?"},
    {"resources.list", answer_resources_list, METHOD_ANY_TIME, ""},
    {"events.recent", answer_events_recent, METHOD_ANY_TIME, ""},
    {"systems.list", answer_systems_list, METHOD_ANY_TIME, ""},

    {"value.set", answer_value_set, METHOD_EDIT, "entity? path value?"},
    {"entity.spawn", answer_entity_spawn, METHOD_EDIT, "prefab? pool? template? clone? parent? name?"},
    {"entity.destroy", answer_entity_destroy, METHOD_EDIT, "entity force?"},
    {"entity.set", answer_entity_set, METHOD_EDIT, "entity name? parent? active?"},
    {"component.add", answer_component_add, METHOD_EDIT, "entity component value?"},
    {"component.remove", answer_component_remove, METHOD_EDIT, "entity component"},
    {"component.enable", answer_component_enable, METHOD_EDIT, "entity component enabled"},
    {"resource.insert", answer_resource_insert, METHOD_EDIT, "resource value?"},
    {"resource.remove", answer_resource_remove, METHOD_EDIT, "resource"},
    {"state.enter", answer_state_enter, METHOD_EDIT, "state value"},
    {"event.send", answer_event_send, METHOD_EDIT, "event value?"},
    {"system.enable", answer_system_enable, METHOD_EDIT, "system enabled"},
    {"set.enable", answer_set_enable, METHOD_EDIT, "set enabled"},
    {"edit.undo", answer_edit_undo, METHOD_EDIT, ""},
    {"edit.redo", answer_edit_redo, METHOD_EDIT, ""},

    {"time.pause", answer_time_pause, METHOD_ANY_TIME, ""},
    {"time.resume", answer_time_resume, METHOD_ANY_TIME, ""},
    {"time.step", answer_time_step, METHOD_ANY_TIME, "unit? count?"},
    {"time.seek", answer_time_seek, METHOD_ANY_TIME, "position"},
    {"time.branch", answer_time_branch, METHOD_BETWEEN_FRAMES, ""},
    {"time.record", answer_time_record, METHOD_BETWEEN_FRAMES, "path?"},
    {"time.open", answer_time_open, METHOD_BETWEEN_FRAMES, "path"},

    {"why.watch", answer_why_watch, METHOD_ANY_TIME, "entity? path pause?"},
    {"why.unwatch", answer_why_unwatch, METHOD_ANY_TIME, "id"},
    {"why.list", answer_why_list, METHOD_ANY_TIME, ""},
    {"why.get", answer_why_get, METHOD_ANY_TIME, "id"},
    {"why.trace", answer_why_trace, METHOD_BETWEEN_FRAMES, "frames?"},

    {"code.files", answer_code_files, METHOD_ANY_TIME, ""},
    {"code.swap", answer_code_swap, METHOD_ANY_TIME, "path"},

    {"world.save", answer_world_save, METHOD_BETWEEN_FRAMES, "path"},
    {"world.load", answer_world_load, METHOD_EDIT, "path"},
    {"world.losses", answer_world_losses, METHOD_ANY_TIME, ""},
    {"world.hash", answer_world_hash, METHOD_BETWEEN_FRAMES, ""},
    {"game.exit", answer_game_exit, METHOD_ANY_TIME, ""},
};

/* ---- Calling a method ---- */

static const rpc_method *find_method(const char *name) {
    for (size_t i = 0; i < sizeof rpc_methods / sizeof *rpc_methods; i++) {
        if (strcmp(rpc_methods[i].name, name) == 0) {
            return &rpc_methods[i];
        }
    }
    return NULL;
}

static const char *next_param_name(const char *name) {
    name += strcspn(name, " ");
    return name + strspn(name, " ");
}

static bool takes_param(const rpc_method *method, const char *key) {
    const char *name = method->params;
    while (*name != 0 && (strcspn(name, "? ") != strlen(key) || strncmp(name, key, strlen(key)) != 0)) {
        name = next_param_name(name);
    }
    return *name != 0;
}

static void check_param_names(request *r, const rpc_method *method) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(r->params, key, value) {
        if (!takes_param(method, key)) {
            request_fail(r, RPC_BAD_PARAM, "%s has no param '%.200s'; it takes %s", method->name, key,
                         method->params[0] != 0 ? method->params : "none");
        }
    }
    for (const char *name = method->params; *name != 0; name = next_param_name(name)) {
        char needed[32];
        (void)snprintf(needed, sizeof needed, "%.*s", (int)strcspn(name, " "), name);
        if (!strchr(needed, '?') && !param_given(r, needed)) {
            request_fail(r, RPC_BAD_PARAM, "%s needs the param '%s'", method->name, needed);
        }
    }
}

/* The game's own message from the world is put aside meanwhile. */
static json_t *run_method(request *r, const rpc_method *method) {
    weft_inspector *inspector = r->inspector;
    char games_message[INSPECTOR_MESSAGE_SIZE];
    (void)snprintf(games_message, sizeof games_message, "%s", weft_world_error(r->world));
    weft_world_fail(r->world, WEFT_OK, "%s", "");
    inspector->editing = method->kind == METHOD_EDIT ? method->name : NULL;
    json_t *result = method->answer(r);
    if (inspector->editing) {
        uint64_t position = timeline_position(&inspector->timeline);
        watches_compare(&inspector->watches, &(change_cause){"inspector", method->name, position + 1});
        watches_sample(&inspector->watches, position);
    }
    inspector->editing = NULL;
    weft_world_fail(r->world, WEFT_OK, "%s", games_message);
    return result;
}

static json_t *call_method(request *r, const char *name) {
    const rpc_method *method = find_method(name);
    if (!method) {
        return request_fail(r, RPC_NO_METHOD, "there is no method '%.200s'", name);
    }
    if (r->params && !json_is_object(r->params)) {
        return request_fail(r, RPC_BAD_PARAM, "'params' must be an object");
    }
    check_param_names(r, method);
    if (method->kind != METHOD_ANY_TIME && (r->inspector->run.inside || r->inspector->trace.active)) {
        request_fail(r, RPC_BUSY, "%s must wait until the %s", name,
                     r->inspector->trace.active ? "trace has ended" : "frame has ended; step a frame first");
    }
    return r->failed ? NULL : run_method(r, method);
}

/* ---- The envelope ---- */

/* Jansson refuses an integer past 64 bits. Read as a real, it gets an error that names its param. */
static json_t *parse_line(request *r, const char *line, size_t size) {
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES;
    json_error_t error;
    json_t *message = json_loadb(line, size, flags, &error);
    if (!message && json_error_code(&error) == json_error_numeric_overflow) {
        message = json_loadb(line, size, flags | JSON_DECODE_INT_AS_REAL, &error);
    }
    return message ? message
                   : request_fail(r, RPC_NOT_JSON, "the line is not JSON, at byte %d: %s", error.position, error.text);
}

static bool is_valid_id(const json_t *id) {
    return json_is_string(id) || json_is_number(id) || json_is_null(id);
}

/* Returns the name of the method. */
static const char *open_envelope(request *r, const json_t *message) {
    const char *version = plain_text(json_object_get(message, "jsonrpc"));
    const char *name = plain_text(json_object_get(message, "method"));
    const json_t *id = json_object_get(message, "id");
    json_t *params = json_object_get(message, "params");
    r->params = json_is_null(params) ? NULL : params;
    if (json_is_array(message)) {
        return request_fail(r, RPC_NOT_A_REQUEST, "batches are refused; send each request on a line of its own");
    }
    if (!version || strcmp(version, "2.0") != 0 || !name) {
        return request_fail(r, RPC_NOT_A_REQUEST, "a request is an object with \"jsonrpc\": \"2.0\" and a \"method\"");
    }
    return id && !is_valid_id(id) ? request_fail(r, RPC_NOT_A_REQUEST, "'id' must be a string or a number") : name;
}

static json_t *error_json(const request *r) {
    json_t *error = json_pack("{siso}", "code", (int)r->error, "message", text_json(r->message));
    if (r->error == RPC_REFUSED) {
        json_put(&error, "data", json_pack("{ss}", "status", weft_status_text(r->status)));
    }
    return error;
}

static bool send_reply(channel *c, json_t *id, const char *key, json_t *content) {
    json_t *reply = json_pack("{sssO?so}", "jsonrpc", "2.0", "id", is_valid_id(id) ? id : NULL, key, content);
    bool sent = reply && channel_put(c, reply);
    json_decref(reply);
    return sent;
}

static bool is_blank_line(const char *line, size_t size) {
    while (size != 0 && (line[size - 1] == ' ' || line[size - 1] == '\t' || line[size - 1] == '\r')) {
        size--;
    }
    return size == 0;
}

bool dispatch_next(weft_inspector *inspector) {
    const char *line = NULL;
    size_t size = 0;
    line_kind kind = channel_next_line(&inspector->channel, &line, &size);
    if (kind == LINE_NONE || (kind == LINE_WHOLE && is_blank_line(line, size))) {
        return kind != LINE_NONE;
    }
    request r = {.inspector = inspector, .world = inspector->world, .schema = weft_world_schema(inspector->world)};
    json_t *message = kind == LINE_WHOLE ? parse_line(&r, line, size)
                                         : request_fail(&r, RPC_NOT_A_REQUEST, "a request may have at most %d bytes",
                                                        WEFT_INSPECTOR_MAX_REQUEST);
    const char *name = message ? open_envelope(&r, message) : NULL;
    json_t *result = name ? call_method(&r, name) : NULL;
    json_t *id = json_object_get(message, "id");
    if (r.postponed) {
        channel_put_back(&inspector->channel, line);
    } else if (id && !r.failed && !send_reply(&inspector->channel, id, "result", json_incref(result))) {
        request_refuse(&r, WEFT_NO_MEMORY, "the reply would pass %d MiB, or there is no memory for it; ask for less",
                       MAX_REPLY_BYTES >> 20);
    }
    if (r.failed && (id || !name)) {
        send_reply(&inspector->channel, id, "error", error_json(&r));
    }
    json_decref(result);
    json_decref(message);
    request_free(&r);
    return !r.yields;
}
