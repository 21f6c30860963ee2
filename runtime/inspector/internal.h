/* What every file of the inspector shares.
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
#include "weft/private/bytes.h"
#include "weft/private/internal.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Room for any message of a world's, with a few words before it. */
enum { INSPECTOR_MESSAGE_SIZE = 640 };

#endif
