/* Locks that are held for a few instructions. */
#ifndef WEFT_BASE_SPIN_LOCK_H
#define WEFT_BASE_SPIN_LOCK_H

#include "internal.h"

/* One turn of a waiting loop, counted from zero. After a few it yields the core, since the thread that is waited for
 * may have lost its own. */
INTERNAL void spin_wait(size_t turn);

static inline void spin_lock(atomic_bool *locked) {
    for (size_t turn = 0; atomic_exchange_explicit(locked, true, memory_order_acquire); turn++) {
        spin_wait(turn);
    }
}

static inline void spin_unlock(atomic_bool *locked) {
    atomic_store_explicit(locked, false, memory_order_release);
}

#endif
