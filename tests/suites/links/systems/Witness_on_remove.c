#include "game/systems/Witness_on_remove.h"

#include "script.h"

/* One that haunts leaves another behind, carried by itself. */
void game_Witness_on_remove(const game_Witness_on_remove_ctx *ctx, weft_entity entity, const game_Witness *value) {
    the_script.removed[the_script.removed_count++ % MAX_NOTED] = value->order;
    if (!weft_entity_is_null(value->victim)) {
        weft_queue_destroy(ctx->destroy, value->victim);
    }
    if (value->haunts) {
        game_Ghost_queue_spawn(ctx->spawn.ghost, &(game_Ghost){.carried.by = entity, .witness = *value});
    }
}
