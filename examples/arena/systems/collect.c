#include "arena/systems/collect.h"

#include "arena/Layer.h"
#include "weft_collision_grid.h"

static inline void arena_collect(const arena_collect_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.collision.count; i++) {
        weft_collision_Collision touch;
        arena_Inventory inventory;
        arena_Pickup pickup;
        arena_Look look;
        if (weft_collision_between(&ctx->events.collision.items[i], ARENA_LAYER_SHIP, ARENA_LAYER_PICKUP, &touch) &&
            arena_Inventory_lookup(ctx->lookup.inventory, touch.a, &inventory) &&
            arena_Pickup_lookup(ctx->lookup.pickup, touch.b, &pickup) &&
            arena_Look_lookup(ctx->lookup.look, touch.b, &look) &&
            arena_Item_list5_push(&inventory.items, pickup.item)) {
            arena_Inventory_store(ctx->store.inventory, touch.a, inventory);
            arena_Burst_emit(ctx->emit.burst, (arena_Burst){touch.point, look.colour, 16, .speed = 7, .ring = 1.5F});
            weft_queue_destroy(ctx->destroy, touch.b);
        }
    }
}
