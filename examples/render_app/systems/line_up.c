#include "race/systems/line_up.h"

static inline void race_line_up(const race_line_up_ctx *ctx) {
    for (int32_t pace = 1; pace <= 3; pace++) {
        race_Entrant_queue_spawn(ctx->spawn.entrant,
                                 &(race_Entrant){.runner = {.pace = pace, .letter = (uint8_t)('a' + pace - 1)}});
    }
}
