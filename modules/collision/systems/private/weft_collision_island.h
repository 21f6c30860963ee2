/* Solving one island: bodies that may reach one another in this step, with the pairs of boxes that may meet.
 *
 * Each pair that meets is held apart by a constraint on the side where it met. The constraints are solved together,
 * which bends paths, so the other pairs are swept again until no more meet. In the end every pair either has a
 * constraint or paths that never overlap, so nothing is inside a solid or beyond it.
 *
 * A path has one bend on each axis, so that of a box which is knocked about several times in a step is approximate, and
 * can lead to constraints that contradict one another. Then the island's bodies go only a part of their way. */
#ifndef WEFT_COLLISION_ISLAND_H
#define WEFT_COLLISION_ISLAND_H

#include "weft_collision/Collider.h"
#include "weft_collision_path.h"

/* A round takes only each body's earliest hit, since that may prevent the later ones. After so many it takes all. */
enum { WEFT_COLLISION_ORDERED_ROUNDS = 24 };

/* How often the way of an island's bodies is halved, before they are kept where they started. */
enum { WEFT_COLLISION_HALVINGS = 8 };

/* What the edge of the level has done to a body in this step, along one axis. The solver takes it out of the body's
 * target and makes it a constraint, so that the path bends at the edge, unless a solid comes first. */
typedef struct weft_collision_bounce {
    double shift, turn;
    float rebound; /* added to the velocity */
} weft_collision_bounce;

/* An entity that collisions can move. */
typedef struct weft_collision_body {
    weft_entity entity;
    double mass;
    double noise[2];  /* how far rounding may misplace its edges */
    double moved[2];  /* by being lifted out of a mass of statics; its parts include this */
    double offset[2]; /* of its start, out of what it overlapped there */
    double way[2];    /* from its start to its target */
    double cut[2];    /* what is added to its target to shorten that way */
    double shift[2];  /* of its end from its target */
    double turn[2];   /* when that shift begins */
    double earliest;  /* the rank of its first hit in this round */
    weft_collision_bounce bounce[2];
    uint32_t carrier;  /* the nearest body above it in the hierarchy */
    uint32_t confined; /* the part that the level holds in */
    uint32_t variable;
    uint32_t island, next, first_body, first_pair; /* a union-find tree, with a list of each at its root */
    uint32_t attempt;                              /* the last in which it was solved */
    uint32_t correction;
    uint32_t buried; /* a fresh part that found no way out of a static */
    bool constrained[2], at_edge[2][2];
    bool changed, dirty, lifted;
} weft_collision_body;

/* A collider, of a body or of none. */
typedef struct weft_collision_part {
    weft_collision_box start, target;
    weft_entity entity;
    weft_collision_Hitbox *hitbox;
    const weft_collision_Collider *collider;
    uint32_t body;
    uint32_t first_fixed; /* of its pairs with parts of no body */
} weft_collision_part;

/* Two solid parts that may meet. `a` has a body. */
typedef struct weft_collision_pair {
    uint32_t a, b;
    uint32_t next, next_fixed;
    weft_collision_hit hit;
    double beyond; /* how much further than `b` the statics reach that `a` has sunk into */
    double load;
    bool meets, held, yields, tight, pressed, broken;
} weft_collision_pair;

typedef struct weft_collision_island {
    weft_collision_body *bodies;
    weft_collision_part *parts;
    weft_collision_pair *pairs;
    weft_collision_problem problem; /* empty, with room for this island */
    weft_collision_box level;
    uint32_t first_body, first_pair;
    bool unsticking; /* time stands still while overlaps from before the step are undone */
} weft_collision_island;

#define WEFT_COLLISION_EACH_BODY(body, island)                                                                         \
    for (weft_collision_body * (body) = weft_collision_body_at(island, (island)->first_body); (body) != NULL;          \
         (body) = weft_collision_body_at(island, (body)->next))

#define WEFT_COLLISION_EACH_PAIR(pair, island)                                                                         \
    for (weft_collision_pair * (pair) = weft_collision_pair_at(island, (island)->first_pair); (pair) != NULL;          \
         (pair) = weft_collision_pair_at(island, (pair)->next))

static inline weft_collision_body *weft_collision_body_at(const weft_collision_island *island, uint32_t index) {
    return index == WEFT_COLLISION_NONE ? NULL : &island->bodies[index];
}

static inline weft_collision_pair *weft_collision_pair_at(const weft_collision_island *island, uint32_t index) {
    return index == WEFT_COLLISION_NONE ? NULL : &island->pairs[index];
}

static inline weft_collision_body *weft_collision_body_of(const weft_collision_island *island, uint32_t part) {
    return weft_collision_body_at(island, island->parts[part].body);
}

static inline weft_collision_box weft_collision_target_of(const weft_collision_island *island, uint32_t part) {
    const weft_collision_part *p = &island->parts[part];
    if (island->unsticking) {
        return p->start;
    }
    return p->body == WEFT_COLLISION_NONE ? p->target : weft_collision_shifted(p->target, island->bodies[p->body].cut);
}

static inline double weft_collision_edge_shift(const weft_collision_island *island, const weft_collision_body *body,
                                               int axis) {
    return island->unsticking ? 0 : body->bounce[axis].shift;
}

static inline weft_collision_path weft_collision_part_path(const weft_collision_island *island, uint32_t part) {
    const weft_collision_body *body = weft_collision_body_of(island, part);
    weft_collision_box target = weft_collision_target_of(island, part);
    if (!body) {
        return (weft_collision_path){island->parts[part].start, target, target, {0, 0}};
    }
    return (weft_collision_path){weft_collision_shifted(island->parts[part].start, body->offset),
                                 target,
                                 weft_collision_shifted(target, body->shift),
                                 {body->turn[0], body->turn[1]}};
}

/* Boxes that are nearer than this touch, and those that overlap by no more than this only touch. */
static inline double weft_collision_skin(double noise) {
    return (double)weft_grid_skin((float)(noise / (double)FLT_EPSILON));
}

static inline double weft_collision_pair_skin(const weft_collision_island *island, const weft_collision_pair *pair,
                                              int axis) {
    const weft_collision_body *b = weft_collision_body_of(island, pair->b);
    double noise = weft_collision_body_of(island, pair->a)->noise[axis];
    return weft_collision_skin(weft_collision_max(noise, b ? b->noise[axis] : 0));
}

/* Follows a way out of the static `from` through the statics that adjoin it and that the box has sunk into too. Gives
 * how much longer they make the way. It is infinite if another static bars it, as a floor's next tile does. */
static inline double weft_collision_way_beyond(const weft_collision_island *island, const weft_collision_pair *from,
                                               const weft_collision_box *box, const double skin[2],
                                               weft_collision_hit way) {
    const weft_collision_box *first = &island->parts[from->b].start;
    int across = 1 - way.axis;
    double line = weft_collision_middle(box, first, across);
    double outwards = way.side == 1 ? -1 : 1;
    double face = first->edges[way.axis][1 - way.side] * outwards;
    double beyond = 0;
    for (uint32_t at = island->parts[from->a].first_fixed; at != WEFT_COLLISION_NONE;) {
        const weft_collision_box *other = &island->parts[island->pairs[at].b].start;
        double back = other->edges[way.axis][way.side] * outwards - face;
        double front = other->edges[way.axis][1 - way.side] * outwards - face;
        at = island->pairs[at].next_fixed;
        if (back <= beyond + skin[way.axis] && front > beyond + skin[way.axis] &&
            other->edges[across][0] - skin[across] <= line && line <= other->edges[across][1] + skin[across]) {
            if (!weft_collision_overlapping(box, other, skin)) {
                return HUGE_VAL;
            }
            beyond = front;
            at = island->parts[from->a].first_fixed;
        }
    }
    return beyond;
}

/* Picks the shortest way out of a static that is not barred. If all are, the hit stays the shortest of those. */
static inline void weft_collision_find_way_out(const weft_collision_island *island, weft_collision_pair *pair,
                                               const weft_collision_box *box, const double skin[2]) {
    double shortest = HUGE_VAL;
    for (int i = 0; i < 4; i++) {
        weft_collision_hit way = {.axis = i / 2, .side = 1 - i % 2, .inside = true, .rank = -1};
        double beyond = weft_collision_way_beyond(island, pair, box, skin, way);
        double length = weft_collision_depth(box, &island->parts[pair->b].start, way.axis, way.side) + beyond;
        if (length + skin[0] + skin[1] < shortest) {
            shortest = length;
            pair->hit = way;
            pair->beyond = beyond;
        }
    }
}

/* Whether a pair starts side by side or overlapping. Such a pair is held from the first round, even if both sides move
 * alike so far, so that a stack of any height takes one round. */
static inline bool weft_collision_starts_together(const weft_collision_island *island, weft_collision_pair *pair,
                                                  const weft_collision_box *a, const weft_collision_box *b,
                                                  const double skin[2]) {
    const double overlap[2] = {weft_collision_overlap(a, b, 0), weft_collision_overlap(a, b, 1)};
    if (overlap[0] > skin[0] && overlap[1] > skin[1]) {
        pair->hit = weft_collision_hit_inside(a, b, skin);
        pair->hit.rank = -1;
        if (island->parts[pair->b].body == WEFT_COLLISION_NONE) {
            weft_collision_find_way_out(island, pair, a, skin);
        }
        /* Between two boxes that are infinite, no way is. */
        return fabs(weft_collision_depth(a, b, pair->hit.axis, pair->hit.side)) < HUGE_VAL;
    }
    for (int axis = 0; axis < 2; axis++) {
        if (overlap[axis] >= -skin[axis] && overlap[1 - axis] > skin[1 - axis]) {
            pair->hit =
                (weft_collision_hit){.axis = axis, .side = weft_collision_nearer_side(a, b, axis, 0), .rank = -1};
            return true;
        }
    }
    return false;
}

/* Sweeps the pairs whose paths have changed, and notes each body's earliest hit. */
static inline void weft_collision_find_hits(const weft_collision_island *island, bool first_round) {
    WEFT_COLLISION_EACH_BODY(body, island) {
        body->earliest = HUGE_VAL;
    }
    WEFT_COLLISION_EACH_PAIR(pair, island) {
        weft_collision_body *a = weft_collision_body_of(island, pair->a);
        weft_collision_body *b = weft_collision_body_of(island, pair->b);
        b = b ? b : a;
        if (!pair->held && (a->changed || b->changed)) {
            const double skin[2] = {weft_collision_pair_skin(island, pair, 0),
                                    weft_collision_pair_skin(island, pair, 1)};
            weft_collision_path a_path = weft_collision_part_path(island, pair->a);
            weft_collision_path b_path = weft_collision_part_path(island, pair->b);
            pair->meets =
                (first_round && weft_collision_starts_together(island, pair, &a_path.start, &b_path.start, skin)) ||
                (weft_collision_sweep(&a_path, &b_path, skin, &pair->hit) &&
                 !(pair->hit.inside && pair->hit.rank == 0));
        }
        if (!pair->held && pair->meets) {
            a->earliest = weft_collision_min(a->earliest, pair->hit.rank);
            b->earliest = weft_collision_min(b->earliest, pair->hit.rank);
        }
    }
    WEFT_COLLISION_EACH_BODY(body, island) {
        body->changed = false;
    }
}

/* Holds the pairs whose hit is the earliest of both sides, or all that meet. Gives a bit for each axis that gained one.
 * A fixed thing that moves in on a body, or overlaps it already, yields, so that it presses nothing through a wall. */
static inline unsigned weft_collision_hold_hits(const weft_collision_island *island, bool all) {
    unsigned axes = 0;
    WEFT_COLLISION_EACH_PAIR(pair, island) {
        const weft_collision_body *a = weft_collision_body_of(island, pair->a);
        const weft_collision_body *b = weft_collision_body_of(island, pair->b);
        if (!pair->held && pair->meets &&
            (all || (pair->hit.rank <= a->earliest && (!b || pair->hit.rank <= b->earliest)))) {
            const weft_collision_part *other = &island->parts[pair->b];
            double from = other->start.edges[pair->hit.axis][1 - pair->hit.side];
            double to = other->target.edges[pair->hit.axis][1 - pair->hit.side];
            pair->held = true;
            pair->yields =
                !b && ((pair->hit.inside && pair->hit.rank < 0) || (pair->hit.side == 1 ? to < from : to > from));
            axes |= 1U << pair->hit.axis;
        }
    }
    return axes;
}

static inline void weft_collision_constrain(weft_collision_problem *problem, uint32_t own, uint32_t other, int side,
                                            double least, bool yields) {
    problem->constraints[problem->constraint_count++] = (weft_collision_constraint){
        .low = side == 1 ? own : other, .high = side == 1 ? other : own, .least = least, .yields = yields};
}

/* A still solid that a body overlaps yields no further: whatever presses on the body, it goes no deeper in. */
static inline void weft_collision_bar_way_in(const weft_collision_island *island, const weft_collision_pair *pair,
                                             weft_collision_problem *problem) {
    const weft_collision_part *other = &island->parts[pair->b];
    int axis = pair->hit.axis;
    int side = pair->hit.side;
    if (other->start.edges[axis][1 - side] == other->target.edges[axis][1 - side]) {
        weft_collision_path path = weft_collision_part_path(island, pair->a);
        double deeper = path.target.edges[axis][side] - path.start.edges[axis][side];
        weft_collision_constrain(problem, weft_collision_body_of(island, pair->a)->variable, WEFT_COLLISION_NONE, side,
                                 side == 1 ? deeper : -deeper, false);
    }
}

/* The held pairs come first, in order. Then come the edges of the level, which stop a push but add none. */
static inline weft_collision_problem weft_collision_pose_problem(const weft_collision_island *island, int axis) {
    weft_collision_problem problem = island->problem;
    WEFT_COLLISION_EACH_BODY(body, island) {
        body->variable = problem.variable_count++;
        body->constrained[axis] = false;
        problem.variables[body->variable].mass = body->mass;
        problem.tolerance = weft_collision_max(problem.tolerance, body->noise[axis]);
    }
    WEFT_COLLISION_EACH_PAIR(pair, island) {
        if (pair->held && pair->hit.axis == axis) {
            weft_collision_body *a = weft_collision_body_of(island, pair->a);
            weft_collision_body *b = weft_collision_body_of(island, pair->b);
            weft_collision_box a_target = weft_collision_target_of(island, pair->a);
            weft_collision_box b_target = weft_collision_target_of(island, pair->b);
            double depth = weft_collision_depth(&a_target, &b_target, axis, pair->hit.side);
            weft_collision_constrain(&problem, a->variable, b ? b->variable : WEFT_COLLISION_NONE, pair->hit.side,
                                     depth + pair->beyond, pair->yields);
            a->constrained[axis] = (b ? b : a)->constrained[axis] = true;
        }
    }
    WEFT_COLLISION_EACH_BODY(body, island) {
        for (int side = 0; side < 2 && body->confined != WEFT_COLLISION_NONE; side++) {
            double outwards = side == 1 ? 1 : -1;
            double outside =
                weft_collision_target_of(island, body->confined).edges[axis][side] - island->level.edges[axis][side];
            double push = -weft_collision_edge_shift(island, body, axis);
            weft_collision_constrain(&problem, body->variable, WEFT_COLLISION_NONE, side,
                                     weft_collision_min(push * outwards, outside * outwards), true);
        }
    }
    WEFT_COLLISION_EACH_PAIR(pair, island) {
        if (pair->held && pair->yields && pair->hit.axis == axis) {
            weft_collision_bar_way_in(island, pair, &problem);
        }
    }
    return problem;
}

/* A body leaves its straight way when it first meets something that is in that way, or that ends up pushing it.
 * `earliest` collects that time. */
static inline void weft_collision_read_loads(const weft_collision_island *island, const weft_collision_problem *problem,
                                             int axis) {
    double skin = weft_collision_skin(problem->tolerance);
    weft_collision_spread_loads(problem, skin);
    WEFT_COLLISION_EACH_BODY(body, island) {
        body->earliest = weft_collision_edge_shift(island, body, axis) != 0 ? body->bounce[axis].turn : 1;
    }
    const weft_collision_constraint *c = problem->constraints;
    WEFT_COLLISION_EACH_PAIR(pair, island) {
        if (pair->held && pair->hit.axis == axis) {
            pair->tight = weft_collision_slack(problem, c) <= skin;
            pair->broken = weft_collision_slack(problem, c) < -skin;
            pair->load = weft_collision_load(problem, c);
            /* A load passes from body to body, so it may be the rounding of any in the island. */
            pair->pressed = pair->tight && pair->load > problem->tolerance;
            bool in_the_way = c++->least > skin;
            weft_collision_body *low = weft_collision_body_of(island, pair->hit.side == 1 ? pair->a : pair->b);
            weft_collision_body *high = weft_collision_body_of(island, pair->hit.side == 1 ? pair->b : pair->a);
            if (low && (in_the_way || (pair->tight && problem->variables[low->variable].change < 0))) {
                low->earliest = weft_collision_min(low->earliest, pair->hit.time);
            }
            if (high && (in_the_way || (pair->tight && problem->variables[high->variable].change > 0))) {
                high->earliest = weft_collision_min(high->earliest, pair->hit.time);
            }
        }
    }
    WEFT_COLLISION_EACH_BODY(body, island) {
        for (int side = 0; side < 2 && body->confined != WEFT_COLLISION_NONE; side++) {
            double edge = weft_collision_target_of(island, body->confined).edges[axis][side];
            double gap = edge + problem->variables[body->variable].change - island->level.edges[axis][side];
            body->at_edge[axis][side] = body->constrained[axis] && fabs(gap) <= skin;
        }
    }
}

/* A body that nothing holds on this axis goes with its carrier. */
static inline void weft_collision_solve_axis(const weft_collision_island *island, int axis) {
    weft_collision_problem problem = weft_collision_pose_problem(island, axis);
    weft_collision_solve_problem(&problem);
    weft_collision_read_loads(island, &problem, axis);
    WEFT_COLLISION_EACH_BODY(body, island) {
        const weft_collision_body *leader = body;
        while (!leader->constrained[axis] && leader->carrier != WEFT_COLLISION_NONE) {
            leader = &island->bodies[leader->carrier];
        }
        double shift = problem.variables[leader->variable].change + (weft_collision_edge_shift(island, body, axis) -
                                                                     weft_collision_edge_shift(island, leader, axis));
        double turn = shift != 0 && leader->earliest < 1 ? leader->earliest : 0;
        body->changed = body->changed || shift != body->shift[axis] || turn != body->turn[axis];
        body->shift[axis] = shift;
        body->turn[axis] = turn;
    }
}

static inline void weft_collision_run_rounds(const weft_collision_island *island) {
    unsigned axes = 0; /* a bit for each that is to be solved */
    WEFT_COLLISION_EACH_BODY(body, island) {
        for (int axis = 0; axis < 2; axis++) {
            body->shift[axis] = body->turn[axis] = 0;
            body->constrained[axis] = body->at_edge[axis][0] = body->at_edge[axis][1] = false;
            axes |= weft_collision_edge_shift(island, body, axis) != 0 ? 1U << axis : 0;
        }
        body->changed = true;
    }
    WEFT_COLLISION_EACH_PAIR(pair, island) {
        pair->held = pair->tight = pair->pressed = pair->broken = false;
        pair->beyond = 0;
    }
    for (uint32_t round = 0;; round++) {
        for (int axis = 0; axis < 2; axis++) {
            if ((axes >> axis & 1U) != 0) {
                weft_collision_solve_axis(island, axis);
            }
        }
        weft_collision_find_hits(island, round == 0);
        axes = weft_collision_hold_hits(island, round >= WEFT_COLLISION_ORDERED_ROUNDS);
        if (axes == 0) {
            return;
        }
    }
}

static inline bool weft_collision_starts_overlapping(const weft_collision_island *island) {
    WEFT_COLLISION_EACH_PAIR(pair, island) {
        const double skin[2] = {weft_collision_pair_skin(island, pair, 0), weft_collision_pair_skin(island, pair, 1)};
        if (weft_collision_overlapping(&island->parts[pair->a].start, &island->parts[pair->b].start, skin)) {
            return true;
        }
    }
    return false;
}

/* Whether constraints that must hold do not. Between bodies that is no surprise if some had no room at the start. */
static inline bool weft_collision_contradicts(const weft_collision_island *island, bool only_statics) {
    bool broken = false;
    WEFT_COLLISION_EACH_PAIR(pair, island) {
        if (pair->broken && !pair->yields && island->parts[pair->b].body == WEFT_COLLISION_NONE) {
            return true;
        }
        only_statics = only_statics || (pair->held && !pair->yields && pair->hit.inside && pair->hit.rank < 0);
        broken = broken || (pair->broken && !pair->yields);
    }
    return broken && !only_statics;
}

/* Boxes that overlap from the start first get starts that do not. Their targets stay, so a box that is leaving another
 * anyway is not pushed. */
static inline void weft_collision_solve_island(weft_collision_island *island) {
    WEFT_COLLISION_EACH_BODY(body, island) {
        body->offset[0] = body->offset[1] = body->cut[0] = body->cut[1] = 0;
    }
    if (weft_collision_starts_overlapping(island)) {
        island->unsticking = true;
        weft_collision_run_rounds(island);
        island->unsticking = false;
        bool sound = !weft_collision_contradicts(island, true);
        WEFT_COLLISION_EACH_BODY(body, island) {
            body->offset[0] = sound ? body->shift[0] : 0;
            body->offset[1] = sound ? body->shift[1] : 0;
        }
    }
    weft_collision_run_rounds(island);
    for (int halved = 1; halved <= WEFT_COLLISION_HALVINGS && weft_collision_contradicts(island, false); halved++) {
        WEFT_COLLISION_EACH_BODY(body, island) {
            for (int axis = 0; axis < 2; axis++) {
                double all = body->offset[axis] - body->way[axis];
                body->cut[axis] = halved < WEFT_COLLISION_HALVINGS ? (body->cut[axis] + all) / 2 : all;
            }
        }
        weft_collision_run_rounds(island);
    }
}

#endif
