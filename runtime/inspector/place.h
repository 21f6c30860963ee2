/* A place is a path, with an entity if the path starts at a component. */
#ifndef WEFT_INSPECTOR_PLACE_H
#define WEFT_INSPECTOR_PLACE_H

#include "request.h"

typedef struct value_place {
    weft_entity entity; /* null unless there is a component */
    const char *path;
    const weft_type *type;
    const void *start;               /* the component, resource or system that the path starts at */
    const weft_component *component; /* the same if it is one, or else NULL */
    const char *rest;                /* of the path */
} value_place;

/* The path in a param, with no entity. All zeros if the param is left out. */
INTERNAL value_place param_path(request *r, const char *key);
/* The params "path" and "entity". The entity need not be alive. */
INTERNAL value_place param_place(request *r);
/* The present value, which lasts as long as the request, and whose growable parts are the world's. NULL if it fails. */
INTERNAL void *place_read(request *r, const value_place *at);

#endif
