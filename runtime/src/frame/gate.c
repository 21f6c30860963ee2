#include "gate.h"

static const weft_field system_state_fields[] = {
    RUNTIME_FIELD(system_state, owed, weft_f64_type),
    RUNTIME_FIELD(system_state, since, weft_f64_type),
    RUNTIME_FIELD(system_state, counted, weft_u64_type),
    RUNTIME_FIELD(system_state, enabled, weft_bool_type),
};

static const weft_type system_state_type = {RUNTIME_STRUCT("System", system_state, system_state_fields)};

/* The value that a condition looks at, or NULL while its resource is absent. */
static const void *checked_value(const check *c) {
    return c->resource->present ? (const char *)c->resource->value + c->condition->offset : NULL;
}

static bool has_wanted_value(const check *c) {
    const void *value = checked_value(c);
    return value && value_integer(c->condition->type, value) == c->condition->value;
}

static bool bind_check(check *c, realm *r, const weft_condition *condition, const weft_label *system) {
    *c = (check){.condition = condition};
    if (condition->check == WEFT_CHECK_BODY) {
        c->body = actor_create(r, NULL, condition->body, NULL, ACTOR_SYSTEM);
        return c->body != NULL;
    }
    c->resource = ((const resource_slot *)ptr_map_get(&r->known, condition->resource))->cell;
    if (condition->check < WEFT_CHECK_CHANGE) {
        return true;
    }
    bool change = condition->check == WEFT_CHECK_CHANGE;
    c->before = realm_add_cell(r, (cell){.kind = change ? CELL_CHANGE : CELL_EDGE,
                                         .owner = system,
                                         .part = condition->path,
                                         .type = change ? condition->type : &weft_bool_type});
    return c->before && (!change || cell_mirror(r->mem, c->before, checked_value(c)));
}

bool unit_init(unit *u, realm *r, realm *outer, const weft_system *system) {
    const weft_label *label = &system->body.label;
    cell *state = realm_add_cell(r, (cell){.kind = CELL_SYSTEM, .owner = label, .type = &system_state_type});
    u->system = system;
    u->actor = actor_create(r, outer, &system->body, system->each, system->exclusive ? ACTOR_EXCLUSIVE : ACTOR_SYSTEM);
    if (!state || !u->actor || !ARRAY_RESERVE(r->mem, &u->triggers, system->trigger_count)) {
        return false;
    }
    u->state = state->value;
    u->state->enabled = !system->disabled;
    bool ok = true;
    for (size_t i = 0; ok && i < system->trigger_count; i++) {
        ok = bind_check(&u->triggers.items[u->triggers.count++], r, &system->triggers[i], label);
    }
    return ok;
}

bool seat_init(seat *s, unit *u, const weft_placement *placement, const ptr_map *switches) {
    realm *r = u->actor->realm;
    s->unit = u;
    s->guarded = placement->parent || placement->condition_count != 0 || placement->set_count != 0 ||
                 u->system->interval > 0 || u->triggers.count != 0;
    bool ok = ARRAY_PUSH(r->mem, &u->seats, s) && ARRAY_RESERVE(r->mem, &s->conditions, placement->condition_count);
    for (size_t i = 0; ok && i < placement->condition_count; i++) {
        ok = bind_check(&s->conditions.items[s->conditions.count++], r, &placement->conditions[i], NULL);
    }
    for (size_t i = 0; ok && i < placement->set_count; i++) {
        ok = ARRAY_PUSH(r->mem, &s->sets, ptr_map_get(switches, placement->sets[i]));
    }
    return ok;
}

void unit_free(memory *mem, unit *u) {
    ARRAY_FREE(mem, &u->triggers);
    ARRAY_FREE(mem, &u->seats);
}

void seat_free(memory *mem, seat *s) {
    ARRAY_FREE(mem, &s->conditions);
    ARRAY_FREE(mem, &s->sets);
}

static bool sets_switched_on(const seat *s) {
    for (size_t i = 0; i < s->sets.count; i++) {
        if (!*s->sets.items[i]) {
            return false;
        }
    }
    return true;
}

bool seat_switched_on(const seat *s) {
    while (s && s->unit->state->enabled && sets_switched_on(s)) {
        s = s->parent;
    }
    return !s;
}

static bool condition_holds(const check *c, const weft_time *time) {
    switch (c->condition->check) {
    case WEFT_CHECK_EQUAL:
        return has_wanted_value(c) != c->condition->negated;
    case WEFT_CHECK_PRESENT:
        return c->resource->present != c->condition->negated;
    default:
        actor_begin(c->body, time, time->dt);
        return c->body->body->test(actor_context(c->body)) != c->condition->negated;
    }
}

static bool trigger_fires(memory *mem, const check *c) {
    if (c->condition->check == WEFT_CHECK_CHANGE) {
        return cell_differs(c->before, checked_value(c)) && cell_mirror(mem, c->before, checked_value(c));
    }
    bool *was = c->before->value;
    bool is = has_wanted_value(c) != c->condition->negated;
    bool fires = is != *was && is == (c->condition->check == WEFT_CHECK_ENTER);
    *was = is;
    return fires;
}

/* Whether a frame's time can come by more than once: at each phase's end, or in several schedules. */
static bool sees_frame_again(const seat *s) {
    return s->phase == WEFT_PHASE_END ||
           (s->unit->seats.count > 1 && s->phase != WEFT_PHASE_FIXED && s->phase != WEFT_PHASE_MANUAL);
}

/* A system runs once however many intervals have passed, and keeps only the remainder. */
static bool interval_passes(seat *s, uint64_t frame) {
    system_state *state = s->unit->state;
    if (s->dt > 0 && sees_frame_again(s)) {
        if (state->counted == frame + 1) {
            return false;
        }
        state->counted = frame + 1;
    }
    double interval = s->unit->system->interval;
    state->owed += (double)s->dt;
    state->since += (double)s->dt;
    if (!period_reached(state->owed, interval)) {
        return false;
    }
    take_periods(&state->owed, interval);
    s->dt = (float)state->since;
    state->since = 0;
    return true;
}

turn seat_ask_guards(seat *s, const weft_time *time) {
    if (!sets_switched_on(s) || (s->parent && s->parent->turn == TURN_OFF)) {
        return TURN_OFF;
    }
    for (size_t i = 0; i < s->conditions.count; i++) {
        if (!condition_holds(&s->conditions.items[i], time)) {
            return TURN_OFF;
        }
    }
    if (s->parent && s->parent->turn == TURN_WAIT) {
        return TURN_WAIT;
    }
    s->dt = s->parent ? s->parent->dt : s->dt;
    unit *u = s->unit;
    if (u->system->interval > 0 && !interval_passes(s, time->frame)) {
        return TURN_WAIT;
    }
    bool fired = u->triggers.count == 0;
    for (size_t i = 0; i < u->triggers.count; i++) {
        fired = trigger_fires(u->actor->realm->mem, &u->triggers.items[i]) || fired;
    }
    return fired ? TURN_RUN : TURN_OFF;
}
