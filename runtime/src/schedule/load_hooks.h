/* The `load` and `unload` hooks, which run around the replacement of a whole state. Values are loaded in the order of
 * their declarations, resources before components, and are unloaded in the reverse order. So a hook finds what was
 * declared before it in working order, and sees every entity of its state. */
#ifndef WEFT_SCHEDULE_LOAD_HOOKS_H
#define WEFT_SCHEDULE_LOAD_HOOKS_H

#include "bound_body.h"

/* Why values come or go, which decides the one hook that each gets. */
typedef enum load_cause {
    CAUSE_LOAD,   /* `load` or `unload` */
    CAUSE_RESET,  /* the same, or else `insert` or `remove` */
    CAUSE_DESTROY /* `unload` for the components that have no `remove` to run later */
} load_cause;

INTERNAL void hooks_unload(bound_app *app, const weft_schema *schema, load_cause cause);
/* It first gives their defaults to the transient fields of all that has either hook, since a snapshot's are stale. */
INTERNAL void hooks_load(bound_app *app, const weft_schema *schema, load_cause cause);

#endif
