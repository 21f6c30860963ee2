/* The public functions, and the course of a poll: catching up with the host, answering, pausing, stepping or tracing,
 * and preparing for the next frame. */
#include "pause.h"
#include "turns.h"

#include <math.h>

#define READ_SECONDS 0.001 /* from one look at the socket to the next, which may cost more than a small frame */

/* ---- Between frames ---- */

static void continue_trace(weft_inspector *inspector) {
    const timeline *t = &inspector->timeline;
    double deadline = monotonic_seconds() + SLICE_SECONDS;
    do {
        turns_replay_frame(inspector);
        inspector->trace.active = t->present && timeline_position(t) < inspector->trace.to;
    } while (inspector->trace.active && monotonic_seconds() < deadline);
    if (inspector->trace.active) {
        pause_let_draw(inspector);
    }
}

static void return_to_present(weft_inspector *inspector) {
    if (inspector->timeline.present) {
        inspector_report(inspector, inspector_seek(inspector, timeline_last(&inspector->timeline)));
    }
    if (inspector->run.exiting) {
        weft_request_exit(inspector->world, 0);
    }
    inspector->run = (run_control){0};
    inspector->trace.active = false;
}

/* Returns once the game should run a frame of its own. */
static void hold_between_frames(weft_inspector *inspector) {
    const run_control *run = &inspector->run;
    for (;;) {
        pause_wait(inspector);
        if (run->leaving) {
            return_to_present(inspector);
            return;
        }
        if (inspector->trace.active) {
            continue_trace(inspector);
        } else if (run->paused && inspector->timeline.present) {
            turns_replay_frame(inspector);
        } else {
            return;
        }
        inspector->waited = true;
        answer_for_a_slice(inspector);
    }
}

/* Requests are answered meanwhile. Steps do not wait, and a frame that ran late is not made up for. */
static void keep_pace(weft_inspector *inspector) {
    double period = 1 / (double)inspector->options.frames_per_second;
    double now = monotonic_seconds();
    while (now < inspector->next_frame && !inspector->run.paused && !weft_exit_requested(inspector->world, NULL)) {
        channel_wait(&inspector->channel, fmin(inspector->next_frame - now, DRAW_SECONDS));
        answer_for_a_slice(inspector);
        hold_between_frames(inspector);
        now = monotonic_seconds();
    }
    bool on_time = now >= inspector->next_frame && now < inspector->next_frame + period;
    inspector->next_frame = (on_time ? inspector->next_frame : now) + period;
}

/* ---- Before and after ---- */

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && value[0] != 0 ? value : NULL;
}

/* The recording comes last, so that it starts with the loaded world and cannot replace a file before that is opened. */
static void apply_settings(weft_inspector *inspector) {
    const char *save = setting("WEFT_INSPECTOR_LOAD");
    const char *opened = setting("WEFT_INSPECTOR_OPEN");
    const char *recorded = setting("WEFT_INSPECTOR_RECORD");
    const char *paused = setting("WEFT_INSPECTOR_PAUSED");
    inspector->run.paused = paused && strcmp(paused, "1") == 0;
    inspector_report(inspector, save ? inspector_load(inspector, save) : WEFT_OK);
    inspector_report(inspector, timeline_plan(&inspector->timeline, recorded));
    inspector_report(inspector, opened ? inspector_open(inspector, opened) : WEFT_OK);
    if (!inspector->timeline.replay) {
        inspector_report(inspector, timeline_record(&inspector->timeline, inspector->timeline.path));
    }
}

static void catch_up(weft_inspector *inspector) {
    timeline *t = &inspector->timeline;
    weft_status recorded = t->recorder ? weft_record_status(t->recorder) : WEFT_OK;
    if (recorded != WEFT_OK) {
        timeline_record(t, NULL);
        inspector_report(inspector, recorded);
        inspector_restart(inspector);
    }
    turns_blame_host(inspector, NULL);
    t->polls++;
    if (inspector->watches.count != 0) {
        watches_sample(&inspector->watches, timeline_position(t));
    }
}

/* A profile or a trace file of the game's own times the systems as well, and is left alone. */
static void keep_timing(weft_inspector *inspector, double now) {
    const weft_profiler *current = weft_profile_current(inspector->world);
    if (now < inspector->timing_until && !current) {
        weft_profile_start(inspector->world, &(weft_profiler){.user = inspector});
    } else if (now >= inspector->timing_until && current && current->user == inspector) {
        weft_profile_stop(inspector->world);
    }
}

/* Turns on what the coming frame must be followed for, and turns off the rest. */
static void prepare_for_frame(weft_inspector *inspector, double now) {
    inspector_branch(inspector);
    keep_timing(inspector, now);
    inspector->events_until = now < inspector->events_until ? inspector->events_until : 0;
    bool needed = inspector->watches.count != 0 || (inspector->run.by_system && inspector->run.steps != 0);
    if (needed && !inspector->hears_turns) {
        weft_status status = weft_world_observe(inspector->world, &inspector->turns);
        inspector->hears_turns = status == WEFT_OK;
        inspector_report(inspector, status);
    } else if (!needed && inspector->hears_turns) {
        weft_world_unobserve(inspector->world, &inspector->turns);
        inspector->hears_turns = false;
    }
}

/* ---- The public functions ---- */

bool weft_inspector_poll(weft_inspector *inspector) {
    if (!inspector || inspector->polling) {
        return false;
    }
    inspector->polling = true;
    if (!inspector->started) {
        inspector->started = true;
        apply_settings(inspector);
    }
    catch_up(inspector);
    double now = monotonic_seconds();
    if (now >= inspector->next_read || channel_has_input(&inspector->channel)) {
        inspector->next_read = now + READ_SECONDS;
        answer_for_a_slice(inspector);
    }
    hold_between_frames(inspector);
    if (inspector->options.frames_per_second > 0) {
        keep_pace(inspector);
    }
    prepare_for_frame(inspector, now);
    bool waited = inspector->waited || inspector->run.paused;
    inspector->polling = inspector->waited = false;
    return waited;
}

bool weft_inspector_feed(weft_inspector *inspector, const void *bytes, size_t size) {
    return inspector && inspector->options.send && channel_feed(&inspector->channel, bytes, size);
}

static void free_inspector(void *user) {
    weft_inspector *inspector = user;
    weft_world_unobserve(inspector->world, &inspector->frames);
    weft_world_unobserve(inspector->world, &inspector->turns);
    timeline_record(&inspector->timeline, NULL);
    undo_clear(&inspector->edits, inspector->world);
    watches_clear(&inspector->watches);
    event_log_clear(&inspector->events);
    channel_free(&inspector->channel);
    weft_bytes_free(&inspector->own_calls);
    json_decref(inspector->losses);
    free(inspector);
}

void weft_inspector_detach(weft_inspector *inspector) {
    if (inspector && inspector->polling) {
        weft_world_mistake(inspector->world, "weft_inspector_detach: the inspector is calling the game");
    } else if (inspector) {
        inspector->timing_until = 0;
        keep_timing(inspector, 0);
        free_inspector(inspector);
    }
}

weft_inspector *weft_inspector_attach(weft_world *world, const weft_inspector_options *options) {
    weft_inspector_options chosen = options ? *options : (weft_inspector_options){0};
    const char *path = setting("WEFT_INSPECTOR_SOCKET");
    if (!world || (!path && !chosen.send)) {
        return NULL;
    }
    channel c = {.send = chosen.send, .user = chosen.user, .socket = -1};
    const char *fault = chosen.send ? NULL : channel_aim(&c, path);
    if (fault) {
        weft_world_fail(world, WEFT_IO_ERROR, "WEFT_INSPECTOR_SOCKET names the socket %s, but %s", path, fault);
        return NULL;
    }
    weft_inspector *inspector = calloc(1, sizeof *inspector);
    if (inspector) {
        inspector->world = inspector->timeline.world = inspector->watches.world = world;
        inspector->options = chosen;
        inspector->channel = c;
        turns_init(inspector);
        inspector->frames.destroying = free_inspector;
    }
    weft_status status = inspector ? weft_world_observe(world, &inspector->frames) : WEFT_NO_MEMORY;
    if (status == WEFT_OK) {
        return inspector;
    }
    if (status == WEFT_NO_MEMORY) {
        weft_world_fail(world, status, "no memory for the inspector");
    }
    free(inspector);
    return NULL;
}
