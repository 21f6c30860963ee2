#include "arena/systems/use_item.h"

#include "arena/Layer.h"
#include "items.h"
#include "weft_collision_grid.h"

static const float NOVA_RADIUS = 9;
static const float NOVA_DAMAGE = 10;

static void set_off_nova(const arena_use_item_ctx *ctx, weft_math_Vec2 centre) {
    WEFT_EACH_NEAR(found, weft_grid_circle(ctx->res.grid, centre, NOVA_RADIUS, ARENA_LAYER_ENEMY | ARENA_LAYER_BOLT)) {
        if (found->layer == ARENA_LAYER_BOLT) {
            weft_queue_destroy(ctx->destroy, found->entity);
        } else {
            arena_Health_points_sum(ctx->sum.health.points, found->entity, -NOVA_DAMAGE);
        }
    }
    ctx->res.session->shake = 0.8F;
}

static void use(const arena_use_item_ctx *ctx, arena_use_item_ships_row ship) {
    arena_Item item = ship.inventory->items.items[0];
    arena_Item_list5_erase(&ship.inventory->items, 0);

    arena_Burst burst = {ship.world2d->pose.position, item_colour(item), .sparks = 30, .speed = 10, .ring = 2.5F};
    if (item == ARENA_ITEM_NOVA) {
        set_off_nova(ctx, burst.position);
        burst = (arena_Burst){burst.position, burst.colour, .sparks = 160, .speed = 34, .ring = NOVA_RADIUS};
    } else if (item == ARENA_ITEM_OVERDRIVE) {
        arena_Overdrive_queue_add(ctx->add.overdrive, ship.entity, arena_Overdrive_default());
    } else {
        WEFT_EACH(arena_use_item_hulls, hull, ctx) {
            hull.health->points = weft_min(hull.health->points + 2, ARENA_HULL_POINTS);
        }
    }
    arena_Burst_emit(ctx->emit.burst, burst);
}

static inline void arena_use_item(const arena_use_item_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.pressed.count; i++) {
        arena_use_item_ships_row ship;
        if (ctx->events.pressed.items[i].button == ARENA_BUTTON_USE && arena_use_item_ships_first(ctx, &ship) &&
            ship.inventory->items.count != 0) {
            use(ctx, ship);
        }
    }
}
