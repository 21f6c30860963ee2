/* The outline of a file's entities: their keys, what each starts from, and the children that it inherits from that. */
#ifndef WEFT_SCENE_OUTLINE_H
#define WEFT_SCENE_OUTLINE_H

#include "loader.h"

/* Checks the keys of the file itself. */
INTERNAL bool outline_check_file(document *doc, node root);

/* Adds an entity of the file and then its descendants to the loader's list, parents first. */
INTERNAL bool outline_add(loader *l, node source);

#endif
