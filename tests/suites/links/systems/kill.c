#include "game/systems/kill.h"

#include "script.h"

static inline void game_kill(const game_kill_ctx *ctx) {
    for (size_t i = 0; i < the_script.doomed_count; i++) {
        weft_queue_destroy(ctx->destroy, the_script.doomed[i]);
    }
    the_script.spawned = game_Box_queue_spawn(ctx->spawn.box, NULL);
}
