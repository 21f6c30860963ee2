/* The scene library, as one unit. It uses Jansson and the runtime's public headers, none of its sources. Each file
 * calls only those above it. */
#define WEFT_ONE_UNIT

/* clang-format off */
#include "scratch.c"
#include "tokens.c"
#include "document.c"
#include "parse.c"
#include "source.c"
#include "choices.c"
#include "declarations.c"
#include "scenes.c"
#include "loader.c"
#include "values.c"
#include "inherit.c"
#include "components.c"
#include "outline.c"
#include "validate.c"
#include "build.c"
#include "selection.c"
#include "writer.c"
#include "export.c"
#include "templates.c"
#include "load.c"
/* clang-format on */

#undef ASSERT
#undef INTERNAL
