/* The entities that stand for loaded scenes. */
#ifndef WEFT_SCENE_SCENES_H
#define WEFT_SCENE_SCENES_H

#include "internal.h"

#define SCENE_PREFIX "scene:"

/* The entity whose children are the loaded scenes, or null. */
INTERNAL weft_entity find_scene_root(const weft_world *world);

/* Whether an entity's name, which may be NULL, is one that a load gives to a scene. */
INTERNAL bool has_scene_prefix(const char *name);

#endif
