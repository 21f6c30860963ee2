/* The listener that runs hooks. A hook runs at once, in the middle of the change, and only queues its own changes. */
#ifndef WEFT_SCHEDULE_HOOKS_H
#define WEFT_SCHEDULE_HOOKS_H

#include "bound_body.h"

/* Subscribes to the store, if the schema has any hook. */
INTERNAL void hooks_listen(bound_app *app);

#endif
