/* Telling hooks and lifecycle readers of changes. A hook runs at once, in the middle of the change, and only queues. */
#ifndef WEFT_FRAME_HOOKS_H
#define WEFT_FRAME_HOOKS_H

#include "realm.h"

/* Makes the actors of all hooks, and listens to the store. */
INTERNAL bool hooks_init(realm *r);

/* Runs the insert hooks of the resources that a world starts with. */
INTERNAL void resources_announce(realm *r);
/* Overwrites or inserts a resource, or removes it, with its hooks and lifecycle events. */
INTERNAL weft_status resource_insert(realm *r, resource_slot *slot, const void *value);
INTERNAL void resource_remove(realm *r, resource_slot *slot);

#endif
