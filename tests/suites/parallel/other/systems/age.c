#include "other/systems/age.h"

static inline void other_age(const other_age_ctx *ctx) {
    ctx->res.tally->frames++;
    other_Hit_emit(ctx->emit.hit);
}
