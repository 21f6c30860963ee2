/* States by their tables, for tools. Games call the typed functions that the generator makes, such as
 * game_Screen_enter. A value is the number of one of the state's enum values, which count up from zero. */
#ifndef WEFT_STATES_H
#define WEFT_STATES_H

#include "base.h"
#include "reflect.h"

WEFT_BEGIN_C

/* A state's value. An inner state has its first one while its `within` test fails. */
int32_t weft_state_get(const weft_world *world, const weft_state *state);

/* False while the `within` test of an inner state fails. */
bool weft_state_active(const weft_world *world, const weft_state *state);

/* Changes a state now: runs its `on_exit` systems, ends its scope, and runs its `on_enter` systems. Before the start it
 * only chooses the first value. WEFT_NOT_FOUND if the state is not active, and WEFT_BAD_VALUE if it has no such value.
 * After WEFT_NO_MEMORY or WEFT_ENDLESS_HOOKS the change has been made, without the commands and events that failed. */
weft_status weft_state_enter(weft_world *world, const weft_state *state, int32_t value);

/* Has an entity destroyed when the state leaves a value. It replaces the entity's earlier scope in this state. */
weft_status weft_state_scope(weft_world *world, const weft_state *state, weft_entity entity, int32_t value);

WEFT_END_C

#endif
