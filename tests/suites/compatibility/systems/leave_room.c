#include "game/systems/leave_room.h"
#include "weft_transform_live.h"

static inline void game_leave_room(const game_leave_room_ctx *ctx) {
    game_leave_room_things_row row;
    if (game_leave_room_things_get(ctx, ctx->res.script->target, &row)) {
        weft_shift_in_world_2d(ctx->entities, ctx->lookup.world2d, row.entity, row.transform2d, weft_vec2(3, 0));
        weft_shift_in_world_3d(ctx->entities, ctx->lookup.world3d, row.entity, row.transform3d, weft_vec3(3, 0, 0));
        weft_transform_Pose2D pose = weft_live_pose_2d(ctx->entities, ctx->lookup.transform2d, row.entity);
        ctx->res.script->answer = (int64_t)pose.position.x;
        weft_queue_reparent_in_place(ctx->call, row.entity, weft_entity_null());
    }
}
