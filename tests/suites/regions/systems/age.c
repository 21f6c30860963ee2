#include "game/systems/age.h"

#include "draw.h"

static inline void game_age(const game_age_ctx *ctx, game_age_row row) {
    uint32_t id = row.who->id;
    uint32_t luck = draw(id, ctx->time.tick + 1000);
    game_Totals_agents_sum(ctx->sum.totals.agents, 1);
    game_Totals_rough_sum(ctx->sum.totals.rough, 1 / (float)(1 + id % 1000));
    game_Totals_by_kind_sum(ctx->sum.totals.by_kind, id % 3, row.wound->kinds.items[id % 3]);
    game_Totals_least_min(ctx->min.totals.least, row.wound->taken);
    game_Totals_hottest_max(ctx->max.totals.hottest, (float)row.wound->heat);
    if (luck % 5 == 0) {
        game_string_list_push(ctx->heap, &row.diary->lines, weft_string_of(luck % 2 ? "" : "a quiet day in the field"));
    }
    if (row.vigour->energy < 45) {
        weft_queue_destroy(ctx->destroy, row.entity);
    } else if (row.vigour->energy > 62) {
        game_Agent newborn = game_Agent_default();
        newborn.place = *row.place;
        newborn.who.id = luck;
        game_Agent_queue_spawn_late(ctx->spawn_late.agent, &newborn);
        row.vigour->energy = 55;
    }
}
