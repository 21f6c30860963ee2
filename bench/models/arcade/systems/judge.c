#include "game/systems/judge.h"
#include "rules.h"

static void begin_episode(const game_judge_ctx *ctx, game_judge_row ship) {
    WEFT_EACH(game_judge_rocks, rock, ctx) {
        weft_queue_destroy(ctx->destroy, rock.entity);
    }
    WEFT_EACH(game_judge_shots, shot, ctx) {
        weft_queue_destroy(ctx->destroy, shot.entity);
    }
    scatter_rocks(ctx->spawn.rock, ctx->res.seed->value, 2 * (uint32_t)ctx->time.tick + 2);
    ship.position->x = START;
    *ship.pilot = (game_Pilot){.rocks = GAME_ROCKS};
}

static inline void game_judge(const game_judge_ctx *ctx, game_judge_row row) {
    int16_t left = 0;
    int done = ++row.pilot->age == LIFETIME;
    WEFT_EACH_BATCH(game_judge_rocks, rocks, ctx) {
        left = (int16_t)(left + (int16_t)rocks.count);
        done |= touches_any(*row.position, rocks.position, rocks.count);
    }
    ctx->res.observation->reward = (float)(row.pilot->rocks - left);
    ctx->res.observation->done = (float)done;
    row.pilot->rocks = left;
    if (done) {
        begin_episode(ctx, row);
    }
}
