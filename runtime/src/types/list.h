/* Resizing a list of either kind. The public functions that edit lists are in weft/text.h and weft/contract.h. */
#ifndef WEFT_TYPES_LIST_H
#define WEFT_TYPES_LIST_H

#include "value.h"

/* Drops items from the end, or appends defaults. The list owns what it holds, and can be dropped even on failure. */
INTERNAL bool list_resize(memory *mem, const weft_type *type, void *list, uint32_t length);

#endif
