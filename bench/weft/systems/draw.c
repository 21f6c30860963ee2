#include "bench/systems/draw.h"

static inline void bench_draw(const bench_draw_ctx *ctx, bench_draw_row row) {
    (void)ctx;
    row.sprite->glyph = 2 * row.health->hp > row.health->max ? '@' : 'o';
}
