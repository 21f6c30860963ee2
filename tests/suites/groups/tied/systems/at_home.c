#include "tied/systems/at_home.h"

#include <pthread.h>

static inline void tied_at_home(const tied_at_home_ctx *ctx) {
    ctx->res.seen->caller = (uint64_t)(uintptr_t)pthread_self();
}
