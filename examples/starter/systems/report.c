#include "game/systems/report.h"

#include <stdio.h>

static inline void game_report(const game_report_ctx *ctx) {
    const game_Statistics *so_far = ctx->res.statistics;
    printf("%4.1f s: %2u launched, %2u blows, %2u slain, %2zu entities\n", ctx->res.clock->seconds,
           (unsigned)so_far->launched, (unsigned)so_far->blows, (unsigned)so_far->slain, weft_count(ctx->entities));
}
