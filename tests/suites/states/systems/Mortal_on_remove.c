#include "game/systems/Mortal_on_remove.h"

#include "../script.h"

static void enter_menu(weft_world *world, const void *data) {
    (void)data;
    game_Screen_enter(world, GAME_SCREEN_MENU);
}

static inline void game_Mortal_on_remove(const game_Mortal_on_remove_ctx *ctx, weft_entity entity) {
    (void)entity;
    note("died(%s)", game_Screen_name(ctx->state.screen));
    game_Corpse_queue_spawn(ctx->spawn.corpse, NULL);
    if (script.enter_in_hook) {
        weft_queue_call(ctx->call, enter_menu, NULL, 0);
    }
}
