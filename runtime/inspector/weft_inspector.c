/* The inspector, as one unit. It uses Jansson, POSIX and the public headers of the runtime and of the recording
 * library. Each file calls only those above it. */
#define WEFT_ONE_UNIT

/* clang-format off */
#include "channel.c"
#include "values.c"
#include "request.c"
#include "input.c"
#include "place.c"
#include "filter.c"
#include "children.c"
#include "references.c"
#include "facts.c"
#include "casualties.c"
#include "undo.c"
#include "timeline.c"
#include "watches.c"
#include "event_log.c"
#include "inspector.c"
#include "schema.c"
#include "entities.c"
#include "map.c"
#include "edits.c"
#include "world.c"
#include "time.c"
#include "why.c"
#include "code.c"
#include "dispatch.c"
#include "pause.c"
#include "turns.c"
#include "poll.c"
#include "run.c"
/* clang-format on */

#undef ASSERT
#undef INTERNAL
