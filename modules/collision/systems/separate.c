#include "weft_collision/systems/separate.h"

#include "weft_collision_constraints.h"
#include "weft_collision_grid.h"
#include "weft_transform_parents.h"

/* Velocities are solved here and not with the positions, so that the systems before this one see the speed of an
 * impact, and can change it. */

/* Moves a body through its parent's inverse. A long way back cancels most of a position, so what rounding has left of
 * the way is gone in a second move. */
static void weft_collision_move_child(weft_transform_Pose2D parent, weft_math_Vec2 *position, const double shift[2]) {
    weft_math_Vec2 from = weft_pose_apply(parent, *position);
    weft_math_Vec2 to = weft_vec2((float)((double)from.x + shift[0]), (float)((double)from.y + shift[1]));
    *position = weft_vec2_add(*position, weft_pose_shift_to_local(parent, weft_vec2((float)shift[0], (float)shift[1])));
    weft_math_Vec2 rest = weft_vec2_sub(to, weft_pose_apply(parent, *position));
    if (fabsf(rest.x) + fabsf(rest.y) > weft_grid_skin(fabsf(to.x) + fabsf(to.y)) / 2) {
        *position = weft_vec2_add(*position, weft_pose_shift_to_local(parent, rest));
    }
}

/* Without a parent it adds in doubles, for the same reason. */
static void weft_collision_move_body(const weft_collision_separate_ctx *ctx, const weft_collision_Correction *body) {
    weft_transform_Transform2D *transform =
        weft_transform_Transform2D_store_pointer(ctx->store.transform2d, body->entity);
    if (!transform || (body->shift[0] == 0 && body->shift[1] == 0)) {
        return;
    }
    weft_transform_World2D parent;
    if (weft_parent_world_2d(ctx->entities, ctx->lookup.world2d, body->entity, &parent)) {
        weft_collision_move_child(parent.pose, &transform->position, body->shift);
    } else {
        transform->position = weft_vec2((float)((double)transform->position.x + body->shift[0]),
                                        (float)((double)transform->position.y + body->shift[1]));
    }
}

/* A body's velocity, and its part in the problem of one axis. */
typedef struct weft_collision_mover {
    weft_math_Vec2 *velocity;
    uint32_t variable;
} weft_collision_mover;

/* Makes one side of a constraint a variable, unless it is fixed or one already, and gives its speed in the world. */
static double weft_collision_enter_side(const weft_collision_Solution *solution, weft_collision_mover *movers,
                                        weft_collision_problem *problem, const weft_collision_Constraint *constraint,
                                        uint32_t *side) {
    if (*side == WEFT_COLLISION_NONE || !movers[*side].velocity) {
        *side = WEFT_COLLISION_NONE;
        return (double)constraint->speed;
    }
    weft_collision_mover *mover = &movers[*side];
    const weft_collision_Correction *body = &solution->corrections.items[*side];
    if (mover->variable == WEFT_COLLISION_NONE) {
        mover->variable = problem->variable_count++;
        problem->variables[mover->variable].mass = (double)body->mass;
    }
    *side = mover->variable;
    return constraint->axis == 0 ? (double)mover->velocity->x + (double)body->carried.x
                                 : (double)mover->velocity->y + (double)body->carried.y;
}

/* Bodies that touch stop closing, and part at a share of the speed at which they closed. */
static void weft_collision_exchange_momentum(const weft_collision_Solution *solution, weft_collision_mover *movers,
                                             weft_collision_problem problem, int axis) {
    for (uint32_t i = 0; i < solution->corrections.count; i++) {
        movers[i].variable = WEFT_COLLISION_NONE;
    }
    for (uint32_t i = 0; i < solution->constraints.count; i++) {
        const weft_collision_Constraint *given = &solution->constraints.items[i];
        if (given->axis == axis) {
            weft_collision_constraint c = {.low = given->low, .high = given->high, .yields = given->yields};
            double closing = weft_collision_enter_side(solution, movers, &problem, given, &c.low);
            closing -= weft_collision_enter_side(solution, movers, &problem, given, &c.high);
            c.least = closing + weft_collision_max(0, closing) * (double)given->restitution;
            if (fabs(c.least) < HUGE_VAL && c.low != c.high) {
                problem.constraints[problem.constraint_count++] = c;
                problem.tolerance = weft_collision_max(problem.tolerance, fabs(c.least) * 1e-9);
            }
        }
    }
    weft_collision_solve_problem(&problem);
    for (uint32_t i = 0; i < solution->corrections.count; i++) {
        if (movers[i].variable == WEFT_COLLISION_NONE) {
            continue;
        }
        /* A velocity is on top of the carrier's, whose change it must not get twice. */
        uint32_t carrier = solution->corrections.items[i].carrier;
        while (carrier != WEFT_COLLISION_NONE && movers[carrier].variable == WEFT_COLLISION_NONE) {
            carrier = solution->corrections.items[carrier].carrier;
        }
        double change = problem.variables[movers[i].variable].change;
        change -= carrier == WEFT_COLLISION_NONE ? 0 : problem.variables[movers[carrier].variable].change;
        float *speed = axis == 0 ? &movers[i].velocity->x : &movers[i].velocity->y;
        *speed = (float)((double)*speed + change);
    }
}

static inline void weft_collision_separate(const weft_collision_separate_ctx *ctx) {
    weft_collision_Solution *solution = ctx->res.solution;
    uint32_t count = solution->corrections.count;
    if (count == 0) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        weft_collision_move_body(ctx, &solution->corrections.items[i]);
    }
    weft_collision_mover *movers = WEFT_SCRATCH(ctx->scratch, weft_collision_mover, count);
    weft_collision_problem problem = {
        .variables = WEFT_SCRATCH(ctx->scratch, weft_collision_variable, count),
        .constraints = WEFT_SCRATCH(ctx->scratch, weft_collision_constraint, (size_t)solution->constraints.count + 1)};
    if (movers && problem.variables && problem.constraints) {
        for (uint32_t i = 0; i < count; i++) {
            weft_motion_Velocity2D *velocity =
                weft_motion_Velocity2D_store_pointer(ctx->store.velocity2d, solution->corrections.items[i].entity);
            movers[i].velocity = velocity ? &velocity->linear : NULL;
            if (velocity) {
                velocity->linear = weft_vec2_sub(velocity->linear, solution->corrections.items[i].rebound);
            }
        }
        weft_collision_exchange_momentum(solution, movers, problem, 0);
        weft_collision_exchange_momentum(solution, movers, problem, 1);
    }
    weft_collision_Correction_list_clear(ctx->heap, &solution->corrections);
    weft_collision_Constraint_list_clear(ctx->heap, &solution->constraints);
}
