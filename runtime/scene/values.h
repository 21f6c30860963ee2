/* Reads a value of any type from JSON. What the JSON leaves out stays as it was. Recursion follows the type, which the
 * schema bounds. In messages a value goes by `subject`, the key that it is under. */
#ifndef WEFT_SCENE_VALUES_H
#define WEFT_SCENE_VALUES_H

#include "loader.h"

/* A shallow copy of `start`, or of the type's default, with what `source` states written over it. It lives in the
 * loader's `values`, and borrows from there, from the document and from `start`. NULL after a message. */
INTERNAL void *read_value(loader *l, node source, const weft_type *type, const void *start);

#endif
