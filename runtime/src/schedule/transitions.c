#include "transitions.h"

#include "../state/state_values.h"
#include "scopes.h"

#include <stdio.h>

static void clear_transitions(world_state *state) {
    for (size_t i = 0; i < state->layout->state_count; i++) {
        state->transitions[i].from = state->transitions[i].to = STATE_INACTIVE;
    }
}

bool transitions_init(scheduler *s) {
    world_state *state = s->app.state;
    if (state->layout->state_count == 0) {
        return true;
    }
    s->apply_requests = transitions_apply;
    state->transitions = NEW(&state->fixed.memory, state_transition, state->layout->state_count);
    if (state->transitions) {
        clear_transitions(state);
    }
    return state->transitions != NULL;
}

/* ---- One change ---- */

/* An inner state leaves its value whenever its parent does, and enters its first if the parent's new one allows. */
static void plan_change(world_state *state, const weft_state *of, int32_t value) {
    for (size_t i = 0; i < state->layout->state_count; i++) {
        const weft_state *each = state_at(state, i);
        const state_transition *parent = each->within.state ? state_transition_of(state, each->within.state) : NULL;
        state_transition *t = &state->transitions[i];
        if (each == of) {
            t->from = state_value(state, each);
            t->to = value;
            t->restarts = t->from == t->to;
        } else if (parent) {
            t->from = parent->from != STATE_INACTIVE ? state_value(state, each) : STATE_INACTIVE;
            t->to = state_test_names(&each->within, parent->to) ? 0 : STATE_INACTIVE;
            t->restarts = true;
        }
    }
}

static void store_values(world_state *state) {
    for (size_t i = 0; i < state->layout->state_count; i++) {
        const state_transition *t = &state->transitions[i];
        if (t->from != STATE_INACTIVE || t->to != STATE_INACTIVE) {
            *(int32_t *)state_find(state, state_at(state, i))->value = t->to != STATE_INACTIVE ? t->to : 0;
        }
    }
}

void transitions_choose(world_state *state, const weft_state *of, int32_t value) {
    plan_change(state, of, value);
    store_values(state);
    clear_transitions(state);
}

/* Runs and commits the `on_enter` or `on_exit` schedule of each state that takes part. */
static void run_triggered(scheduler *s, weft_phase phase, const weft_time *time) {
    const world_state *state = s->app.state;
    size_t count = state->layout->state_count;
    for (size_t turn = 0; turn < count; turn++) {
        size_t i = phase == WEFT_PHASE_ENTER ? turn : count - 1 - turn;
        int32_t value = phase == WEFT_PHASE_ENTER ? state->transitions[i].to : state->transitions[i].from;
        for (size_t k = 0; value != STATE_INACTIVE && k < s->app.plan->phases[phase].count; k++) {
            const schedule_plan *schedule = s->app.plan->phases[phase].items[k];
            if (schedule->nodes[0].trigger->state == state_at(state, i)) {
                scheduler_run(s, schedule, time);
            }
        }
    }
}

static void make_change(scheduler *s, const weft_time *time) {
    weft_time outer_time = s->app.now;
    weft_time instant = *time;
    instant.dt = 0;
    s->app.now = instant;
    s->changing_state = true;
    run_triggered(s, WEFT_PHASE_EXIT, &instant);
    scopes_end(s);
    store_values(s->app.state);
    run_triggered(s, WEFT_PHASE_ENTER, &instant);
    clear_transitions(s->app.state);
    s->changing_state = false;
    s->app.now = outer_time;
}

/* ---- Requests ---- */

static bool is_triggered(const system_plan *system) {
    return system->nodes.items[0]->trigger != NULL;
}

/* A triggered system that was run by name could otherwise be triggered again inside itself. */
static bool requests_must_wait(const scheduler *s) {
    bool wait = s->changing_state;
    for (const active_schedule *active = s->active; active; active = active->outer) {
        wait = wait || (active->plan->node_count != 0 && is_triggered(active->plan->nodes[0].system));
    }
    return wait;
}

/* Takes the first request, and returns its state or else NULL. That of a state which is no longer active is dropped. */
static const weft_state *take_request(world_state *state, int32_t *value) {
    for (size_t i = 0; i < state->layout->state_count; i++) {
        state_transition *t = &state->transitions[i];
        bool possible = t->requested && state_value(state, state_at(state, i)) != STATE_INACTIVE;
        t->requested = false;
        if (possible) {
            *value = t->request;
            return state_at(state, i);
        }
    }
    return NULL;
}

void transitions_choose_requested(scheduler *s) {
    int32_t value = 0;
    for (const weft_state *of; (of = take_request(s->app.state, &value)) != NULL;) {
        transitions_choose(s->app.state, of, value);
    }
    s->app.commit->context.state_requested = false;
}

static bool may_request(const weft_system *system) {
    bool found = system->exclusive;
    for (size_t line = 0; line < system->body.access_count; line++) {
        weft_command kind = system->body.access[line].command;
        found = found || kind == WEFT_COMMAND_ENTER || kind == WEFT_COMMAND_CALL || kind == WEFT_COMMAND_CUSTOM;
    }
    return found;
}

/* Names the systems that could have asked for the later half of the changes, which are those in the cycle. */
static void report_endless_changes(scheduler *s, uint64_t changes) {
    char names[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < s->app.plan->systems.count; i++) {
        const weft_system *system = s->app.plan->systems.items[i]->system;
        size_t used = strlen(names);
        if (s->systems[i].counters->runs != s->systems[i].runs_halfway && may_request(system)) {
            (void)snprintf(names + used, sizeof names - used, "%s'%s'", used != 0 ? ", " : "", system->body.label.name);
        }
    }
    committer *c = s->app.commit;
    c->fault = report_error(c->report, WEFT_ENDLESS_HOOKS,
                            "these systems still sent one another from state to state after %lu changes, and their "
                            "last request was dropped: %s",
                            (unsigned long)changes, names);
}

void transitions_apply(scheduler *s, const weft_time *time) {
    world_state *state = s->app.state;
    if (requests_must_wait(s)) {
        return;
    }
    uint64_t most = s->app.commit->max_hook_rounds + (uint64_t)state->layout->state_count;
    uint64_t changes = 0;
    int32_t value = 0;
    for (const weft_state *of; (of = take_request(state, &value)) != NULL; changes++) {
        for (size_t i = 0; changes == most / 2 && i < s->app.plan->systems.count; i++) {
            s->systems[i].runs_halfway = s->systems[i].counters->runs;
        }
        if (!state->clock->started) {
            transitions_choose(state, of, value);
        } else if (changes < most) {
            plan_change(state, of, value);
            make_change(s, time);
        } else {
            report_endless_changes(s, most);
        }
    }
    s->app.commit->context.state_requested = false;
}

void transitions_enter_first(scheduler *s, const weft_time *time) {
    world_state *state = s->app.state;
    if (state->layout->state_count != 0) {
        for (size_t i = 0; i < state->layout->state_count; i++) {
            state->transitions[i].to = state_value(state, state_at(state, i));
        }
        make_change(s, time);
        transitions_apply(s, time);
    }
}
