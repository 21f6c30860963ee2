/* Writing a realm as a save. It only reads the realm, and equal state gives equal bytes. */
#ifndef WEFT_SAVE_ENCODE_H
#define WEFT_SAVE_ENCODE_H

#include "value_encoder.h"

/* Overwrites `out`, which grows in `mem`. Fails only for memory. */
INTERNAL bool encode_realm(memory *mem, save_bytes *out, const realm *r, const char *project, uint32_t game_version);

#endif
