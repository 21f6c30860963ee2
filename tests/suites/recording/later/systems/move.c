#include "later/systems/move.h"

static inline void later_move(const later_move_ctx *ctx, later_move_row row) {
    row.position->x += ctx->res.input->speed * (double)ctx->time.dt;
}
