#include "game/systems/change_level.h"

#include "weft/scene.h"

static inline void game_change_level(const game_change_level_ctx *ctx) {
    weft_string *level = &game_Request_resource(ctx->world)->next_level;
    if (level->length != 0 && weft_scene_switch(ctx->world, weft_scene_string("next", level->text), NULL) == WEFT_OK) {
        weft_string_set(weft_world_heap(ctx->world), level, "");
    }
}
