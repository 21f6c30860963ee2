/* The methods that pause, step and move through the recording. */
#include "inspector.h"
#include "methods.h"

#define MAX_POSITION ((uint64_t)1 << 53)

static void pause_for(run_control *run, uint64_t steps, bool by_system) {
    run->paused = true;
    run->steps = steps;
    run->by_system = by_system;
    run->stopped_by = 0;
}

static void refuse_during_trace(request *r) {
    if (r->inspector->trace.active) {
        request_fail(r, RPC_BUSY, "the game cannot move until the trace has ended");
    }
}

static json_t *status_after(request *r, weft_status status) {
    return request_check(r, status) ? inspector_status(r->inspector) : NULL;
}

json_t *answer_time_pause(request *r) {
    run_control *run = &r->inspector->run;
    run->paused = true;
    run->steps = 0;
    return inspector_status(r->inspector);
}

/* A frame or a trace that is under way must end first, and then the poll branches. */
json_t *answer_time_resume(request *r) {
    weft_inspector *inspector = r->inspector;
    pause_for(&inspector->run, 0, false);
    inspector->run.paused = false;
    if (!inspector->run.inside && !inspector->trace.active) {
        inspector_branch(inspector);
    }
    return inspector_status(inspector);
}

json_t *answer_time_step(request *r) {
    const char *unit = param_text(r, "unit");
    uint64_t count = param_count(r, "count", 1, UINT32_MAX);
    bool by_system = unit && strcmp(unit, "system") == 0;
    if (unit && !by_system && strcmp(unit, "frame") != 0) {
        request_fail(r, RPC_BAD_PARAM, "'unit' must be \"frame\" or \"system\"");
    }
    refuse_during_trace(r);
    if (r->failed) {
        return NULL;
    }
    pause_for(&r->inspector->run, count, by_system);
    r->yields = count != 0;
    return inspector_status(r->inspector);
}

json_t *answer_time_seek(request *r) {
    weft_inspector *inspector = r->inspector;
    const timeline *t = &inspector->timeline;
    uint64_t position = param_count(r, "position", 0, MAX_POSITION);
    refuse_during_trace(r);
    if (r->failed || !t->replay) {
        return request_refuse(r, WEFT_NOT_FOUND, "there is no recording to go back through");
    }
    uint64_t first = weft_replay_get_range(t->replay).first;
    if (position < first || position > timeline_last(t)) {
        return request_refuse(r, WEFT_NOT_FOUND,
                              "position %" PRIu64 " is not in the timeline, which goes from %" PRIu64 " to %" PRIu64,
                              position, first, timeline_last(t));
    }
    pause_for(&inspector->run, inspector->run.inside, false);
    if (inspector->run.inside) { /* the frame must end first */
        r->postponed = r->yields = true;
        return NULL;
    }
    if (position != timeline_position(t)) {
        undo_clear(&inspector->edits, r->world);
    }
    return status_after(r, inspector_seek(inspector, position));
}

json_t *answer_time_branch(request *r) {
    inspector_branch(r->inspector);
    return inspector_status(r->inspector);
}

json_t *answer_time_record(request *r) {
    const char *path = param_text(r, "path");
    if (!param_raw(r, "path")) {
        request_fail(r, RPC_BAD_PARAM, "time.record needs the param 'path', or null to stop");
    }
    if (r->failed || !request_check(r, timeline_record(&r->inspector->timeline, path))) {
        return NULL;
    }
    inspector_restart(r->inspector);
    return inspector_status(r->inspector);
}

json_t *answer_time_open(request *r) {
    const char *path = param_text(r, "path");
    return r->failed ? NULL : status_after(r, inspector_open(r->inspector, path));
}
