/* The store's invariants, checked the slow way. */
#ifndef WEFT_STORE_VERIFY_H
#define WEFT_STORE_VERIFY_H

#include "store.h"

/* NULL, or the invariant that is broken. Holds between bodies, once promises are settled. */
INTERNAL const char *store_verify(const store *st);

#endif
