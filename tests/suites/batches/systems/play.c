#include "game/systems/play.h"

#include "operations.h"

static void queue_step(const game_play_ctx *ctx, game_Step step) {
    game_Thing thing = thing_for(step.number);
    weft_entity e = step.entity;
    switch (step.operation) {
    case SPAWN:
        game_Thing_queue_spawn(ctx->spawn.thing, &thing);
        break;
    case SPAWN_DEFAULT:
        game_Thing_queue_spawn(ctx->spawn.thing, NULL);
        break;
    case SPAWN_OTHER:
        game_Other_queue_spawn(ctx->spawn.other, NULL);
        break;
    case ACQUIRE:
        game_things_queue_acquire(ctx->acquire.things, &thing);
        break;
    case ADD_BYTE:
        game_Byte_queue_add(ctx->add.byte, e, (game_Byte){(uint8_t)step.number});
        break;
    case ADD_WIDE:
        game_Wide_queue_add(ctx->add.wide, e, wide_for(step.number));
        break;
    case ADD_WIDE_IF_ABSENT:
        game_Wide_queue_add_if_absent(ctx->add.wide, e, wide_for(step.number));
        break;
    case ADD_MARK:
        game_Mark_queue_add(ctx->add.mark, e);
        break;
    case ADD_ROOTED:
        game_Rooted_queue_add(ctx->add.rooted, e);
        break;
    case REMOVE_BYTE:
        game_Byte_queue_remove(ctx->remove.byte, e);
        break;
    case REMOVE_WIDE:
        game_Wide_queue_remove(ctx->remove.wide, e);
        break;
    case REMOVE_MARK:
        game_Mark_queue_remove(ctx->remove.mark, e);
        break;
    case REMOVE_ROOTED:
        game_Rooted_queue_remove(ctx->remove.rooted, e);
        break;
    default:
        weft_queue_destroy(ctx->destroy, e);
    }
}

static inline void game_play(const game_play_ctx *ctx) {
    for (uint32_t i = 0; i < ctx->res.script->steps.count; i++) {
        queue_step(ctx, ctx->res.script->steps.items[i]);
    }
}
