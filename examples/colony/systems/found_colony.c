#include "colony/systems/found_colony.h"

#include "weft_math_random.h"

static inline void colony_found_colony(const colony_found_colony_ctx *ctx) {
    ctx->res.dice->generator = weft_random(ctx->res.rules->seed);
    weft_queue_spawn_template(ctx->spawn_template, ctx->res.rules->level);
}
