/* One job's scratch memory: a chain of blocks, each larger than all before it together, that are kept from call
 * to call. `used` counts through all of them, so setting it to zero frees everything. */
#ifndef WEFT_COMMANDS_SCRATCH_H
#define WEFT_COMMANDS_SCRATCH_H

#include "../base/memory.h"
#include "../base/report.h"
#include "weft/contract.h"

typedef struct scratch_space {
    weft_scratch_space shared; /* first: `ctx->scratch` points here */
    struct scratch_block *first;
    memory *mem;
    reporter *report;
} scratch_space;

/* Gives the blocks back. The space can be used again. */
INTERNAL void scratch_trim(scratch_space *space);

#endif
