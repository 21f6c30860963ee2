#include "game/systems/draw.h"

static inline void game_draw(const game_draw_ctx *ctx) {
    game_Spark_queue_spawn(ctx->spawn.spark, NULL);
    game_Cry_emit(ctx->emit.cry, (game_Cry){weft_string_of("drawn")});
}
