/* What every file of the scene library shares. The library is compiled as one unit, weft_scene.c, so that its own names
 * stay out of a program's way. Each file still compiles alone, for tools. */
#ifndef WEFT_SCENE_INTERNAL_H
#define WEFT_SCENE_INTERNAL_H

#include "weft/scene.h"

#include <string.h>

#ifdef WEFT_SCENE_ONE_UNIT
#define INTERNAL static
#else
#define INTERNAL
#endif

/* ASSERT states an invariant of the library. A failure is a bug in Weft, never a mistake in a file or a call. Without
 * WEFT_ASSERTIONS the condition is compiled, but not evaluated. */
#ifdef WEFT_ASSERTIONS
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
