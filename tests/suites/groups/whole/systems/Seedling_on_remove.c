#include "whole/systems/Seedling_on_remove.h"

static inline void whole_Seedling_on_remove(const whole_Seedling_on_remove_ctx *ctx, weft_entity entity,
                                            const whole_Seedling *value) {
    whole_Plant_queue_spawn(ctx->spawn.plant, &(whole_Plant){.seedling = {value->height % 7 + entity.index % 3}});
}
