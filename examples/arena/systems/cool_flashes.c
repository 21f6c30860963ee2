#include "arena/systems/cool_flashes.h"

#include "weft_math_scalar.h"

static inline void arena_cool_flashes(const arena_cool_flashes_ctx *ctx, arena_cool_flashes_row row) {
    row.look->flash = weft_max(0, row.look->flash - 5 * ctx->time.dt);
}
