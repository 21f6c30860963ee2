#include "game/systems/strike.h"

static float distance_squared(const game_Position *a, const game_Position *b) {
    float dx = b->x - a->x;
    float dy = b->y - a->y;
    return dx * dx + dy * dy;
}

static weft_entity nearest_enemy(const game_strike_ctx *ctx, const game_Position *from, float reach) {
    weft_entity nearest = weft_entity_null();
    float least = reach * reach;
    WEFT_EACH(game_strike_enemies, enemy, ctx) {
        float distance = distance_squared(from, enemy.position);
        if (distance < least) {
            least = distance;
            nearest = enemy.entity;
        }
    }
    return nearest;
}

static inline void game_strike(const game_strike_ctx *ctx, game_strike_row row) {
    if (ctx->res.clock->seconds < row.weapon->ready_at) {
        return;
    }
    weft_entity target = nearest_enemy(ctx, row.position, row.weapon->reach);
    if (!weft_entity_is_null(target)) {
        game_Hit_emit(ctx->emit.hit, (game_Hit){.target = target, .damage = row.weapon->damage});
        row.weapon->ready_at = ctx->res.clock->seconds + row.weapon->recovery;
    }
}
