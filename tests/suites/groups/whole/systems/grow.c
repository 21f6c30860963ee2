#include "whole/systems/grow.h"

static inline void whole_grow(const whole_grow_ctx *ctx, whole_grow_row row) {
    row.seedling->height += ctx->res.diary->seed;
    for (size_t i = 0; i < ctx->events.rain.count; i++) {
        row.seedling->height += ctx->events.rain.items[i].depth;
    }
}
