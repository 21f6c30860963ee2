#include "game/systems/Score_on_insert.h"

#include "../script.h"

static inline void game_Score_on_insert(const game_Score_on_insert_ctx *ctx, game_Score *value) {
    (void)ctx;
    note("+score(%u)", (unsigned)value->points);
}
