/* The regions library, as one unit. It uses the group library and the runtime's headers, none of their sources, and
 * with WEFT_MPI also MPI. Each file calls only those above it. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own switch, for nanosleep */
#endif
#define WEFT_ONE_UNIT

#include "weft/compiler.h"

WEFT_NO_FUSING

/* NOLINTBEGIN(bugprone-suspicious-include) */
/* clang-format off */
#include "ranks.c"
#include "decomposition.c"
#include "numbers.c"
#include "domain.c"
#include "exchange.c"
#include "migration.c"
#include "ghosts.c"
#include "shared.c"
#include "step.c"
#include "balance.c"
#include "checkpoint.c"
#include "setup.c"
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-include) */

#undef ASSERT
#undef INTERNAL
