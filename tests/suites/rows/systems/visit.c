#include "game/systems/visit.h"

static inline void game_visit(const game_visit_ctx *ctx, game_visit_row row) {
    (void)ctx;
    row.visits->count += 10 + (int32_t)row.place->x;
}
