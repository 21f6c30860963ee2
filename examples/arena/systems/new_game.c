#include "arena/systems/new_game.h"

static inline void arena_new_game(const arena_new_game_ctx *ctx) {
    WEFT_EACH(arena_new_game_actors, actor, ctx) {
        weft_queue_destroy(ctx->destroy, actor.entity);
    }
    *ctx->res.session = (arena_Session){.mode = ARENA_MODE_PLAYING, .lull = 1.5F, .best = ctx->res.session->best};

    weft_entity ship = arena_Ship_queue_spawn(ctx->spawn.ship, NULL);
    weft_entity pivot = arena_Pivot_queue_spawn(ctx->spawn.pivot, NULL);
    weft_queue_set_parent(ctx->reparent, arena_Hull_queue_spawn(ctx->spawn.hull, NULL), ship);
    weft_queue_set_parent(ctx->reparent, pivot, ship);
    weft_queue_set_parent(ctx->reparent, arena_Drone_queue_spawn(ctx->spawn.drone, NULL), pivot);
    arena_Burst_emit(ctx->emit.burst,
                     (arena_Burst){.colour = arena_Hull_default().look.colour, .sparks = 40, .speed = 14, .ring = 4});
}
