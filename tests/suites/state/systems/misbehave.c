#include "game/systems/misbehave.h"

#include "game.h"

static void set_level(weft_world *world, const void *level) {
    game_Rules_resource(world)->level = *(const int32_t *)level;
}

static inline void game_misbehave(const game_misbehave_ctx *ctx, game_misbehave_row row) {
    static int32_t calls;
    game_Quirk quirk = ctx->res.rules->quirk;
    calls = quirk != GAME_QUIRK_NONE ? calls + 1 : 0;
    if (quirk == GAME_QUIRK_COMPONENT) {
        row.padded->marks = (game_u16_list5){.items = {7, (uint16_t)calls}, .count = 2};
    } else if (quirk == GAME_QUIRK_LOCAL) {
        ctx->local->seen = (uint32_t)calls;
    } else if (quirk == GAME_QUIRK_COMMAND_VALUE) {
        game_Health_queue_add(ctx->add.health, row.entity, (game_Health){calls});
    } else if (quirk == GAME_QUIRK_EXTRA_COMMAND && calls == 2) {
        weft_queue_destroy(ctx->destroy, row.entity);
    } else if (quirk == GAME_QUIRK_NAME) {
        weft_queue_set_name(ctx->rename, row.entity, calls == 1 ? "Ann" : "Bo");
    } else if (quirk == GAME_QUIRK_EVENT) {
        game_Unheard_emit(ctx->emit.unheard, (game_Unheard){calls});
    } else if (quirk == GAME_QUIRK_CALL) {
        weft_queue_call(ctx->call, set_level, &calls, sizeof calls);
    }
}
