/* Finding, reading, writing and printing any value by name. */
/* clang-format off */
#include "lookup.c"
#include "convert.c"
#include "path.c"
#include "print.c"
#include "loaders.c"
/* clang-format on */
