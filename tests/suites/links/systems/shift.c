#include "game/systems/shift.h"

#include "script.h"

static inline void game_shift(const game_shift_ctx *ctx, game_shift_row row) {
    (void)ctx;
    if (row.entity.index % the_script.every == 0) {
        row.tile->cell.x = (row.tile->cell.x + 1) % GRID;
    }
}
