#include "loads/systems/Atlas_on_unload.h"

static inline void loads_Atlas_on_unload(const loads_Atlas_on_unload_ctx *ctx, const loads_Atlas *value) {
    *(uint32_t *)weft_world_user(ctx->world) += value->pages;
}
