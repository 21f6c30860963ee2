#include "game/systems/meet.h"

#include "draw.h"

#include <math.h>

/* Every float is a small multiple of a quarter, so sums are exact in any order. */
static inline void strike(const game_meet_ctx *ctx, uint32_t id, weft_entity target) {
    game_Wound_taken_sum(ctx->sum.wound.taken, target, (int16_t)(20000 - id % 7));
    game_Wound_heat_sum(ctx->sum.wound.heat, target, 0.25 * (id % 9) - 1);
    game_Wound_kinds_sum(ctx->sum.wound.kinds, target, id % 3, 100);
    game_Wound_first_min(ctx->min.wound.first, target, (uint64_t)draw(id, ctx->time.tick) << 32 | id);
    game_Wound_worst_max(ctx->max.wound.worst, target, id % 5 == 0 ? NAN : -(float)(id % 40));
    game_Vigour_energy_sum(ctx->sum.vigour.energy, target, (int32_t)(id % 5) - 3);
    game_Vigour_warmth_sum(ctx->sum.vigour.warmth, target, 0.5F);
    game_Vigour_low_min(ctx->min.vigour.low, target, (int8_t)((int)(id % 200) - 100));
}

static inline void game_meet(const game_meet_ctx *ctx, game_meet_row row) {
    const game_Rules *rules = ctx->res.rules;
    double x = row.place->x;
    double y = row.place->y;
    double z = row.place->z;
    if (rules->prank == GAME_PRANK_NEAREST_ONE || rules->prank == GAME_PRANK_NEAREST_MANY) {
        weft_neighbour nearest[3];
        size_t most = rules->prank == GAME_PRANK_NEAREST_ONE ? 2 : 3;
        size_t count = game_nearby_nearest(ctx->index.nearby, nearest, most, INFINITY, x, y, z);
        row.seen->digest = (uint32_t)nearest[count - 1].distance2;
        return;
    }
    WEFT_EACH_WITHIN(game_nearby, other, ctx->index.nearby, rules->radius, x, y, z) {
        if (other.who->id == row.who->id) {
            continue;
        }
        game_Diary diary = {0};
        game_Diary_lookup(ctx->lookup.diary, other.entity, &diary);
        uint32_t known = (uint32_t)game_by_id_lookup(ctx->index.by_id, other.who->id).count + 2 * diary.lines.count;
        row.seen->digest +=
            draw(draw(other.who->id, known), (uint64_t)(other.vigour->energy + 4 * other.distance2 + 1e6));
        row.seen->last = other.entity;
        if (rules->prank == GAME_PRANK_DESTROY_NEIGHBOURS) {
            weft_queue_destroy(ctx->destroy, other.entity);
        } else if (rules->prank == GAME_PRANK_JOIN_NEIGHBOURS) {
            weft_queue_set_parent(ctx->reparent, row.entity, other.entity);
        } else if (!game_Shield_lookup_enabled(ctx->lookup.shield, other.entity)) {
            strike(ctx, row.who->id, other.entity);
        }
    }
}
