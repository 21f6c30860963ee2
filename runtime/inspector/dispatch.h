/* JSON-RPC: from a line to its method, and from the result to a line. */
#ifndef WEFT_INSPECTOR_DISPATCH_H
#define WEFT_INSPECTOR_DISPATCH_H

#include "inspector.h"

/* Answers the next request that has arrived. False if there is none, or if the game must move before the one after. */
INTERNAL bool dispatch_next(weft_inspector *inspector);

#endif
