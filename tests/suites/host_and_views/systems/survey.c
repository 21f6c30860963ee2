#include "game/systems/survey.h"

/* Each unit adds up and hurts the one after it, and a few also kill the weakest. */
static inline void game_survey(const game_survey_ctx *ctx, game_survey_row row) {
    weft_entity next = game_Unit_next(ctx->view, row.entity);
    game_Health health = {0};
    game_Spin spin = {0};
    game_Health_get(ctx->view, next, &health);
    game_Spin_get(ctx->view, next, &spin);
    game_Log_total_sum(ctx->sum.log.total, health.points + spin.angle + game_Log_read(ctx->view)->total % 2);
    game_Hurt_queue_run(ctx->run.hurt, (game_Hurt){next, (int32_t)(row.entity.index % 7)});
    game_weakest_row weakest;
    if (row.entity.index % 600 == 0 && game_weakest_first(ctx->view, &weakest)) {
        game_Hurt_queue_run(ctx->run.hurt, (game_Hurt){weakest.entity, 100});
    }
}
