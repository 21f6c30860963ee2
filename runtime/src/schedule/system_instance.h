/* A system in one world, and whether it runs when its turn comes. That depends on its switch, its sets, its parent, its
 * conditions, its interval and its triggers, in that order. */
#ifndef WEFT_SCHEDULE_SYSTEM_INSTANCE_H
#define WEFT_SCHEDULE_SYSTEM_INSTANCE_H

#include "bound_body.h"

/* A system that is skipped lets its events pass. One that waits, for an interval, a change of state or memory, keeps
 * them. */
typedef enum run_decision { DECISION_RUN, DECISION_WAIT, DECISION_SKIP } run_decision;

typedef struct system_instance {
    bound_body *body;
    system_state *state;
    run_decision decision; /* its last */
    float dt;              /* what it was given then */
    body_counters *counters;
    uint64_t runs_before_frame;
    uint64_t runs_halfway; /* through a chain of changes of state that may prove endless */
} system_instance;

/* `systems` holds a world's instances, in the order of the plan's. */
INTERNAL run_decision system_ask_guards(system_instance *systems, const schedule_node *node, const weft_time *time);
/* Whether the switches of a node's system, its sets and its parents are all on. */
INTERNAL bool system_switched_on(const system_instance *systems, const schedule_node *node);

/* Zero if it has none. */
static inline double system_interval(const weft_system *system, const system_state *state) {
    return state->interval_set ? (double)state->interval : system->interval;
}

/* Decides whether a node's system runs, and sets its `dt`. */
static inline system_instance *system_decide(system_instance *systems, const schedule_node *node,
                                             const weft_time *time) {
    system_instance *system = &systems[node->system->index];
    system->dt = time->dt;
    if (!system->state->enabled && !node->forced) {
        system->decision = DECISION_SKIP;
    } else {
        bool guarded = node->guarded || (system->state->interval_set && !node->forced);
        system->decision = guarded ? system_ask_guards(systems, node, time) : DECISION_RUN;
    }
    return system;
}

/* Takes the whole periods out of a time that is owed, and returns how many they were. */
INTERNAL double take_periods(double *owed, double period);

#endif
