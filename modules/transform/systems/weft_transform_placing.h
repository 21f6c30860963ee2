/* Placing hands poses down the hierarchy, and tells motion from jumps on the way. Several systems do it.
 *
 * A step's first placing sets every `start`, so nothing that a step computes from `start` depends on what is transient.
 * Later ones move it only for a jump: a new or marked entity, one under another ancestor, or a descendant of those.
 * Every entity is placed in every run, because a new parent changes none of a child's components. */
#ifndef WEFT_TRANSFORM_PLACING_H
#define WEFT_TRANSFORM_PLACING_H

#include "weft_transform/params/placing.h"
#include "weft_transform_pose.h"

/* Private: when a placing runs. */
typedef enum weft_placing_time {
    WEFT_PLACING_STEP_START,
    WEFT_PLACING_STEPS_DONE,
    WEFT_PLACING_OTHER
} weft_placing_time;

/* Private: whether a position differs by more than the rounding of a reparenting in place. */
static inline bool weft_placing_moved(weft_math_Vec2 from, weft_math_Vec2 to) {
    return fabsf(to.x - from.x) + fabsf(to.y - from.y) > 1e-6F * (1 + fabsf(to.x) + fabsf(to.y));
}

/* Private: takes in what has changed since the steps were done, and says whether that is a teleport. A turn is none, so
 * a ship that follows the mouse in every frame is still smoothed, with all that it swings round. */
static inline bool weft_placing_follow_edit(weft_transform_World2D *placed, weft_transform_Pose2D pose, bool swung) {
    weft_transform_Pose2D old = placed->pose;
    placed->track.turned = pose.rotation != old.rotation || pose.scale.x != old.scale.x || pose.scale.y != old.scale.y;
    if (placed->track.turned || swung) {
        placed->start.position = weft_vec2_add(placed->start.position, weft_vec2_sub(pose.position, old.position));
        placed->start.rotation += pose.rotation - old.rotation;
        placed->start.scale = weft_vec2_add(placed->start.scale, weft_vec2_sub(pose.scale, old.scale));
        placed->track.turned = true;
    }
    return !swung && weft_placing_moved(old.position, pose.position);
}

/* Private: gives one entity its pose. `above` is the track of the ancestor that it is relative to. */
static inline void weft_placing_set(weft_transform_World2D *placed, weft_transform_Pose2D pose, weft_entity space,
                                    weft_transform_Track above, weft_placing_time time) {
    weft_transform_Track *track = &placed->track;
    if (WEFT_LIKELY(placed->continuous && !track->between_steps && !above.restarted &&
                    weft_entity_equal(space, track->space) && pose.scale.x * placed->pose.scale.x > 0 &&
                    pose.scale.y * placed->pose.scale.y > 0)) {
        /* Plain motion, which is nearly all of every placing. The rest would come to the same. */
        placed->pose = pose;
        track->restarted = false;
        if (time == WEFT_PLACING_STEP_START) {
            placed->start = pose;
            track->snaps = !track->shown;
        }
        track->between_steps = time == WEFT_PLACING_STEPS_DONE;
        return;
    }
    bool edited = track->between_steps && weft_placing_follow_edit(placed, pose, above.turned);
    bool jumped = edited || !placed->continuous || above.restarted || !weft_entity_equal(space, track->space);
    bool flipped = (pose.scale.x < 0) != (placed->pose.scale.x < 0) || (pose.scale.y < 0) != (placed->pose.scale.y < 0);
    placed->pose = pose;
    if (jumped || time == WEFT_PLACING_STEP_START) {
        placed->start = pose;
    }
    placed->continuous = true;
    track->space = space;
    track->restarted = jumped;
    track->shown = track->shown && !jumped && !flipped;
    track->snaps = !track->shown || (track->snaps && time != WEFT_PLACING_STEP_START);
    track->between_steps = time == WEFT_PLACING_OTHER ? track->between_steps : time == WEFT_PLACING_STEPS_DONE;
}

/* Private: places every entity. One that has lost its Transform2D is where its parent is, and counts as its own space
 * so that the loss is a jump. */
static inline void weft_placing_run(const weft_transform_placing_param *placing, weft_entities entities,
                                    weft_placing_time time) {
    WEFT_EACH_BATCH(weft_transform_placing_poses, batch, placing) {
        /* The hierarchy comes one row at a time, so the entities of a longer batch have no parents. */
        weft_entity space = batch.count == 1 ? weft_parent(entities, batch.entities[0]) : weft_entity_null();
        const weft_transform_World2D *parent = NULL;
        while (!weft_entity_is_null(space) &&
               (parent = weft_transform_World2D_lookup_pointer(placing->lookup.world2d, space)) == NULL) {
            space = weft_parent(entities, space);
        }
        weft_transform_Track above = parent ? parent->track : weft_transform_Track_default();
        for (size_t i = 0; batch.smooth2d && i < batch.count; i++) {
            batch.world2d[i].continuous = batch.world2d[i].continuous && batch.smooth2d[i].continuous;
            batch.smooth2d[i].continuous = true;
        }
        for (size_t i = 0; i < batch.count; i++) {
            weft_transform_Pose2D local =
                batch.transform2d ? weft_pose_of(&batch.transform2d[i]) : weft_transform_Pose2D_default();
            weft_placing_set(&batch.world2d[i], parent ? weft_pose_combine(parent->pose, local) : local,
                             batch.transform2d ? space : batch.entities[i], above, time);
        }
    }
}

#endif
