/* The host's calls on states. */
#include "../schedule/transitions.h"
#include "../state/state_values.h"
#include "frames.h"

int32_t weft_state_get(const weft_world *world, const weft_state *state) {
    return world_singleton(world, state) ? state_value_or_first(&world->state, state) : 0;
}

bool weft_state_active(const weft_world *world, const weft_state *state) {
    return world_singleton(world, state) && state_value(&world->state, state) != STATE_INACTIVE;
}

static weft_status refuse_state_value(weft_world *world, const weft_state *state, int32_t value) {
    return report_error(&world->report, WEFT_BAD_VALUE, "the state '%s' has no value %ld", state->mark.label.name,
                        (long)value);
}

/* The draft of a load is never announced. Since a load runs no system, a migration only chooses values too. */
weft_status weft_state_enter(weft_world *world, const weft_state *state, int32_t value) {
    component_store *mark = world_singleton(world, state) ? world_component(world, state) : NULL;
    if (!mark || !world_enter_quietly(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (world->commit.in_hook_round) {
        return report_mistake(&world->report, "%s was called from a hook: emit an event, and enter '%s' from a system",
                              __func__, state->mark.label.name);
    }
    if (!state_has_value(state, value)) {
        return refuse_state_value(world, state, value);
    }
    world_flush(world);
    if (!weft_state_active(world, state)) {
        return report_error(&world->report, WEFT_NOT_FOUND, "the state '%s' is outside its `within` test on '%s'",
                            state->mark.label.name, state->within.state->mark.label.name);
    }
    weft_call call = {"enter", &state->mark.label, .type = state->mark.type, .values = &value, .count = 1};
    bool told = observe_begin(world, world->depth == 0 && host_queue_is_empty(&world->commit) ? &call : NULL);
    if (world->state.clock->started && world->announced) {
        command_apply(&world->commit.context, &(command){WEFT_COMMAND_ENTER, mark, .values = &value});
        world_change_states(world);
    } else {
        transitions_choose(&world->state, state, value);
    }
    return observe_end(world, told, world_leave(world, WEFT_OK));
}

weft_status weft_state_scope(weft_world *world, const weft_state *state, weft_entity entity, int32_t value) {
    component_store *mark = world_component(world, state);
    if (mark && !state_has_value(state, value)) {
        return refuse_state_value(world, state, value);
    }
    return world_apply(world, __func__, &(command){WEFT_COMMAND_ADD, mark, run_of_one(&entity), &value, NULL});
}
