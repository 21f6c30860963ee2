#include "game/systems/hunt.h"
#include "rules.h"

static inline void game_hunt(const game_hunt_ctx *ctx, game_hunt_row row) {
    (void)ctx;
    int first = row.sight->first.predator == row.identity->number;
    int catches = first & (row.sight->first.prey != GAME_NOBODY);
    *row.energy = digested(*row.energy, (int16_t)(catches * GAME_PREY_GAIN));
}
