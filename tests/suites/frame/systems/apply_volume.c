#include "game/systems/apply_volume.h"

#include "journal.h"

static inline void game_apply_volume(const game_apply_volume_ctx *ctx) {
    note("volume=%g", (double)ctx->res.settings->audio.volume);
}
