/* What the solver hands on: corrections and constraints to `separate`, and paths to the grid. */
#ifndef WEFT_COLLISION_SOLUTION_H
#define WEFT_COLLISION_SOLUTION_H

#include "weft_collision_solver.h"
#include "weft_transform_parents.h"

/* The velocity that a body's parent gives it. */
static inline weft_math_Vec2 weft_collision_carried(const weft_collision_solve_ctx *ctx, weft_entity entity) {
    weft_transform_World2D parent;
    weft_transform_Transform2D own;
    if (!weft_parent_world_2d(ctx->entities, ctx->lookup.world2d, entity, &parent) ||
        !weft_transform_Transform2D_lookup(ctx->lookup.transform2d, entity, &own) || !(ctx->time.dt > 0)) {
        return weft_vec2(0, 0);
    }
    weft_math_Vec2 way =
        weft_vec2_sub(weft_pose_apply(parent.pose, own.position), weft_pose_apply(parent.start, own.position));
    return weft_vec2_scale(way, 1 / ctx->time.dt);
}

/* The index of a body's correction. It and its carriers get one if they have none. */
static inline uint32_t weft_collision_number(const weft_collision_solver *s, uint32_t body, uint32_t *count) {
    weft_collision_body *first = weft_collision_body_at(&s->island, body);
    for (weft_collision_body *at = first; at && at->correction == WEFT_COLLISION_NONE;
         at = weft_collision_body_at(&s->island, at->carrier)) {
        at->correction = (*count)++;
    }
    return first ? first->correction : WEFT_COLLISION_NONE;
}

static inline bool weft_collision_counts(const weft_collision_solver *s, const weft_collision_result *result) {
    return result->attempt == s->island.bodies[result->body].attempt;
}

/* Lists the constraints on velocities, and numbers the bodies that need a correction. False if memory runs out. */
static inline bool weft_collision_list_constraints(const weft_collision_solver *s, uint32_t *corrections) {
    weft_collision_Constraint_list *list = &s->ctx->res.solution->constraints;
    bool stored = true;
    for (uint32_t i = 0; i < s->result_count && stored; i++) {
        weft_collision_Constraint constraint = s->results[i].constraint;
        if (weft_collision_counts(s, &s->results[i])) {
            constraint.low = weft_collision_number(s, constraint.low, corrections);
            constraint.high = weft_collision_number(s, constraint.high, corrections);
            stored = weft_collision_Constraint_list_push(s->ctx->heap, list, constraint) == WEFT_OK;
        }
    }
    for (uint32_t i = 0; i < s->body_count && stored; i++) {
        const weft_collision_body *body = &s->island.bodies[i];
        if (body->shift[0] != 0 || body->shift[1] != 0 || body->cut[0] != 0 || body->cut[1] != 0 || body->lifted) {
            weft_collision_number(s, i, corrections);
        }
        for (int edge = 0; edge < 4 && stored && body->correction != WEFT_COLLISION_NONE; edge++) {
            if (body->at_edge[edge / 2][edge % 2]) {
                weft_collision_Constraint constraint = {.low = edge % 2 == 1 ? body->correction : WEFT_COLLISION_NONE,
                                                        .high = edge % 2 == 1 ? WEFT_COLLISION_NONE : body->correction,
                                                        .axis = (uint8_t)(edge / 2),
                                                        .yields = true};
                stored = weft_collision_Constraint_list_push(s->ctx->heap, list, constraint) == WEFT_OK;
            }
        }
    }
    return stored;
}

/* How far the solver has put a body from where the systems before it did. */
static inline double weft_collision_displacement(const weft_collision_body *body, int axis) {
    return body->cut[axis] + body->shift[axis] - body->bounce[axis].shift;
}

/* The rebound to take back along an axis, if the body has not reached the edge that gave it. */
static inline float weft_collision_false_rebound(const weft_collision_body *body, int axis) {
    float rebound = body->bounce[axis].rebound;
    double short_by = weft_collision_displacement(body, axis) * (rebound < 0 ? -1 : 1);
    return short_by > weft_collision_skin(body->noise[axis]) ? rebound : 0;
}

/* False if memory runs out. */
static inline bool weft_collision_store_solution(const weft_collision_solver *s) {
    const weft_collision_solve_ctx *ctx = s->ctx;
    uint32_t count = 0;
    if (!weft_collision_list_constraints(s, &count) ||
        weft_collision_Correction_list_resize(ctx->heap, &ctx->res.solution->corrections, count) != WEFT_OK) {
        return false;
    }
    weft_collision_Correction *corrections =
        weft_collision_Correction_list_edit(ctx->heap, &ctx->res.solution->corrections);
    for (uint32_t i = 0; i < s->body_count; i++) {
        const weft_collision_body *body = &s->island.bodies[i];
        const weft_collision_body *carrier = weft_collision_body_at(&s->island, body->carrier);
        if (body->correction != WEFT_COLLISION_NONE) {
            weft_collision_Correction *correction = &corrections[body->correction];
            correction->entity = body->entity;
            correction->carried = weft_collision_carried(ctx, body->entity);
            correction->rebound =
                weft_vec2(weft_collision_false_rebound(body, 0), weft_collision_false_rebound(body, 1));
            correction->mass = (float)body->mass;
            correction->carrier = carrier ? carrier->correction : WEFT_COLLISION_NONE;
            for (int axis = 0; axis < 2; axis++) {
                correction->shift[axis] = body->moved[axis] + weft_collision_displacement(body, axis) -
                                          (carrier ? weft_collision_displacement(carrier, axis) : 0);
            }
        }
    }
    return true;
}

static inline void weft_collision_store_path(const weft_collision_solver *s, uint32_t part) {
    const weft_collision_body *body = weft_collision_body_of(&s->island, part);
    weft_collision_Hitbox *hitbox = s->island.parts[part].hitbox;
    hitbox->sweep.solved = part < s->solid_count;
    hitbox->sweep.plain = false;
    if (body->correction != WEFT_COLLISION_NONE) {
        weft_collision_path path = weft_collision_part_path(&s->island, part);
        hitbox->box = weft_collision_rect_of(path.end);
        hitbox->sweep.start = weft_collision_rect_of(path.start);
        hitbox->sweep.target = weft_collision_rect_of(path.target);
        hitbox->sweep.turn = weft_collision_vec2(path.turn);
    }
}

#endif
