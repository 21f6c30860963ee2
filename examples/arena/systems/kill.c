#include "arena/systems/kill.h"

#include "items.h"
#include "weft_math_random.h"

static void drop_item(const arena_kill_ctx *ctx, weft_math_Vec2 position) {
    arena_Drop drop = arena_Drop_default();
    drop.pickup.item = (arena_Item)weft_random_below(&ctx->res.luck->random, ARENA_ITEM_OVERDRIVE + 1);
    drop.look.shape = item_shape(drop.pickup.item);
    drop.look.colour = item_colour(drop.pickup.item);
    drop.transform2d.position = position;
    arena_Drop_queue_spawn(ctx->spawn.drop, &drop);
}

static void release_darts(const arena_kill_ctx *ctx, weft_math_Vec2 position, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        weft_math_Vec2 outward = weft_vec2_from_angle(360 * (float)i / (float)count);
        arena_Dart dart = arena_Dart_default();
        dart.transform2d.position = weft_vec2_add_scaled(position, outward, 0.7F);
        dart.velocity2d.linear = weft_vec2_scale(outward, dart.move2d.top_speed);
        arena_Dart_queue_spawn(ctx->spawn.dart, &dart);
    }
}

static inline void arena_kill(const arena_kill_ctx *ctx, arena_kill_row row) {
    if (row.health->points > 0) {
        return;
    }
    arena_Session *session = ctx->res.session;
    weft_math_Vec2 position = row.world2d->pose.position;
    float size = row.look->size;
    session->score += row.bounty->score;
    session->best = session->score > session->best ? session->score : session->best;
    session->shake = weft_max(session->shake, 0.35F * size);
    if (weft_random_unit(&ctx->res.luck->random) < row.bounty->drop_chance) {
        drop_item(ctx, position);
    }
    release_darts(ctx, position, row.bounty->darts);
    arena_Burst_emit(ctx->emit.burst,
                     (arena_Burst){position, row.look->colour, (uint32_t)(55 * size), 17, 2.5F * size});
    weft_queue_destroy(ctx->destroy, row.entity);
}
