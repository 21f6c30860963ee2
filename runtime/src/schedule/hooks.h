/* The listener that runs hooks. A hook runs at once, in the middle of the change, and only queues its own changes. */
#ifndef WEFT_SCHEDULE_HOOKS_H
#define WEFT_SCHEDULE_HOOKS_H

#include "bound_body.h"

/* Subscribes to the store, if the schema has any hook. */
INTERNAL void hooks_listen(bound_app *app);

/* These run one hook outside any change, if there is such a hook and, for a resource, a value. A pooled entity's
 * `remove` comes after its `release`. */
INTERNAL void hooks_run_on_component(bound_app *app, component_store *c, weft_entity entity, weft_hook kind);
INTERNAL void hooks_run_on_resource(bound_app *app, const weft_resource *resource, const weft_body *hook);

#endif
