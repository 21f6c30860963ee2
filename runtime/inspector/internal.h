/* What every file of the inspector shares. The library is compiled as one unit, weft_inspector.c, so that its own names
 * stay out of a program's way. Each file still compiles alone, for tools.
 *
 * Its memory comes from the C library, as Jansson's does, and so does not count against the game's allocator. A
 * function that returns JSON returns a new reference, or NULL after a failure. */
#ifndef WEFT_INSPECTOR_INTERNAL_H
#define WEFT_INSPECTOR_INTERNAL_H

#if !defined(_GNU_SOURCE) && !defined(__APPLE__)
#define _GNU_SOURCE /* POSIX, and dladdr */
#endif
#ifndef WEFT_INSPECTOR
#define WEFT_INSPECTOR
#endif

#include "weft/inspector.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#ifdef WEFT_INSPECTOR_ONE_UNIT
#define INTERNAL static
#else
#define INTERNAL
#endif

/* Room for any message of a world's, with a few words before it. */
enum { INSPECTOR_MESSAGE_SIZE = 640 };

#endif
