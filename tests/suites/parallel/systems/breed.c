#include "game/systems/breed.h"

#include "thread_log.h"

static inline void game_breed(const game_breed_ctx *ctx) {
    game_Tally *tally = ctx->res.tally;
    for (int i = 0; i < (ctx->time.frame == 0 ? 1200 : 40); i++) {
        uint32_t seed = ++tally->born * 2654435761U;
        game_Critter critter = {.life = {(int32_t)(seed >> 26) + 1, seed}, .position = {0, (float)(seed % 97) / 7}};
        tally->digest = fold(tally->digest, game_Critter_queue_spawn(ctx->spawn.critter, &critter).index);
    }
}
