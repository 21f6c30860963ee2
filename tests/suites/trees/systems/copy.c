#include "game/systems/copy.h"

void game_copy(const game_copy_ctx *ctx) {
    game_Order *order = ctx->res.order;
    order->copy = weft_queue_clone_tree(ctx->clone, order->root);
    game_Part_queue_add(ctx->add.part, order->copy, (game_Part){.peer = order->root});
    weft_entity asked[] = {order->copy, order->root, order->other, weft_entity_null()};
    for (size_t i = 0; i < 4; i++) {
        order->queued[i] = weft_queued(ctx->entities, asked[i]);
    }
}
