/* Writing a state as a save. It only reads the state, and equal state gives equal bytes. */
#ifndef WEFT_SAVE_ENCODE_H
#define WEFT_SAVE_ENCODE_H

#include "value_encoder.h"

/* What a save says about the world that it is of. */
typedef struct save_origin {
    const char *project;
    const char *subapp; /* NULL for a main world */
    uint32_t game_version;
} save_origin;

/* Overwrites `out`, which grows in `mem`. Fails only for memory. */
INTERNAL bool encode_state(memory *mem, save_bytes *out, const world_state *state, save_origin origin);

#endif
