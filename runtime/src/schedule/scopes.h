/* The end of a scope, in the middle of a change of state. An entity is in a scope by its prefab's mark, or by the mark
 * of a state, whose value is the one that the entity lasts for.
 *
 * The `on_exit` systems have run and cannot be taken back, so nothing here fails. What is refused memory goes without a
 * lifecycle event, or without the default text of a string. */
#ifndef WEFT_SCHEDULE_SCOPES_H
#define WEFT_SCHEDULE_SCOPES_H

#include "scheduler.h"

/* Destroys the entities, and resets the resources and systems, whose scope the present transitions end. */
INTERNAL void scopes_end(scheduler *s);

#endif
