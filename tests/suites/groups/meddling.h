#ifndef GROUPS_MEDDLING_H
#define GROUPS_MEDDLING_H

#include "weft.h"

/* What the exclusive system does, unless it is NULL. */
extern void (*meddle_with)(weft_world *world);

#endif
