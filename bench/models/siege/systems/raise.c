#include "game/systems/raise.h"
#include "rules.h"

static inline void game_raise(const game_raise_ctx *ctx, game_raise_row row) {
    if (row.health->points <= 0) {
        uint32_t number = row.identity->number;
        uint32_t salt = 3 * (uint32_t)ctx->time.tick + 3;
        weft_entity_span leader = game_leader_lookup(ctx->index.leader, pick(number, salt + 1, ctx->res.army->leaders));
        game_Unit unit = raised(number, salt, leader.items[0]);
        game_Unit_queue_spawn_late(ctx->spawn_late.unit, &unit);
    }
}
