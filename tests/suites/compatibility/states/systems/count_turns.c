#include "stages/systems/count_turns.h"

static inline void stages_count_turns(const stages_count_turns_ctx *ctx) {
    ctx->local->turns++;
}
