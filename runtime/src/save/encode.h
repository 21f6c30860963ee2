/* Writing a state as a save. It only reads the state, and equal state gives equal bytes. */
#ifndef WEFT_SAVE_ENCODE_H
#define WEFT_SAVE_ENCODE_H

#include "value_encoder.h"

/* Overwrites `out`, which grows in `mem`. Fails only for memory. */
INTERNAL bool encode_state(memory *mem, save_bytes *out, const world_state *state, const char *project,
                           uint32_t game_version);

#endif
