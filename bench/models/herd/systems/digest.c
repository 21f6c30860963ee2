#include "game/systems/digest.h"

/* An animal that has just gained, and has enough, sets half aside for a newborn. */
static inline void game_digest(const game_digest_ctx *ctx, game_digest_row row) {
    (void)ctx;
    int16_t energy = (int16_t)(row.energy->value - 1 + row.meal->gain);
    int16_t gift = (int16_t)(row.meal->gain > 0 && energy >= GAME_BREEDING ? energy / 2 : 0);
    *row.energy = (game_Energy){(int16_t)(energy > 0 ? energy - gift : 0), gift};
}
