#include "game/systems/graze.h"
#include "rules.h"

static inline void game_graze(const game_graze_ctx *ctx, game_graze_row row) {
    (void)ctx;
    int first = row.sight->first.prey == row.identity->number;
    int hunted = row.sight->first.predator != GAME_NOBODY;
    int ripe = row.sight->wait == 0;
    *row.energy = digested(*row.energy, (int16_t)(-first & (ripe * GAME_GRASS_GAIN + hunted * GAME_CAUGHT)));
}
