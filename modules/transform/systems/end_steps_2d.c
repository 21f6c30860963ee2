#include "weft_transform/systems/end_steps_2d.h"

#include "weft_transform_placing.h"

static inline void weft_transform_end_steps_2d(const weft_transform_end_steps_2d_ctx *ctx) {
    weft_placing_run(&ctx->placing, ctx->entities, WEFT_PLACING_STEPS_DONE);
}
