/* What an entity of a file gets from the template that it starts from: values, and references among its children. */
#ifndef WEFT_SCENE_INHERIT_H
#define WEFT_SCENE_INHERIT_H

#include "loader.h"

/* Records that the entity which was added last stands for `original` in one use of a template. */
INTERNAL bool inherit_note(loader *l, size_t instance, weft_entity original);

/* A component of the entity's base, in the loader's `values`, with its handles pointing at the entities of this load.
 * It borrows its strings from the template. NULL after a failure. */
INTERNAL void *inherit_value(loader *l, const entity_desc *d, const weft_component *component);

#endif
