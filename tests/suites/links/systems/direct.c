#include "game/systems/direct.h"

#include "script.h"

/* Turns the attackers of one entity to another, while it holds their span. The second is written by pointer. */
static inline void game_direct(const game_direct_ctx *ctx) {
    weft_entity_span before = game_attackers_lookup(ctx->index.attackers, the_script.hunted);
    for (size_t i = 0; i < before.count; i++) {
#ifdef VARIANT_FIELDS
        weft_entity *who = i == 1 ? game_Target_store_pointer(ctx->store.target, before.items[i]).who : NULL;
#else
        weft_entity *who = i == 1 ? &game_Target_store_pointer(ctx->store.target, before.items[i])->who : NULL;
#endif
        weft_entity_span now;
        game_attackers_find(ctx->world, the_script.new_target, &now);
        the_script.direct_counts[i] = now.count;
        if (who) {
            *who = the_script.new_target;
        } else {
            game_Target_store(ctx->store.target, before.items[i], (game_Target){.who = the_script.new_target});
        }
    }
    the_script.direct_counts[3] = game_attackers_lookup(ctx->index.attackers, the_script.hunted).count;
}
