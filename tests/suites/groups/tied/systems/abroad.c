#include "tied/systems/abroad.h"

#include <pthread.h>

static inline void tied_abroad(const tied_abroad_ctx *ctx) {
    ctx->res.seen->background = (uint64_t)(uintptr_t)pthread_self();
}
