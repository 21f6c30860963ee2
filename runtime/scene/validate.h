/* The first pass over a file. It lists the entities, and checks every key, name, parent and value. */
#ifndef WEFT_SCENE_VALIDATE_H
#define WEFT_SCENE_VALIDATE_H

#include "loader.h"

/* Changes nothing in the world. Once it has succeeded, only the world can make the second pass fail. */
INTERNAL bool loader_validate(loader *l);
/* The same for the entities of one template. */
INTERNAL bool loader_validate_template(loader *l, node source);

#endif
