#include "game/systems/breed.h"

static inline void game_breed(const game_breed_ctx *ctx, game_breed_row row) {
    game_Glow glow = {row.entity.index, weft_string_of("late")};
    if (row.source->slot % 5 == 0) {
        weft_queue_destroy(ctx->destroy, row.entity);
    }
    if (row.source->slot % 3 == 0) {
        game_Spark_queue_spawn_late(ctx->spawn_late.spark, &(game_Spark){glow});
    }
    for (int i = 0; i < 2 && row.source->slot == 7; i++) {
        game_Bomb_queue_spawn_late(ctx->spawn_late.bomb, &(game_Bomb){.glow = glow});
    }
}
