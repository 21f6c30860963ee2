#include "game/systems/Body_on_remove.h"

static inline void game_Body_on_remove(const game_Body_on_remove_ctx *ctx, weft_entity entity, const game_Body *value) {
    (void)ctx;
    (void)entity;
    engine_expect(value->object != NULL);
    engine_free('a', value->object);
}
