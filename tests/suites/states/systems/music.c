#include "game/systems/music.h"

#include "../script.h"

static inline void game_music(const game_music_ctx *ctx) {
    (void)ctx;
    note("music");
}
