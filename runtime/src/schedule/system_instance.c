#include "system_instance.h"

#include "../state/state_values.h"
#include "body_run.h"

/* Floats that should add up to a period can fall short of it by their rounding, so this much of one is forgiven. */
#define PERIOD_SLACK 1e-5

double take_periods(double *owed, double period) {
    if (*owed < period * (1 - PERIOD_SLACK)) {
        return 0;
    }
    double periods = *owed < 1.5 * period ? 1 : *owed / period + PERIOD_SLACK;
    if (periods < 0x1p53) { /* a larger double is a whole number already */
        periods = (double)(uint64_t)periods;
    }
    double rest = *owed - periods * period;
    *owed = rest > 0 && rest < period ? rest : 0;
    return periods;
}

/* The value that a condition looks at, or NULL while its resource is absent. */
static const void *value_under_test(const bound_app *app, const run_condition *c) {
    const char *resource = singleton_value(&app->state->singletons[c->resource->index]);
    return resource ? resource + c->condition->offset : NULL;
}

static bool condition_holds(const bound_app *app, const run_condition *c, const weft_time *time) {
    if (c->body) {
        bound_body *b = &app->bodies[c->body->index];
        if (!body_refresh_indexes(b)) {
            return false;
        }
        body_begin(b, time, time->dt);
        return b->body->test(b->ctx) != c->condition->negated;
    }
    if (c->condition->check == WEFT_CHECK_STATE) {
        return state_test_holds(app->state, &c->condition->test) != c->condition->negated;
    }
    const void *value = value_under_test(app, c);
    bool holds = value && (c->condition->check == WEFT_CHECK_PRESENT ||
                           value_integer(c->condition->type, value) == c->condition->value);
    return holds != c->condition->negated;
}

static bool trigger_fires(const bound_app *app, const run_condition *c, const weft_time *time) {
    singleton *last_seen = &app->state->singletons[c->last_seen->index];
    if (c->condition->check == WEFT_CHECK_CHANGE) {
        const void *value = value_under_test(app, c);
        return singleton_differs(last_seen, value) && singleton_mirror(app->state->mem, last_seen, value);
    }
    bool *held = last_seen->value;
    bool holds = condition_holds(app, c, time);
    bool fires = holds != *held && holds == (c->condition->check == WEFT_CHECK_ENTER);
    *held = holds;
    return fires;
}

static bool sets_switched_on(const world_state *state, const schedule_node *node) {
    for (size_t i = 0; i < node->sets.count; i++) {
        if (!*(const bool *)state->singletons[node->sets.items[i]->index].value) {
            return false;
        }
    }
    return true;
}

bool system_switched_on(const system_instance *systems, const schedule_node *node) {
    for (; node; node = node->parent) {
        const system_instance *system = &systems[node->system->index];
        if (!system->state->enabled || !sets_switched_on(system->body->app->state, node)) {
            return false;
        }
    }
    return true;
}

/* Whether a frame's time can come by more than once: at each phase's end, or in several schedules. */
static bool sees_frame_again(const schedule_node *node) {
    return node->phase == WEFT_PHASE_END ||
           (node->system->nodes.count > 1 && node->phase != WEFT_PHASE_FIXED && node->phase != WEFT_PHASE_MANUAL);
}

/* A system runs once however many intervals have passed, and keeps only the remainder. */
static bool interval_passes(system_instance *system, const schedule_node *node, uint64_t frame) {
    system_state *state = system->state;
    if (system->dt > 0 && sees_frame_again(node)) {
        if (state->counted == frame + 1) {
            return false;
        }
        state->counted = frame + 1;
    }
    state->owed += (double)system->dt;
    state->since += (double)system->dt;
    if (take_periods(&state->owed, system_interval(node->system->system, state)) == 0) {
        return false;
    }
    system->dt = (float)state->since;
    state->since = 0;
    return true;
}

run_decision system_ask_guards(system_instance *systems, const schedule_node *node, const weft_time *time) {
    system_instance *system = &systems[node->system->index];
    const system_instance *parent = node->parent ? &systems[node->parent->system->index] : NULL;
    const bound_app *app = system->body->app;
    if (node->trigger &&
        !(node->phase == WEFT_PHASE_ENTER ? state_test_begins : state_test_ends)(app->state, node->trigger)) {
        return DECISION_WAIT;
    }
    if (!sets_switched_on(app->state, node) || (parent && parent->decision == DECISION_SKIP)) {
        return DECISION_SKIP;
    }
    for (size_t i = 0; i < node->conditions.count; i++) {
        if (!condition_holds(app, &node->conditions.items[i], time)) {
            return DECISION_SKIP;
        }
    }
    if (parent) {
        system->dt = parent->dt;
    }
    if ((parent && parent->decision == DECISION_WAIT) ||
        (system_interval(node->system->system, system->state) > 0 && !interval_passes(system, node, time->frame))) {
        return DECISION_WAIT;
    }
    const condition_list *triggers = &node->system->triggers;
    bool fired = triggers->count == 0;
    for (size_t i = 0; i < triggers->count; i++) {
        fired = trigger_fires(app, &triggers->items[i], time) || fired;
    }
    return fired ? DECISION_RUN : DECISION_SKIP;
}
