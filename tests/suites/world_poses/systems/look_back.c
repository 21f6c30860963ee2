#include "game/systems/look_back.h"

static inline void game_look_back(const game_look_back_ctx *ctx, game_look_back_row row) {
    ctx->res.watch->before_transforms = row.world3d->matrix.m[12];
}
