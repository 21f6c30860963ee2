/* Builds and frees Chipmunk's objects. The hooks for a new value and for a loaded one share these. */
#ifndef BRIDGE_H
#define BRIDGE_H

#include "game/Box.h"
#include "game/Motion.h"
#include "game/Physics.h"

static inline void open_space(game_Physics *physics) {
    physics->space = cpSpaceNew();
    cpSpaceSetCollisionSlop(physics->space, 0.005); /* the default of 0.1 suits pixels, not metres */
}

/* Chipmunk aborts on a body that has no size, so such a box gets no shape. */
static inline cpShape *build_box(cpSpace *space, const game_Box *box, const game_Motion *motion) {
    cpFloat moment = cpMomentForBox(box->mass, box->size.x, box->size.y);
    if (!motion || !(box->size.x > 0 && box->size.y > 0) || !isfinite(moment)) {
        return NULL;
    }
    cpBody *body = moment > 0 ? cpBodyNew(box->mass, moment) : cpBodyNewStatic();
    cpBodySetPosition(body, motion->position);
    cpBodySetVelocity(body, motion->velocity);
    cpBodySetAngle(body, motion->angle);
    cpBodySetAngularVelocity(body, motion->spin);
    cpShape *shape = cpBoxShapeNew(cpSpaceAddBody(space, body), box->size.x, box->size.y, 0);
    cpShapeSetFriction(shape, 0.8);
    return cpSpaceAddShape(space, shape);
}

static inline void free_box(cpSpace *space, cpShape *shape) {
    if (shape) {
        cpBody *body = cpShapeGetBody(shape);
        cpSpaceRemoveShape(space, shape);
        cpSpaceRemoveBody(space, body);
        cpShapeFree(shape);
        cpBodyFree(body);
    }
}

#endif
