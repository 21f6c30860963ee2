#include "game/systems/stir.h"

static uint32_t roll(const game_stir_ctx *ctx, uint32_t sides) {
    ctx->res.dice->state = ctx->res.dice->state * 1664525U + 1013904223U;
    return (ctx->res.dice->state >> 12) % sides;
}

static void change_entity(const game_stir_ctx *ctx, weft_entity entity, weft_entity other) {
    uint32_t number = roll(ctx, 4);
    switch (roll(ctx, 24)) {
    case 0:
    case 1:
        weft_queue_destroy(ctx->destroy, entity);
        weft_queue_destroy(ctx->destroy, entity); /* which is ignored, and counted */
        break;
    case 2:
        game_Badge_queue_add(ctx->add.badge, entity, (game_Badge){number});
        break;
    case 3:
        game_Badge_queue_remove(ctx->remove.badge, entity);
        break;
    case 4:
        game_Marked_queue_add(ctx->add.marked, entity);
        break;
    case 5:
        game_Follows_queue_add(ctx->add.follows, entity, (game_Follows){other});
        break;
    case 6:
        game_Health_queue_enable(ctx->enable.health, entity, number != 0);
        break;
    case 7:
        weft_queue_set_active(ctx->activate, entity, number != 0);
        break;
    case 8:
        weft_queue_set_parent(ctx->reparent, entity, other);
        break;
    default:
        break;
    }
}

static inline void game_stir(const game_stir_ctx *ctx) {
    weft_entity previous = weft_entity_null();
    WEFT_EACH(game_stir_all, row, ctx) {
        *row.place.x = (float)roll(ctx, 9);
        if (row.health && roll(ctx, 3) == 0) {
            row.health->points++;
        }
        change_entity(ctx, row.entity, previous);
        previous = row.entity;
    }
    game_Walker_queue_spawn(ctx->spawn.walker, &(game_Walker){.health = {(int32_t)roll(ctx, 9)}});
    uint32_t number = roll(ctx, 4);
    switch (roll(ctx, 8)) {
    case 0:
        game_sparks_queue_acquire(ctx->acquire.sparks, &(game_Spark){.badge = {number}});
        break;
    case 1:
        game_Bonus_queue_insert(ctx->insert.bonus, (game_Bonus){number});
        break;
    case 2:
        game_Bonus_queue_remove(ctx->remove.bonus);
        break;
    case 3:
        game_Season_queue_enter(ctx->enter.season, number == 0 ? GAME_SEASON_WINTER : GAME_SEASON_SUMMER);
        break;
    case 4:
        weft_queue_trim(ctx->trim);
        break;
    default:
        game_Shout_emit(ctx->emit.shout, (game_Shout){number});
    }
}
