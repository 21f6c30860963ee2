/* Changes of state. A command only leaves a request, and the requests are carried out one at a time once a commit has
 * ended. Each state has a schedule of its `on_exit` systems and one of its `on_enter` systems, in which a system runs
 * if the change ends or begins its test.
 *
 * Changes never nest: one that is asked for during another waits until that is complete. */
#ifndef WEFT_SCHEDULE_TRANSITIONS_H
#define WEFT_SCHEDULE_TRANSITIONS_H

#include "scheduler.h"

/* Has the scheduler carry out requests, if the schema has states. False if there is no memory. */
INTERNAL bool transitions_init(scheduler *s);
/* Carries out the requests. Until the world has started, they only choose the first values. */
INTERNAL void transitions_apply(scheduler *s, const weft_time *time);
/* Gives an active state a value, and its inner states their first. It runs nothing. */
INTERNAL void transitions_choose(world_state *state, const weft_state *of, int32_t value);
/* The same for each value that has been requested. */
INTERNAL void transitions_choose_requested(scheduler *s);
/* Enters the values that the states have, which ends the start. */
INTERNAL void transitions_enter_first(scheduler *s, const weft_time *time);

#endif
