#ifndef WATCHING_H
#define WATCHING_H

#include "game/params/watching.h"
#include "weft_transform_live.h"

/* Counts the world transforms that differ from what the local ones give now. Nothing here is turned in space. */
static inline void count_wrong_poses(const game_watching_param *param, weft_entities entities) {
    WEFT_EACH(game_watching_placed, row, param) {
        weft_transform_Pose2D live = weft_live_pose_2d(entities, param->lookup.transform2d, row.entity);
        float x = 0;
        for (weft_entity at = row.entity; !weft_entity_is_null(at); at = weft_parent(entities, at)) {
            weft_transform_Transform3D own;
            x += weft_transform_Transform3D_lookup(param->lookup.transform3d, at, &own) ? own.position.x : 0;
        }
        weft_transform_Pose2D seen = row.world2d->pose;
        param->res.watch->seen++;
        param->res.watch->wrong += seen.position.x != live.position.x || seen.position.y != live.position.y ||
                                   seen.rotation != live.rotation || row.world3d->matrix.m[12] != x;
    }
}

#endif
