#include "game/systems/upload.h"

static inline void game_upload(const game_upload_ctx *ctx, game_upload_row row) {
    (void)ctx;
    row.sprite->texture++;
}
