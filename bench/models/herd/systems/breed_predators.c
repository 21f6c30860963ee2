#include "game/systems/breed_predators.h"
#include "rules.h"

static inline void game_breed_predators(const game_breed_predators_ctx *ctx, game_breed_predators_row row) {
    int16_t gift = row.energy->gift;
    if (gift != 0) {
        game_Predator newborn = {
            {newborn_number(*row.place, ctx->res.grid, ctx->time.tick)}, *row.place, {.value = gift}, {.wait = 0}};
        game_Predator_queue_spawn_late(ctx->spawn_late.predator, &newborn);
    }
}
