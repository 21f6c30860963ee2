/* The values of the schema's `states`, and the tests on them. Each value is a singleton. Those singletons lie together,
 * outer states first and otherwise in declared order, which is the order in which changes are made. */
#ifndef WEFT_STATE_STATE_VALUES_H
#define WEFT_STATE_STATE_VALUES_H

#include "world_state.h"

/* The value of an inner state while its `within` test fails. No test names it. */
enum { STATE_INACTIVE = -1 };

/* What is asked of one state, and its part in the change that is under way. Between commits there is neither. */
typedef struct state_transition {
    bool requested;
    int32_t request;
    int32_t from;  /* the value that it leaves, or STATE_INACTIVE if it leaves none */
    int32_t to;    /* the same for the value that it enters */
    bool restarts; /* every test that names `from` ends, even if it names `to` as well */
} state_transition;

/* A state's value, or STATE_INACTIVE. */
INTERNAL int32_t state_value(const world_state *state, const weft_state *of);
INTERNAL state_transition *state_transition_of(const world_state *state, const weft_state *of);
/* Whether the change that is under way makes a test begin to hold, or end. A test without a state does neither. */
INTERNAL bool state_test_begins(const world_state *state, const weft_state_test *test);
INTERNAL bool state_test_ends(const world_state *state, const weft_state_test *test);

/* A damaged save can hold any number. */
static inline bool state_has_value(const weft_state *of, int32_t value) {
    return (uint32_t)value < of->mark.type->value_count;
}

static inline bool state_test_names(const weft_state_test *test, int32_t value) {
    return state_has_value(test->state, value) && test->values[value];
}

/* A test without a state always holds. */
static inline bool state_test_holds(const world_state *state, const weft_state_test *test) {
    return !test->state || state_test_names(test, state_value(state, test->state));
}

/* The value as programs see it. */
static inline int32_t state_value_or_first(const world_state *state, const weft_state *of) {
    int32_t value = state_value(state, of);
    return value != STATE_INACTIVE ? value : 0;
}

/* The states, from 0 up to the layout's `state_count`. */
static inline const weft_state *state_at(const world_state *state, size_t index) {
    return (const weft_state *)state->singletons[state->layout->first_state + index].info->owner;
}

#endif
