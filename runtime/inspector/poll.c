/* The public functions, and the course of a poll: answering, pausing, stepping and tracing.
 *
 * The game waits in one of two places. Between frames that is weft_inspector_poll. After a step of one system it is the
 * observer that the world calls after that system, inside the game's own update or inside a replay. */
#include "dispatch.h"

#include <math.h>

#define SLICE_SECONDS 0.010 /* of answering or tracing, before the game has its turn again */
#define READ_SECONDS 0.001  /* from one look at the socket to the next, which may cost more than a small frame */
#define DRAW_SECONDS (1.0 / 60)

enum { MAX_OWN_CALLS = 4096 };

/* ---- Answering and waiting ---- */

static void drop_watches(watch_list *list) {
    while (list->count != 0) {
        watches_remove(list, list->items[0]);
    }
}

static void answer_requests(weft_inspector *inspector) {
    channel *c = &inspector->channel;
    channel_receive(c);
    double deadline = monotonic_seconds() + SLICE_SECONDS;
    while (dispatch_next(inspector) && monotonic_seconds() < deadline) {
    }
    if (!channel_flush(c)) {
        inspector->run.leaving = true;
        drop_watches(&inspector->watches);
    }
}

/* Requests on the game's own channel can only come from its callbacks, so those are called as fast as they feed it. */
static void let_game_draw(weft_inspector *inspector) {
    const weft_inspector_options *options = &inspector->options;
    double now = monotonic_seconds();
    inspector->waited = true;
    if (now < inspector->next_draw && !options->send) {
        return;
    }
    inspector->next_draw = now + DRAW_SECONDS;
    if (options->while_paused ? !options->while_paused(options->user)
                              : options->send && !inspector->trace.active && !channel_has_input(&inspector->channel)) {
        inspector->run.leaving = true;
    }
}

static bool must_wait(const weft_inspector *inspector) {
    return inspector_is_held(inspector) && !inspector->run.leaving && !inspector->trace.active;
}

static void wait_while_held(weft_inspector *inspector) {
    while (must_wait(inspector)) {
        let_game_draw(inspector);
        if (!inspector->run.leaving) {
            channel_wait(&inspector->channel, inspector->next_draw - monotonic_seconds());
            answer_requests(inspector);
        }
    }
}

/* ---- Hearing who has had a turn ---- */

static void blame(weft_inspector *inspector, const char *by, const char *name) {
    run_control *run = &inspector->run;
    if (inspector->watches.count == 0) {
        return;
    }
    change_cause cause = {by, name && name[0] != 0 ? name : NULL, timeline_position(&inspector->timeline) + 1};
    uint64_t id = watches_compare(&inspector->watches, &cause);
    if (id != 0 && !inspector->editing && !inspector->trace.active) {
        run->paused = true;
        run->steps = run->by_system && run->steps != 0;
        run->stopped_by = id;
    }
}

static void blame_host(weft_inspector *inspector, const char *call) {
    bool own = inspector->editing || inspector->replays_own_call;
    blame(inspector, own ? "inspector" : "host", inspector->editing ? inspector->editing : call);
}

static void hold_after_system(weft_inspector *inspector, const char *system) {
    run_control *run = &inspector->run;
    if (!run->by_system || run->steps == 0 || inspector->editing || inspector->trace.active || --run->steps != 0) {
        return;
    }
    bool polling = inspector->polling;
    inspector->polling = run->inside = true;
    run->after = system;
    wait_while_held(inspector);
    run->inside = false;
    inspector->polling = polling;
}

static void note_turn(weft_inspector *inspector, weft_actor actor, const char *name) {
    if (actor == WEFT_ACTOR_HOST) {
        blame_host(inspector, name);
    } else {
        blame(inspector, actor == WEFT_ACTOR_SYSTEM ? "system" : actor == WEFT_ACTOR_HOOK ? "hook" : "command", name);
    }
    if (actor == WEFT_ACTOR_SYSTEM) {
        hold_after_system(inspector, name);
    }
}

static void hear_live_turn(void *user, weft_actor actor, const char *name) {
    weft_inspector *inspector = user;
    if (!inspector->timeline.replaying) {
        note_turn(inspector, actor, actor == WEFT_ACTOR_HOST ? inspector->call : name);
    }
}

/* Whatever has changed before a call of the host's, it has written through a pointer. */
static void hear_live_call(void *user, const weft_call *call) {
    weft_inspector *inspector = user;
    if (!inspector->timeline.replaying) {
        blame_host(inspector, NULL);
        (void)snprintf(inspector->call, sizeof inspector->call, "%s%s%s", call->verb ? call->verb : "",
                       call->target ? " " : "", call->target ? call->target->name : "");
    }
}

static void hear_live_return(void *user, bool whole) {
    (void)whole;
    hear_live_turn(user, WEFT_ACTOR_HOST, NULL);
    ((weft_inspector *)user)->call[0] = 0;
}

/* ---- Telling the inspector's own calls from the game's, in a replay ---- */

/* With no call, whether it made any. */
static bool was_own_call(const weft_inspector *inspector, const weft_call *call) {
    uint64_t position = timeline_position(&inspector->timeline) + 1;
    const own_call *calls = VECTOR_ITEMS(&inspector->own_calls, own_call);
    for (size_t i = VECTOR_COUNT(&inspector->own_calls, own_call); i-- != 0 && calls[i].position >= position;) {
        if (calls[i].position == position && (!call || (call->verb && calls[i].target == call->target &&
                                                        weft_entity_equal(calls[i].entity, call->entity)))) {
            return true;
        }
    }
    return false;
}

static void hear_any_call(void *user, const weft_call *call) {
    weft_inspector *inspector = user;
    vector *calls = &inspector->own_calls;
    if (inspector->timeline.replaying) {
        inspector->replays_own_call = inspector->watches.count != 0 && was_own_call(inspector, call);
    } else if (inspector->editing && inspector->timeline.recorder) {
        vector_drop_front(calls, VECTOR_COUNT(calls, own_call) == MAX_OWN_CALLS ? calls->size / 2 : 0);
        own_call made = {timeline_position(&inspector->timeline) + 1, call->target, call->entity};
        vector_append(calls, &made, sizeof made);
    }
}

/* A recording holds a whole state in place of calls that it cannot describe, and of those that follow a seek. */
static void hear_replayed_turn(void *user, weft_actor actor, const char *name) {
    weft_inspector *inspector = user;
    if (actor == WEFT_ACTOR_HOST && strcmp(name, "load") == 0) {
        inspector->replays_own_call = was_own_call(inspector, NULL);
    }
    note_turn(inspector, actor, name);
    inspector->replays_own_call = inspector->replays_own_call && actor != WEFT_ACTOR_HOST;
}

/* ---- Frames ---- */

static void end_of_frame(weft_inspector *inspector) {
    run_control *run = &inspector->run;
    if (inspector->events_until != 0) {
        event_log_collect(&inspector->events, inspector->world, false);
    }
    run->steps -= run->steps != 0 && !run->by_system;
}

static void hear_live_frame(void *user, weft_status status) {
    weft_inspector *inspector = user;
    (void)status;
    if (!inspector->timeline.replaying) {
        /* This observer comes before the recorder, which has yet to count the frame. */
        watches_sample(&inspector->watches, timeline_position(&inspector->timeline) + 1);
        end_of_frame(inspector);
    }
}

/* The present may differ from the end of its last frame, by changes that are known already. */
static void replay_one_frame(weft_inspector *inspector) {
    timeline *t = &inspector->timeline;
    uint64_t position = timeline_position(t) + 1;
    watches_forget(&inspector->watches, position, position);
    inspector_report(inspector, timeline_play(t, hear_replayed_turn, inspector));
    inspector->replays_own_call = false;
    watches_compare(&inspector->watches, NULL);
    watches_sample(&inspector->watches, timeline_position(t));
    end_of_frame(inspector);
}

static void continue_trace(weft_inspector *inspector) {
    const timeline *t = &inspector->timeline;
    double deadline = monotonic_seconds() + SLICE_SECONDS;
    do {
        replay_one_frame(inspector);
        inspector->trace.active = t->present && timeline_position(t) < inspector->trace.to;
    } while (inspector->trace.active && monotonic_seconds() < deadline);
    if (inspector->trace.active) {
        let_game_draw(inspector);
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
        wait_while_held(inspector);
        if (run->leaving) {
            return_to_present(inspector);
            return;
        }
        if (inspector->trace.active) {
            continue_trace(inspector);
        } else if (run->paused && inspector->timeline.present) {
            replay_one_frame(inspector);
        } else {
            return;
        }
        inspector->waited = true;
        answer_requests(inspector);
    }
}

/* Requests are answered meanwhile. Steps do not wait, and a frame that ran late is not made up for. */
static void keep_pace(weft_inspector *inspector) {
    double period = 1 / (double)inspector->options.frames_per_second;
    double now = monotonic_seconds();
    while (now < inspector->next_frame && !inspector->run.paused && !weft_exit_requested(inspector->world, NULL)) {
        channel_wait(&inspector->channel, fmin(inspector->next_frame - now, DRAW_SECONDS));
        answer_requests(inspector);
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
    const char *save = setting("WEFT_INSPECT_LOAD");
    const char *opened = setting("WEFT_INSPECT_OPEN");
    const char *recorded = setting("WEFT_INSPECT_RECORD");
    const char *paused = setting("WEFT_INSPECT_PAUSED");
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
    blame_host(inspector, NULL);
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
        answer_requests(inspector);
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
    drop_watches(&inspector->watches);
    event_log_clear(&inspector->events);
    channel_free(&inspector->channel);
    vector_free(&inspector->own_calls);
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
    const char *path = setting("WEFT_INSPECT");
    if (!world || (!path && !chosen.send)) {
        return NULL;
    }
    channel c = {.send = chosen.send, .user = chosen.user, .socket = -1};
    const char *fault = chosen.send ? NULL : channel_aim(&c, path);
    if (fault) {
        weft_world_fail(world, WEFT_IO_ERROR, "WEFT_INSPECT names the socket %s, but %s", path, fault);
        return NULL;
    }
    weft_inspector *inspector = calloc(1, sizeof *inspector);
    if (inspector) {
        inspector->world = inspector->timeline.world = inspector->watches.world = world;
        inspector->options = chosen;
        inspector->channel = c;
        inspector->frames = (weft_observer){
            .calling = hear_any_call, .advanced = hear_live_frame, .destroying = free_inspector, .user = inspector};
        inspector->turns = (weft_observer){
            .calling = hear_live_call, .returned = hear_live_return, .acted = hear_live_turn, .user = inspector};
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
