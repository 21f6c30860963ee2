#include "inspector.h"

enum { PROTOCOL_VERSION = 1 };

bool inspector_is_held(const weft_inspector *inspector) {
    return inspector->run.paused && inspector->run.steps == 0;
}

void inspector_report(weft_inspector *inspector, weft_status status) {
    const char *message = weft_world_error(inspector->world);
    if (status != WEFT_OK) {
        (void)snprintf(inspector->problem, sizeof inspector->problem, "%s",
                       message[0] != 0 ? message : weft_status_text(status));
    }
}

/* ---- The status ---- */

static json_t *inside_json(const weft_inspector *inspector) {
    if (!inspector->run.inside) {
        return json_null();
    }
    return json_pack("{soso}", "after", system_name_json(inspector->world, inspector->run.after), "schedule",
                     current_schedule_json(inspector->world));
}

static json_t *tracing_json(const weft_inspector *inspector) {
    const trace_progress *trace = &inspector->trace;
    return !trace->active
               ? json_null()
               : json_pack("{soso}", "done", count_json(timeline_position(&inspector->timeline) - trace->from), "total",
                           count_json(trace->to - trace->from));
}

static json_t *step_words(weft_inspector *inspector, bool redo) {
    const undo_step *step = undo_peek(&inspector->edits, redo);
    return text_json(step ? step->words : NULL);
}

json_t *inspector_status(weft_inspector *inspector) {
    const weft_schema *schema = weft_world_schema(inspector->world);
    weft_time time = weft_world_time(inspector->world);
    json_t *status = json_pack("{sissss}", "protocol", PROTOCOL_VERSION, "release", WEFT_VERSION, "project",
                               schema->modules[schema->module_count - 1]->name);
    json_put(&status, "frame", count_json(time.frame));
    json_put(&status, "tick", count_json(time.tick));
    json_put(&status, "elapsed", json_real(time.elapsed));
    json_put(&status, "dt", json_real((double)time.dt));
    json_put(&status, "entities", count_json(weft_entity_count(inspector->world)));
    json_put(&status, "paused", json_boolean(inspector_is_held(inspector)));
    json_put(&status, "inside", inside_json(inspector));
    json_put(&status, "stopped_by",
             inspector->run.stopped_by != 0 ? count_json(inspector->run.stopped_by) : json_null());
    json_put(&status, "timeline", timeline_json(&inspector->timeline));
    json_put(&status, "tracing", tracing_json(inspector));
    json_put(&status, "undo", step_words(inspector, false));
    json_put(&status, "redo", step_words(inspector, true));
    json_put(&status, "problem", text_json(inspector->problem[0] != 0 ? inspector->problem : NULL));
    return status;
}

/* ---- Changes of time ---- */

void inspector_refresh(weft_inspector *inspector) {
    event_log_clear(&inspector->events);
    watches_compare(&inspector->watches, NULL);
    watches_sample(&inspector->watches, timeline_position(&inspector->timeline));
}

void inspector_restart(weft_inspector *inspector) {
    inspector->own_calls.count = 0;
    watches_forget(&inspector->watches, 0, UINT64_MAX);
    inspector_refresh(inspector);
}

weft_status inspector_seek(weft_inspector *inspector, uint64_t position) {
    weft_status status = timeline_seek(&inspector->timeline, position);
    inspector_refresh(inspector);
    return status;
}

/* A recording has many saves, each of which loses the same things. The latest count stands. */
static void list_loss(void *user, const weft_loss *loss) {
    weft_inspector *inspector = user;
    json_t *entry = json_pack("{sssoso}", "kind", weft_loss_text(loss->kind), "path", text_json(loss->path), "count",
                              count_json(loss->count));
    json_t *key =
        entry ? json_sprintf("%d %s", (int)loss->kind, json_string_value(json_object_get(entry, "path"))) : NULL;
    json_object_set_new(inspector->losses, json_string_value(key), entry);
    json_decref(key);
}

/* Runs a load of either kind. If it fails, the losses stay those of the last. */
static weft_status load_with_losses(weft_inspector *inspector, const char *path, bool is_recording) {
    weft_load_options options = {.on_loss = list_loss, .user = inspector};
    json_t *earlier = inspector->losses;
    inspector->losses = json_object();
    weft_world_flush(inspector->world);
    weft_status status = is_recording ? timeline_open(&inspector->timeline, path, options)
                                      : weft_load_file_with(inspector->world, path, &options);
    json_decref(status == WEFT_OK ? earlier : inspector->losses);
    inspector->losses = status == WEFT_OK ? inspector->losses : earlier;
    return status;
}

weft_status inspector_open(weft_inspector *inspector, const char *path) {
    weft_status status = load_with_losses(inspector, path, true);
    if (status == WEFT_OK) {
        inspector->run = (run_control){.paused = true};
        undo_clear(&inspector->edits, inspector->world);
        inspector_restart(inspector);
    }
    return status;
}

void inspector_branch(weft_inspector *inspector) {
    timeline *t = &inspector->timeline;
    if (t->replay && !t->recorder) {
        inspector_report(inspector, timeline_branch(t));
        inspector_restart(inspector);
    } else if (t->present) {
        uint64_t position = timeline_position(t);
        weft_bytes *calls = &inspector->own_calls;
        while (calls->count != 0 &&
               WEFT_BYTES_ITEMS(calls, own_call)[WEFT_BYTES_COUNT(calls, own_call) - 1].position > position) {
            calls->count -= sizeof(own_call);
        }
        watches_forget(&inspector->watches, position + 1, UINT64_MAX);
        timeline_branch(t);
    }
}

/* A load that fails leaves the world as it was, and so in the past if it is there. */
weft_status inspector_load(weft_inspector *inspector, const char *path) {
    weft_status status = load_with_losses(inspector, path, false);
    if (status == WEFT_OK) {
        inspector_branch(inspector);
        undo_clear(&inspector->edits, inspector->world);
        event_log_clear(&inspector->events);
    }
    return status;
}
