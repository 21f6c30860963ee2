/* The recording library, as one unit. It uses the runtime's public headers, and none of its sources. Each file calls
 * only those above it. */
#define WEFT_ONE_UNIT

/* NOLINTBEGIN(bugprone-suspicious-include) */
/* clang-format off */
#include "bytes.c"
#include "image.c"
#include "encode.c"
#include "decode.c"
#include "loans.c"
#include "chunks.c"
#include "steps.c"
#include "replay.c"
#include "recorder.c"
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-include) */

#undef ASSERT
#undef INTERNAL
