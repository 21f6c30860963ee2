/* Reading a request's JSON into a value of any type. */
#ifndef WEFT_INSPECTOR_INPUT_H
#define WEFT_INSPECTOR_INPUT_H

#include "request.h"

/* Writes over those parts of `value` that `json` gives. Its growable parts then borrow from the request, and are never
 * changed in place, so they may start out borrowed from the world. Messages call the value `path`. */
INTERNAL bool input_read(request *r, const char *path, const json_t *json, const weft_type *type, void *value);

/* A value that lasts as long as the request: `start`, or for NULL the default, under the param "value" if that is
 * given. NULL for a tag, and after a failure. */
INTERNAL void *param_value(request *r, const char *path, const weft_type *type, const void *start);

#endif
