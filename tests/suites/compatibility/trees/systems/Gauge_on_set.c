#include "trees/systems/Gauge_on_set.h"

void trees_Gauge_on_set(const trees_Gauge_on_set_ctx *ctx, weft_entity entity, trees_Gauge *value) {
    (void)ctx, (void)entity;
    value->doubled = 2 * value->level;
}
