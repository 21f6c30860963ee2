/* Everything to do with threads. The platform comes last, because <windows.h> defines macros such as `near`. */
#if !defined(_GNU_SOURCE) && !defined(_WIN32)
#define _GNU_SOURCE
#endif

#include "crew.c"
#include "loops.c"
#include "runner.c"
#include "tasks.c"
#include "workers.c"

#include "platform.c"
