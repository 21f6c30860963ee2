#include "game/systems/follow_boxes.h"

static inline void game_follow_boxes(const game_follow_boxes_ctx *ctx, game_follow_boxes_row row) {
    (void)ctx;
    if (row.box->shape) {
        const cpBody *body = cpShapeGetBody(row.box->shape);
        *row.motion = (game_Motion){cpBodyGetPosition(body), cpBodyGetVelocity(body), cpBodyGetAngle(body),
                                    cpBodyGetAngularVelocity(body)};
    }
}
