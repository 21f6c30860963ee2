#include "game/systems/count_crates.h"

#include "script.h"

static inline void game_count_crates(const game_count_crates_ctx *ctx, game_count_crates_row row) {
    weft_entity_span crates = game_crates_lookup(ctx->index.crates, row.tile->cell.x, row.tile->cell.y);
    row.tile->heat = crates.count != 0 ? (int32_t)(crates.count + crates.items[crates.count / 2].index) : 0;
}
