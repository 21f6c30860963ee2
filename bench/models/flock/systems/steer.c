#include "game/systems/steer.h"

#include "mix.h"

/* A search includes its radius, and the rules do not. No squared distance lies between this one's square and RANGE's.
 */
#define SIGHT ((float)GAME_RANGE - 0.001F)

static inline int32_t steered(int32_t speed, int32_t force, int32_t seen, uint32_t random) {
    int32_t wanted = speed + force / (32 * seen) + (int32_t)(random & 7) - (int32_t)(random >> 3 & 7);
    return wanted < -GAME_TOP_SPEED ? -GAME_TOP_SPEED : wanted > GAME_TOP_SPEED ? GAME_TOP_SPEED : wanted;
}

/* Each lane keeps sums of its own. Offsets are zero in the lanes that hold no neighbour, so only velocities are masked.
 */
static inline void game_steer(const game_steer_ctx *ctx, game_steer_row row) {
    int32_t lane_fx[WEFT_LANES] = {0};
    int32_t lane_fy[WEFT_LANES] = {0};
    int32_t lane_seen[WEFT_LANES] = {0};
    WEFT_EACH_BATCH_WITHIN(game_nearby, others, ctx->index.nearby, SIGHT, row.position->x, row.position->y) {
        WEFT_EACH_LANE(i) {
            int32_t pull = others.distance2[i] < GAME_CLOSE * GAME_CLOSE ? -12 : 1;
            int32_t mask = -others.within[i];
            lane_fx[i] += (mask & 8 * others.velocity.x[i]) + pull * (int32_t)others.offset[0][i];
            lane_fy[i] += (mask & 8 * others.velocity.y[i]) + pull * (int32_t)others.offset[1][i];
            lane_seen[i] += others.within[i];
        }
    }
    game_Velocity own = *row.velocity;
    int32_t fx = 0;
    int32_t fy = 0;
    int32_t seen = 0;
    WEFT_EACH_LANE(i) {
        fx += lane_fx[i];
        fy += lane_fy[i];
        seen += lane_seen[i];
    }
    fx -= 8 * seen * own.x;
    fy -= 8 * seen * own.y;
    uint32_t random = mix(row.identity->number, (uint32_t)ctx->time.tick + 4);
    row.velocity->x = steered(own.x, fx, seen, random);
    row.velocity->y = steered(own.y, fy, seen, random >> 8);
}
