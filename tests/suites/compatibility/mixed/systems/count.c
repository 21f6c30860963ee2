#include "mixed/systems/count.h"

static inline void mixed_count(const mixed_count_ctx *ctx, mixed_count_row row) {
    mixed_Record_queue_run(ctx->run.record, (mixed_Record){row.rotor->trail != NULL});
}
