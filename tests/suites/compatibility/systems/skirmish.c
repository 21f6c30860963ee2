#include "game/systems/skirmish.h"
#include "weft_math_random.h"

static inline void game_skirmish(const game_skirmish_ctx *ctx, game_skirmish_row row) {
    weft_scratch scratch = ctx->scratch;
    int32_t *points = WEFT_SCRATCH(scratch, int32_t, 2);
    const char *zero = weft_scratch_alloc(ctx->tallying.scratch, 1, 1, 1);
    points[0] = row.health->points;

    game_Health_points_sum_handle hurt = ctx->sum.health.points;
    game_Health_points_sum(hurt, ctx->res.script->target, -1);
    game_Seen_damage_min(ctx->min.seen.damage, -points[0]);
    game_Seen_mail_max(ctx->max.seen.mail, points[0] + points[1] + *zero);
    game_Visits_count_sum(ctx->tallying.sum.visits.count, 1);

    weft_math_Random generator = weft_random_keyed(1, (uint64_t)points[0], 3);
    game_Raider raider = game_Raider_default();
    raider.health.points = (int32_t)weft_random_below(&generator, 1000);
    game_Raider_spawn_late_handle spawn = ctx->spawn_late.raider;
    game_Raider_queue_spawn_late(spawn, &raider);
}
