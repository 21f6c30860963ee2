#include "game/systems/breed_turrets.h"

static inline void game_breed_turrets(const game_breed_turrets_ctx *ctx, game_breed_turrets_row row) {
    game_Turret_queue_spawn_late(ctx->spawn_late.turret, &(game_Turret){.position.x = (float)row.entity.index});
}
