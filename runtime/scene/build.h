/* The second pass, which changes the world. Handles, names and parents come first and run no hooks, so each hook sees
 * the whole tree and the final value of its component. */
#ifndef WEFT_SCENE_BUILD_H
#define WEFT_SCENE_BUILD_H

#include "loader.h"

/* Keeps room to destroy all that is made from now on. It is the first call that needs the world to itself. */
INTERNAL bool loader_reserve(loader *l, weft_world *world);

/* Creates the listed entities. After a failure some of them may exist. */
INTERNAL bool loader_build_entities(loader *l, weft_world *world, weft_entity parent);

/* Gives the world all of the file's templates, entities and resources, or undoes what it did. */
INTERNAL bool loader_build(loader *l, weft_world *world, weft_entity parent);

#endif
