/* What every file of the scene library shares. */
#ifndef WEFT_SCENE_INTERNAL_H
#define WEFT_SCENE_INTERNAL_H

#include "weft/private/bytes.h"
#include "weft/private/internal.h"
#include "weft/scene.h"

#endif
