#include "steps.h"

#include "format.h"

#include <float.h>

weft_status steps_load_state(step_player *p, byte_reader state) {
    weft_world *world = p->file->world;
    uint32_t bits = (uint32_t)bytes_take_fixed(&state, 4);
    uint32_t max_fixed_steps = (uint32_t)bytes_take_fixed(&state, 4);
    float fixed_dt = 0;
    memcpy(&fixed_dt, &bits, sizeof fixed_dt);
    if (!(fixed_dt > 0 && fixed_dt <= FLT_MAX) || max_fixed_steps == 0) {
        return chunks_fail(p->file, WEFT_BAD_FILE, "the recording is damaged: its fixed step is out of range");
    }
    weft_status status = weft_load_memory_with(world, state.at, state.left, &p->load);
    if (status != WEFT_OK) {
        static const char source[] = "memory: ";
        const char *cause = weft_world_error(world);
        cause += strncmp(cause, source, sizeof source - 1) == 0 ? sizeof source - 1 : 0;
        return chunks_fail(p->file, status, "a save in the recording cannot be loaded: %s", cause);
    }
    p->handles.count = p->handles_used = 0;
    p->starved = false;
    return weft_world_set_fixed_step(world, fixed_dt, max_fixed_steps);
}

static const char *const SPAWNING_VERBS[] = {"spawn",      "acquire",        "create", "clone",
                                             "clone_tree", "spawn_template", NULL};

/* A queued spawn takes the oldest handle that this world has reserved, and never the file's word for one. */
static weft_entity take_handle(step_player *p) {
    if (p->handles_used == p->handles.count / sizeof(weft_entity)) {
        return weft_entity_null();
    }
    return ((const weft_entity *)(void *)p->handles.items)[p->handles_used++];
}

/* A write holds only what it changed, so it starts from the present value. Returns false if there is none. */
static bool take_values(step_player *p, weft_call *call) {
    step_reader *r = &p->reader;
    r->in.failed = r->in.failed || call->count > r->in.left;
    char *values = call->type ? steps_defaults(r, call->type, call->count) : NULL;
    bool present = true;
    if (values && call->count == 1 && strcmp(call->verb, "write") == 0) {
        present = weft_component_get(p->file->world, (const void *)call->target, call->entity, values);
    } else if (values && call->count == 1 && strcmp(call->verb, "write_resource") == 0) {
        const void *resource = weft_resource_read(p->file->world, (const void *)call->target);
        present = resource && memcpy(values, resource, call->type->size);
    }
    for (size_t i = 0; i < call->count && !r->in.failed; i++) {
        steps_take_value(r, call->type, values ? values + i * call->type->size : NULL);
    }
    call->values = values;
    return present;
}

static void take_components(step_player *p, weft_call *call) {
    step_reader *r = &p->reader;
    r->in.failed = r->in.failed || call->count > r->in.left;
    weft_component_value *all = steps_allocate(r, call->count, sizeof *all, _Alignof(weft_component_value));
    size_t kept = 0;
    for (size_t i = 0; i < call->count && !r->in.failed; i++) {
        const char *name = steps_take_name(r);
        r->subject = name ? name : "";
        const weft_component *component = weft_schema_component(weft_world_schema(p->file->world), r->subject);
        void *value = component && component->type ? steps_defaults(r, component->type, 1) : NULL;
        steps_take_value(r, component ? component->type : NULL, value);
        if (component) {
            all[kept++] = (weft_component_value){component, value};
        } else {
            steps_lose(r, WEFT_LOSS_REMOVED, NULL);
        }
    }
    call->components = all;
    call->count = kept;
}

/* A call may fail now as it did then, so only a want of memory and a mistake count. */
static weft_status make_call(step_player *p, weft_call *call) {
    weft_status status = weft_call_make(p->file->world, call);
    p->starved = p->starved || status == WEFT_NO_MEMORY;
    if (status == WEFT_OK && strcmp(call->verb, "reserve") == 0) {
        weft_bytes_append(&p->handles, &call->entity, sizeof call->entity);
        p->starved = p->starved || p->handles.failed;
    }
    return status == WEFT_MISTAKE ? status : WEFT_OK;
}

static weft_status play_call(step_player *p, const char *verb) {
    step_reader *r = &p->reader;
    uint64_t parts = bytes_take_fixed(&r->in, 1);
    const char *target = (parts & STEP_TARGET) != 0 ? steps_take_name(r) : NULL;
    const char *param = (parts & STEP_PARAM) != 0 ? steps_take_name(r) : NULL;
    weft_entity entity = (parts & STEP_ENTITY) != 0 ? steps_take_entity(r) : weft_entity_null();
    uint64_t count = (parts & STEP_COUNT) != 0 ? bytes_take_number(&r->in) : 1;
    weft_call call = {.verb = verb};
    weft_status found = weft_call_find(p->file->world, verb, target, param, &call);
    r->in.failed = r->in.failed || parts > STEP_ALL || count > MAX_CALL_COUNT || found == WEFT_BAD_VALUE;
    call.entity = !weft_entity_is_null(entity) && verb_is_among(verb, SPAWNING_VERBS) ? take_handle(p) : entity;
    call.count = (size_t)count;
    r->subject = target ? target : verb;
    r->of_prefab = verb_is_among(verb, SPAWNING_VERBS) || strstr(verb, "_prefab");
    if (found != WEFT_OK) {
        steps_lose(r, WEFT_LOSS_REMOVED, NULL);
    }
    bool present = true;
    bool names_components = strcmp(verb, "set_components") == 0 || strcmp(verb, "remove_components") == 0;
    if ((parts & STEP_VALUES) != 0 && names_components) {
        take_components(p, &call);
    } else if ((parts & STEP_VALUES) != 0) {
        present = take_values(p, &call);
    }
    if (p->acted) {
        (void)snprintf(p->step_name, sizeof p->step_name, "%s%s%s", verb, target ? " " : "", target ? target : "");
    }
    return !r->in.failed && found == WEFT_OK && present ? make_call(p, &call) : WEFT_OK;
}

static weft_status play_load(step_player *p) {
    byte_reader state = {.left = (size_t)bytes_take_fixed(&p->reader.in, 4)};
    state.at = bytes_take(&p->reader.in, state.left);
    (void)snprintf(p->step_name, sizeof p->step_name, "load");
    return state.at ? steps_load_state(p, state) : WEFT_OK;
}

weft_status steps_play(step_player *p) {
    step_reader *r = &p->reader;
    weft_status status = WEFT_OK;
    weft_bytes_clear(&p->handles);
    p->handles_used = 0;
    p->starved = false;
    while (status == WEFT_OK && r->in.left != 0 && !r->in.failed) {
        const char *verb = steps_take_name(r);
        status = verb ? play_call(p, verb) : play_load(p);
        steps_release(r);
        if (p->acted && status == WEFT_OK && !r->in.failed) {
            p->acted(p->user, WEFT_ACTOR_HOST, p->step_name);
        }
    }
    return status;
}
