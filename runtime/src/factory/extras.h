/* The extras of a packed world are the parts of a state that many schemas lack, and that are copied in and out as one
 * string of bytes: bitsets, sparse sets, event queues, which optional singletons are there, and the last error. */
#ifndef WEFT_FACTORY_EXTRAS_H
#define WEFT_FACTORY_EXTRAS_H

#include "../world/world.h"

/* Returns their size, and has written them if that is no more than `room`. */
INTERNAL size_t extras_pack(const weft_world *world, char *to, size_t room);
/* Replaces a world's extras, once its tables have their rows and no bit is set. NULL stands for those of a world that
 * has no bitset, event queue, optional singleton or error. False without memory. */
INTERNAL bool extras_unpack(weft_world *world, const char *from);

#endif
