#include "tiles/systems/top_is_raised.h"

static inline bool tiles_top_is_raised(const tiles_top_is_raised_ctx *ctx) {
    tiles_top_is_raised_sprites_row top;
    return tiles_top_is_raised_sprites_first(ctx, &top) && top.sprite->layer > 0;
}
