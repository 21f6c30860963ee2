#include "game/systems/in_the_mood.h"

static inline bool game_in_the_mood(const game_in_the_mood_ctx *ctx) {
    static unsigned asked;
    return ctx->res.rules->quirk != GAME_QUIRK_TURN || asked++ % 2 == 0;
}
