#include "game/systems/breed_prey.h"
#include "rules.h"

static inline void game_breed_prey(const game_breed_prey_ctx *ctx, game_breed_prey_row row) {
    int16_t gift = row.energy->gift;
    if (gift != 0) {
        game_Prey newborn = {
            {newborn_number(*row.place, ctx->res.grid, ctx->time.tick)}, *row.place, {.value = gift}, {.wait = 0}};
        game_Prey_queue_spawn_late(ctx->spawn_late.prey, &newborn);
    }
}
