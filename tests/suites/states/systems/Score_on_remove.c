#include "game/systems/Score_on_remove.h"

#include "../script.h"

static inline void game_Score_on_remove(const game_Score_on_remove_ctx *ctx, const game_Score *value) {
    (void)ctx;
    note("-score(%u)", (unsigned)value->points);
}
