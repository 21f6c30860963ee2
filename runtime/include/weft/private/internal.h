/* What the sources of the runtime and of its optional libraries share. Each of those is compiled as one unit, which
 * defines WEFT_ONE_UNIT, so that calls between its files inline and its own names stay out of a program's way. Each
 * file still compiles alone, for tools.
 *
 * There is no include guard: a unit ends by taking these macros away, and a unity build may put another unit next. */
#include "../compiler.h"

#undef INTERNAL
#undef ASSERT

#ifdef WEFT_ONE_UNIT
#define INTERNAL static WEFT_MAYBE_UNUSED
#else
#define INTERNAL
#endif

/* ASSERT states an invariant, where the code relies on it. A failure is a bug in Weft, never a mistake in a call or a
 * file. Weft's own tests define WEFT_ASSERTIONS. Otherwise the condition is compiled, but not evaluated. */
#ifdef WEFT_ASSERTIONS
#include <stdio.h>
#include <stdlib.h>
#define ASSERT(condition)                                                                                              \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: a bug in Weft: %s\n", __FILE__, __LINE__, #condition), abort()))
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#endif
