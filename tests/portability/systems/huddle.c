#include "hive/systems/huddle.h"
#include "weft_math_random.h"

enum { NEIGHBOURS = 3 };

/* Each bee warms a few of the first entities, whichever they are by now. The sums depend on the order of their terms.
 */
static inline void hive_huddle(const hive_huddle_ctx *ctx, hive_huddle_row row) {
    weft_math_Random generator = weft_random_keyed(7, row.entity.index, ctx->time.frame);
    weft_entity *neighbours = WEFT_SCRATCH(ctx->scratch, weft_entity, NEIGHBOURS);
    for (size_t i = 0; neighbours && i < NEIGHBOURS; i++) {
        neighbours[i] = (weft_entity){weft_random_below(&generator, 200), 1};
    }
    for (size_t i = 0; neighbours && i < NEIGHBOURS; i++) {
        hive_Warmth_felt_sum(ctx->sum.warmth.felt, neighbours[i], row.place->x / 3);
        hive_Warmth_first_min(ctx->min.warmth.first, neighbours[i], row.entity.index);
        hive_Survey_spread_sum(ctx->sum.survey.spread, i, row.place->y * weft_random_unit(&generator));
    }
    hive_Survey_energy_sum(ctx->sum.survey.energy, row.flight->energy / 7);
    hive_Survey_comb_sum(ctx->sum.survey.comb, row.entity.index % 97, row.flight->x);
    hive_Survey_turns_sum(ctx->sum.survey.turns, 101);
    hive_Survey_west_min(ctx->min.survey.west, row.place->x);
    hive_Survey_east_max(ctx->max.survey.east, (double)row.place->x);
    if (weft_random_below(&generator, 1000) == 0) {
        hive_Bee bee = hive_Bee_default();
        bee.place = *row.place;
        bee.flight = *row.flight;
        hive_Bee_queue_spawn_late(ctx->spawn_late.bee, &bee);
    }
}
