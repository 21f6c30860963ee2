/* Stored values are those of components and singletons. The program gets pointers to them, so it can assign to their
 * strings and lists, and the runtime cannot trust one to own what it points to.
 *
 * Whatever hands out such a pointer has the value settled afterwards, before another body can run on it: an alias
 * becomes a copy, and what cannot be copied is a mistake. A block that was assigned over is left to a collection. */
#ifndef WEFT_TYPES_STORED_H
#define WEFT_TYPES_STORED_H

#include "value.h"

/* Turns values that the runtime has just copied, and may have moved since, into stored ones. */
INTERNAL void stored_place(memory *mem, const weft_type *type, void *values, size_t count);
/* Retires the blocks that stored values own. It leaves their strings and lists empty. */
INTERNAL void stored_release(memory *mem, const weft_type *type, void *values, size_t count);

/* Overwriting takes two steps, of which only the first can fail. The first copies `value` to `staged`, but shares the
 * strings and lists that `stored` already has. No body may run before the second. To give up, drop `staged`. */
INTERNAL bool stored_stage(memory *mem, const weft_type *type, void *staged, const void *value, const void *stored);
INTERNAL void stored_replace(memory *mem, const weft_type *type, void *stored, const void *staged);
/* Overwrites in one step, field by field. After a failure some strings and lists are empty. */
INTERNAL void stored_mirror(memory *mem, const weft_type *type, void *stored, const void *value);

/* What a mistake says about the values that are being settled. */
typedef struct settle_site {
    const char *writer; /* the body, or NULL for the host */
    const char *name;   /* of the component or singleton */
    const weft_type *whole;
    size_t offset; /* of the settled value in the whole */
    weft_entity entity;
} settle_site;

/* Makes a value own all that it holds again. It writes nothing if the value does already. */
INTERNAL void stored_settle(memory *mem, const weft_type *type, void *value, const settle_site *site);

#endif
