#include "v1/systems/watch.h"

/* It is declared only so that the schema has no unused types. */
static inline void v1_watch(const v1_watch_ctx *ctx) {
    (void)ctx;
}
