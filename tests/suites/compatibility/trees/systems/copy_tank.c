#include "trees/systems/copy_tank.h"

void trees_copy_tank(const trees_copy_tank_ctx *ctx) {
    weft_entity copy = weft_queue_clone_tree(ctx->clone, weft_find_path(ctx->entities, weft_entity_null(), "tank"));
    weft_queue_set_local_name(ctx->rename, copy, weft_queued(ctx->entities, copy) ? "queued" : "not queued");
}
