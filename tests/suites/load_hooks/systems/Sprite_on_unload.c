#include "game/systems/Sprite_on_unload.h"

static inline void game_Sprite_on_unload(const game_Sprite_on_unload_ctx *ctx, weft_entity entity,
                                         const game_Sprite *value) {
    (void)ctx;
    (void)entity;
    engine_free('t', value->layers.items[0].texture);
    engine_free('t', value->pair[1].texture);
}
