/* The state of the system `solve` within one step, and how it gathers the bodies and their parts. */
#ifndef WEFT_COLLISION_SOLVER_H
#define WEFT_COLLISION_SOLVER_H

#include "weft_collision/systems/solve.h"
#include "weft_collision_bodies.h"
#include "weft_collision_box.h"
#include "weft_collision_island.h"

/* A pair that ended side by side. It counts if its body was last solved in the same attempt. */
typedef struct weft_collision_result {
    weft_collision_Collision collision;
    weft_collision_Constraint constraint; /* between bodies, which have no corrections yet */
    uint32_t body, attempt;
    bool pressed;
} weft_collision_result;

typedef struct weft_collision_solver {
    const weft_collision_solve_ctx *ctx;
    weft_collision_island island;
    uint32_t *body_of_entity; /* by the index of a handle: a body's index plus one, or zero */
    uint32_t handles;
    weft_math_Rect *reaches; /* of the solid parts */
    weft_collision_result *results;
    uint32_t body_count, pair_count, result_count, pair_room, result_room;
    /* The parts are the bodies' solids, then the fixed solids near those, and from the far end the bodies' others. */
    uint32_t solid_count, part_count, first_other, part_room;
    size_t variable_room, constraint_room;
    uint32_t attempt;
    bool refused; /* memory has run out */
} weft_collision_solver;

static inline bool weft_collision_is_solid(const weft_collision_Collider *collider,
                                           const weft_collision_Hitbox *hitbox) {
    return collider->response == WEFT_COLLISION_RESPONSE_SOLID && weft_collision_sweeps_area(hitbox);
}

static inline bool weft_collision_is_finite(weft_math_Rect rect) {
    return isfinite(rect.max.x - rect.min.x) && isfinite(rect.max.y - rect.min.y);
}

/* Whether a collider is a part of a body. One that is infinite is left to find_pairs. */
static inline bool weft_collision_has_body(const weft_collision_Hitbox *hitbox) {
    return hitbox->sweep.movable && weft_collision_is_finite(hitbox->box) &&
           weft_collision_is_finite(hitbox->sweep.start);
}

static inline uint32_t weft_collision_add_body(weft_collision_solver *s, weft_entity entity) {
    uint32_t *known = &s->body_of_entity[entity.index];
    if (*known == 0) {
        const weft_motion_RigidBody2D *rigid =
            weft_motion_RigidBody2D_lookup_pointer(s->ctx->lookup.rigid_body2d, entity);
        weft_collision_body *body = &s->island.bodies[s->body_count];
        body->entity = entity;
        body->mass = (double)weft_collision_mass(rigid);
        body->carrier = body->confined = body->correction = body->buried = WEFT_COLLISION_NONE;
        body->dirty = true;
        *known = ++s->body_count;
    }
    return *known - 1;
}

static inline void weft_collision_add_part(weft_collision_solver *s, weft_collision_solve_colliders_row row) {
    const weft_collision_Sweep *sweep = &row.hitbox->sweep;
    uint32_t index = weft_collision_is_solid(row.collider, row.hitbox) ? s->solid_count++ : --s->first_other;
    /* The box is fitted at the origin and moved in doubles, so that it keeps its size however far off its target is. */
    weft_transform_Pose2D pose = row.world2d->pose;
    const double position[2] = {(double)pose.position.x, (double)pose.position.y};
    pose.position = weft_vec2(0, 0);
    weft_collision_box target =
        weft_collision_shifted(weft_collision_box_of(weft_collider_box(row.collider, pose)), position);
    s->island.parts[index] = (weft_collision_part){.start = weft_collision_box_of(sweep->start),
                                                   .target = target,
                                                   .entity = row.entity,
                                                   .hitbox = row.hitbox,
                                                   .collider = row.collider,
                                                   .body = weft_collision_add_body(s, sweep->body)};
    weft_collision_body *body = weft_collision_body_of(&s->island, index);
    for (int axis = 0; axis < 2; axis++) {
        const double *edges = s->island.parts[index].start.edges[axis];
        body->way[axis] = (target.edges[axis][0] - edges[0] + target.edges[axis][1] - edges[1]) / 2;
        double distance = weft_collision_max(weft_collision_max(-edges[0], edges[1]), 1.0 / 16);
        body->noise[axis] = weft_collision_max(body->noise[axis], (double)FLT_EPSILON * distance);
    }
    const weft_collision_Confined *confined =
        weft_collision_Confined_lookup_pointer(s->ctx->lookup.confined, row.entity);
    if (confined && weft_entity_equal(row.entity, body->entity) &&
        (confined->edge == WEFT_COLLISION_EDGE_BOUNCE || confined->edge == WEFT_COLLISION_EDGE_CLAMP)) {
        body->confined = index;
    }
}

/* Finds a body's carrier. Each ancestor adds to the rounding of its pose, and a turned one mixes that of the axes. */
static inline void weft_collision_survey_ancestors(const weft_collision_solver *s, weft_collision_body *body) {
    double inherited = 0;
    for (weft_entity above = weft_parent(s->ctx->entities, body->entity); !weft_entity_is_null(above);
         above = weft_parent(s->ctx->entities, above)) {
        const weft_transform_World2D *placed = weft_transform_World2D_lookup_pointer(s->ctx->lookup.world2d, above);
        if (placed) {
            double distance = (double)fabsf(placed->pose.position.x) + (double)fabsf(placed->pose.position.y);
            inherited = weft_collision_max(inherited, (double)FLT_EPSILON * distance + body->noise[0] + body->noise[1]);
        }
        if (body->carrier == WEFT_COLLISION_NONE && above.index < s->handles && s->body_of_entity[above.index] != 0) {
            body->carrier = s->body_of_entity[above.index] - 1;
        }
    }
    body->noise[0] += inherited;
    body->noise[1] += inherited;
}

/* Notes a body's bounce along an axis, unless a later system has moved it away from the edge. */
static inline void weft_collision_note_bounce(const weft_collision_solver *s, weft_collision_body *body,
                                              const weft_collision_EdgeReached *reached, int axis) {
    const weft_collision_part *part = &s->island.parts[body->confined];
    double shift = weft_collision_along(reached->shift, axis);
    double rebound = weft_collision_along(reached->rebound, axis);
    int side = shift < 0 || rebound < 0;
    double edge = s->island.level.edges[axis][side];
    double skin = weft_collision_skin(body->noise[axis] + (double)FLT_EPSILON * fabs(shift));
    if (fabs(part->target.edges[axis][side] - edge) <= skin && fabs(shift + rebound) < HUGE_VAL) {
        double way = edge - part->start.edges[axis][side];
        double turn = way * shift < 0 ? way / (way - shift) : 0;
        body->bounce[axis] = (weft_collision_bounce){shift, turn, (float)rebound};
        body->way[axis] -= shift;
        body->shift[axis] = shift;
        body->turn[axis] = turn;
    }
}

/* Aims the bodies that the edge of the level has stopped at where they were heading. */
static inline void weft_collision_undo_bounces(const weft_collision_solver *s) {
    weft_collision_EdgeReached_span events = s->ctx->events.edge_reached;
    for (size_t i = 0; i < events.count; i++) {
        weft_entity entity = events.items[i].entity;
        uint32_t known = entity.index < s->handles ? s->body_of_entity[entity.index] : 0;
        weft_collision_body *body = known != 0 ? &s->island.bodies[known - 1] : NULL;
        if (body && weft_entity_equal(body->entity, entity) && body->confined != WEFT_COLLISION_NONE &&
            events.items[i].tick == s->ctx->time.tick) {
            weft_collision_note_bounce(s, body, &events.items[i], 0);
            weft_collision_note_bounce(s, body, &events.items[i], 1);
        }
    }
    for (uint32_t i = 0; i < s->part_room && events.count != 0; i++) {
        if (i < s->solid_count || i >= s->first_other) {
            const weft_collision_bounce *bounce = weft_collision_body_of(&s->island, i)->bounce;
            const double back[2] = {-bounce[0].shift, -bounce[1].shift};
            s->island.parts[i].target = weft_collision_shifted(s->island.parts[i].target, back);
        }
    }
}

static inline bool weft_collision_any_fast_bounce(const weft_collision_solve_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.edge_reached.count; i++) {
        weft_math_Vec2 shift = ctx->events.edge_reached.items[i].shift;
        if (shift.x != 0 || shift.y != 0) {
            return true;
        }
    }
    return false;
}

/* False if no body's path can bend, or if memory runs out. */
static inline bool weft_collision_gather_bodies(weft_collision_solver *s) {
    const weft_collision_solve_ctx *ctx = s->ctx;
    uint32_t parts = 0;
    bool solids = false;
    WEFT_EACH(weft_collision_solve_colliders, row, ctx) {
        s->part_room++;
        if (row.hitbox->sweep.movable) {
            uint32_t index = row.hitbox->sweep.body.index;
            s->handles = index < s->handles ? s->handles : index + 1;
            solids = solids || row.collider->response == WEFT_COLLISION_RESPONSE_SOLID;
            parts++;
        }
    }
    if (!solids && (parts == 0 || !weft_collision_any_fast_bounce(ctx))) {
        return false;
    }
    s->body_of_entity = WEFT_SCRATCH(ctx->scratch, uint32_t, s->handles);
    s->island.bodies = WEFT_SCRATCH(ctx->scratch, weft_collision_body, parts);
    s->island.parts = WEFT_SCRATCH(ctx->scratch, weft_collision_part, s->part_room);
    s->reaches = WEFT_SCRATCH(ctx->scratch, weft_math_Rect, s->part_room);
    if (!s->body_of_entity || !s->island.bodies || !s->island.parts || !s->reaches) {
        return false;
    }
    s->first_other = s->part_room;
    WEFT_EACH(weft_collision_solve_colliders, row, ctx) {
        if (weft_collision_has_body(row.hitbox)) {
            weft_collision_add_part(s, row);
        }
    }
    for (uint32_t i = 0; i < s->body_count; i++) {
        weft_collision_survey_ancestors(s, &s->island.bodies[i]);
    }
    weft_collision_undo_bounces(s);
    return true;
}

/* Adds the fixed solids that lie among the bodies' reaches. */
static inline void weft_collision_gather_fixed(weft_collision_solver *s) {
    weft_math_Rect bounds = s->reaches[0];
    for (uint32_t i = 0; i < s->solid_count; i++) {
        bounds = weft_collision_union(bounds, s->reaches[i]);
        s->island.parts[i].first_fixed = WEFT_COLLISION_NONE;
    }
    s->part_count = s->solid_count;
    WEFT_EACH(weft_collision_solve_colliders, row, s->ctx) {
        weft_math_Rect reach = weft_collision_union(row.hitbox->sweep.start, row.hitbox->box);
        if (!weft_collision_has_body(row.hitbox) && weft_rect_overlaps(reach, bounds) &&
            weft_collision_is_solid(row.collider, row.hitbox)) {
            s->reaches[s->part_count] = reach;
            s->island.parts[s->part_count++] =
                (weft_collision_part){.start = weft_collision_box_of(row.hitbox->sweep.start),
                                      .target = weft_collision_box_of(row.hitbox->box),
                                      .entity = row.entity,
                                      .hitbox = row.hitbox,
                                      .collider = row.collider,
                                      .body = WEFT_COLLISION_NONE};
        }
    }
}

#endif
