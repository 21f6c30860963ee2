#include "game/systems/Torch_on_add.h"

#include "callback.h"

static inline void game_Torch_on_add(const game_Torch_on_add_ctx *ctx, weft_entity entity, game_Torch *value) {
    fire_callback(IN_HOOK, NULL);
    game_Cry_emit(ctx->emit.cry, (game_Cry){weft_string_of("lit")});
    game_Note_queue_add(ctx->add.note, entity, (game_Note){value->fuel});
}
