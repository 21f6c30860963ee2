#include "game/systems/pulse.h"

static inline void game_pulse(const game_pulse_ctx *ctx) {
    ctx->res.seen->pulses++;
}
