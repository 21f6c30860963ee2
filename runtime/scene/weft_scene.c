/* The scene library, as one unit. It uses Jansson and the runtime's installed headers, none of its sources. */
#define WEFT_SCENE_ONE_UNIT

/* clang-format off */
#include "scratch.c"
#include "tokens.c"
#include "document.c"
#include "source.c"
#include "choices.c"
#include "values.c"
#include "parts.c"
#include "outline.c"
#include "build.c"
#include "shelf.c"
#include "writer.c"
#include "export.c"
/* clang-format on */
