/* The store's invariants, checked the slow way. A load relies on this to refuse links that no world could have made,
 * so it trusts nothing and asserts nothing. */
#ifndef WEFT_STORAGE_VERIFY_H
#define WEFT_STORAGE_VERIFY_H

#include "store.h"

/* NULL, or the invariant that is broken. It holds between bodies, once reserved handles are flushed. */
INTERNAL const char *store_verify(const store *st);
/* The same for parents and children alone, whose links a save gives as values. */
INTERNAL const char *store_verify_hierarchy(const store *st);

#endif
