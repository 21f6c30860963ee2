#include "turns.h"

#include "pause.h"

enum { MAX_OWN_CALLS = 4096 };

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

void turns_blame_host(weft_inspector *inspector, const char *call) {
    bool own = inspector->editing || (inspector->timeline.replaying && inspector->replays_own_call);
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
    pause_wait(inspector);
    run->inside = false;
    inspector->polling = polling;
}

static void note_turn(weft_inspector *inspector, weft_actor actor, const char *name) {
    if (actor == WEFT_ACTOR_HOST) {
        turns_blame_host(inspector, name);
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
        turns_blame_host(inspector, NULL);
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

static bool is_same_call(const own_call *made, const weft_call *call) {
    return made->verb && call->verb && strcmp(made->verb, call->verb) == 0 && made->target == call->target &&
           weft_entity_equal(made->entity, call->entity);
}

/* With no call, whether it made any. */
static bool was_own_call(const weft_inspector *inspector, const weft_call *call) {
    uint64_t position = timeline_position(&inspector->timeline) + 1;
    const own_call *calls = WEFT_BYTES_ITEMS(&inspector->own_calls, own_call);
    for (size_t i = WEFT_BYTES_COUNT(&inspector->own_calls, own_call); i-- != 0 && calls[i].position >= position;) {
        if (calls[i].position == position && (!call || is_same_call(&calls[i], call))) {
            return true;
        }
    }
    return false;
}

static void hear_any_call(void *user, const weft_call *call) {
    weft_inspector *inspector = user;
    weft_bytes *calls = &inspector->own_calls;
    if (inspector->timeline.replaying) {
        inspector->replays_own_call = inspector->watches.count != 0 && was_own_call(inspector, call);
    } else if (inspector->editing && inspector->timeline.recorder) {
        weft_bytes_drop_front(calls, WEFT_BYTES_COUNT(calls, own_call) == MAX_OWN_CALLS ? calls->count / 2 : 0);
        own_call made = {timeline_position(&inspector->timeline) + 1, call->verb, call->target, call->entity};
        weft_bytes_append(calls, &made, sizeof made);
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
void turns_replay_frame(weft_inspector *inspector) {
    timeline *t = &inspector->timeline;
    uint64_t position = timeline_position(t) + 1;
    watches_forget(&inspector->watches, position, position);
    inspector->replays_own_call = false;
    inspector_report(inspector, timeline_play(t, hear_replayed_turn, inspector));
    watches_compare(&inspector->watches, NULL);
    watches_sample(&inspector->watches, timeline_position(t));
    end_of_frame(inspector);
}

void turns_init(weft_inspector *inspector) {
    inspector->frames = (weft_observer){.calling = hear_any_call, .advanced = hear_live_frame, .user = inspector};
    inspector->turns = (weft_observer){
        .calling = hear_live_call, .returned = hear_live_return, .acted = hear_live_turn, .user = inspector};
}
