/* A file's templates. Each is checked and built like a small scene, in a copy of the world's templates, and those that
 * it uses are built before it. The world gets the copy only once the whole file has been checked. */
#ifndef WEFT_SCENE_TEMPLATES_H
#define WEFT_SCENE_TEMPLATES_H

#include "loader.h"

/* The first pass of a load: checks the whole file, and builds its templates in `l->draft`. */
INTERNAL bool loader_prepare(loader *l);

#endif
