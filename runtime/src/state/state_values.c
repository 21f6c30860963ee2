#include "state_values.h"

int32_t state_value(const world_state *state, const weft_state *of) {
    return state_test_holds(state, &of->within) ? *(const int32_t *)state_find(state, of)->value : STATE_INACTIVE;
}

state_transition *state_transition_of(const world_state *state, const weft_state *of) {
    return &state->transitions[state_find(state, of)->info->index - state->layout->first_state];
}

bool state_test_begins(const world_state *state, const weft_state_test *test) {
    const state_transition *t = test->state ? state_transition_of(state, test->state) : NULL;
    return t && state_test_names(test, t->to) && (t->restarts || !state_test_names(test, t->from));
}

bool state_test_ends(const world_state *state, const weft_state_test *test) {
    const state_transition *t = test->state ? state_transition_of(state, test->state) : NULL;
    return t && state_test_names(test, t->from) && (t->restarts || !state_test_names(test, t->to));
}
