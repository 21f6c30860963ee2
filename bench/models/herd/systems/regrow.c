#include "game/systems/regrow.h"
#include "rules.h"

#include <stdatomic.h>

enum { CELLS_PER_TASK = 32768 };

typedef struct lists {
    uint8_t *wait;
    game_Claims *first;
    atomic_uint ripe;
} lists;

static void regrow_cells(void *data, size_t first, size_t count) {
    lists *meadow = data;
    uint8_t *restrict wait = meadow->wait;
    game_Claims *restrict claims = meadow->first;
    uint32_t ripe = 0;
    for (size_t cell = first; cell < first + count; cell++) {
        uint8_t grazed = claims[cell].prey != GAME_NOBODY ? GAME_REGROWTH : 0;
        wait[cell] = wait[cell] != 0 ? (uint8_t)(wait[cell] - 1) : grazed;
        ripe += wait[cell] == 0;
        claims[cell].prey = claims[cell].predator = GAME_NOBODY;
    }
    meadow->ripe += ripe;
}

static inline void game_regrow(const game_regrow_ctx *ctx) {
    game_Meadow *meadow = ctx->res.meadow;
    lists cells = {.wait = game_u8_list_edit(ctx->heap, &meadow->wait),
                   .first = game_Claims_list_edit(ctx->heap, &meadow->first)};
    weft_parallel_for(ctx->tasks, meadow->wait.count, CELLS_PER_TASK, regrow_cells, &cells);

    game_Census *census = ctx->res.census;
    uint32_t prey = (uint32_t)game_regrow_prey_count(ctx);
    uint32_t predators = (uint32_t)game_regrow_predators_count(ctx);
    *census = (game_Census){.digest = mix(mix(mix(mix(census->digest, prey), predators), cells.ripe), census->energy)};
}
