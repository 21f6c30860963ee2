#include "game/systems/sort.h"
#include "weft_math_random.h"

static inline void game_sort(const game_sort_ctx *ctx, game_sort_row row) {
    /* It counts all that is wrong: memory that is not zero, is misaligned, or is handed out twice. */
    size_t count = (size_t)row.source->slot * 4;
    uint64_t *first = WEFT_SCRATCH(ctx->room.scratch, uint64_t, count + 1);
    unsigned char *second = weft_scratch_alloc(ctx->room.scratch, count + 1, 1, 256);
    if (!first || !second) {
        return;
    }
    uint32_t rubbish = (uintptr_t)second % 256 != 0;
    for (size_t i = 0; i <= count; i++) {
        rubbish += first[i] != 0 || second[i] != 0;
        first[i] = UINT64_MAX;
        second[i] = 1;
    }
    rubbish += first[count] != UINT64_MAX || first[0] != UINT64_MAX;
    game_Seen_rubbish_sum(ctx->sum.seen.rubbish, rubbish);
    weft_math_Random generator = weft_random_keyed(9, row.entity.index, ctx->time.frame);
    game_Seen_draws_sum(ctx->sum.seen.draws, weft_random_bits(&generator));
}
