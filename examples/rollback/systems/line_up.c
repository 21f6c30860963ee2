#include "duel/systems/line_up.h"

static inline void duel_line_up(const duel_line_up_ctx *ctx) {
    for (uint32_t player = 0; player < DUEL_PLAYERS; player++) {
        duel_Ship ship = {.position = {DUEL_LANE_WIDTH / 2, player == 0 ? 0 : DUEL_LANE_LENGTH}, .pilot = {player, 0}};
        duel_Ship_queue_spawn(ctx->spawn.ship, &ship);
    }
}
