/* Solving contacts together, along one axis. Boxes do not turn and have no friction, so the axes are independent, and
 * positions and velocities pose the same problem: change each body's value as little as possible, by least squares
 * weighted with its mass, so that every constraint holds.
 *
 * Constraints against fixed things become bounds, which are handed along the others. That alone solves a stack. Bodies
 * that push one another are then merged into blocks that move as one, and a block is split where it would pull. The
 * best answer is unique, so it does not depend on the order of the constraints. In a rare tangle the search for it is
 * cut short, and the answer holds without being the best. */
#ifndef WEFT_COLLISION_CONSTRAINTS_H
#define WEFT_COLLISION_CONSTRAINTS_H

#include "weft/base.h"

#include <math.h>

/* No index. As the side of a constraint, it is a fixed thing, whose change is zero. */
#define WEFT_COLLISION_NONE UINT32_MAX

/* After so many rounds of merging and splitting, the answer is made to hold even if it is not the best. */
enum { WEFT_COLLISION_BLOCK_ROUNDS = 16 };

/* The change of `high` must exceed that of `low` by at least `least`. */
typedef struct weft_collision_constraint {
    uint32_t low, high;
    double least;
    bool yields; /* against a fixed thing, it gives way where the others leave no room */
    /* The rest is the solver's. */
    bool active;     /* it holds a block together */
    uint32_t next;   /* with the same `low` */
    double possible; /* `least`, or as much of it as there is room for */
} weft_collision_constraint;

/* Bodies that move as one, in terms of the change of their root. */
typedef struct weft_collision_block {
    double mass, moment, low, high;
    uint32_t size, low_pin, high_pin; /* the pins are the members whose bounds those are */
} weft_collision_block;

typedef struct weft_collision_variable {
    double mass;
    double change; /* the answer */
    /* The rest is the solver's. */
    double low, high;
    double forward, backward;   /* what a pass in that direction has brought here */
    uint32_t first;             /* of the constraints between bodies whose `low` this is */
    uint32_t sorted;            /* the variable that has this place in an order from low to high */
    uint32_t degree, edges;     /* a count of constraints, and the exclusive or of their indexes */
    uint32_t parent;            /* towards the root of its block */
    double offset;              /* of its change from the parent's */
    weft_collision_block block; /* of a root */
} weft_collision_variable;

typedef struct weft_collision_problem {
    weft_collision_variable *variables;
    weft_collision_constraint *constraints;
    uint32_t variable_count, constraint_count;
    double tolerance; /* what rounding may have put into a constraint */
} weft_collision_problem;

static inline double weft_collision_min(double a, double b) {
    return b < a ? b : a;
}

static inline double weft_collision_max(double a, double b) {
    return b > a ? b : a;
}

static inline double weft_collision_clamp(double value, double low, double high) {
    return weft_collision_min(weft_collision_max(value, low), high);
}

static inline bool weft_collision_joins_bodies(const weft_collision_constraint *c) {
    return c->low != WEFT_COLLISION_NONE && c->high != WEFT_COLLISION_NONE;
}

/* Loops over the constraints between bodies from low to high, or the other way. */
#define WEFT_COLLISION_EACH_CONSTRAINT(c, p, forwards)                                                                 \
    for (uint32_t c##_place = 0; c##_place < (p)->variable_count; c##_place++)                                         \
        for (weft_collision_constraint * (c) = weft_collision_first_at(p, c##_place, forwards); (c) != NULL;           \
             (c) = weft_collision_constraint_at(p, (c)->next))

static inline weft_collision_constraint *weft_collision_constraint_at(const weft_collision_problem *p, uint32_t index) {
    return index == WEFT_COLLISION_NONE ? NULL : &p->constraints[index];
}

static inline weft_collision_constraint *weft_collision_first_at(const weft_collision_problem *p, uint32_t place,
                                                                 bool forwards) {
    uint32_t variable = p->variables[forwards ? place : p->variable_count - 1 - place].sorted;
    return weft_collision_constraint_at(p, p->variables[variable].first);
}

/* A topological sort. The members of a cycle, which only tangled paths make, go last. */
static inline void weft_collision_sort_variables(const weft_collision_problem *p) {
    weft_collision_variable *v = p->variables;
    for (uint32_t i = 0; i < p->variable_count; i++) {
        v[i].first = WEFT_COLLISION_NONE;
        v[i].degree = 0;
        v[i].low = -HUGE_VAL;
        v[i].high = HUGE_VAL;
    }
    for (uint32_t i = 0; i < p->constraint_count; i++) {
        weft_collision_constraint *c = &p->constraints[i];
        c->active = false;
        if (weft_collision_joins_bodies(c)) {
            c->next = v[c->low].first;
            v[c->low].first = i;
            v[c->high].degree++;
        }
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < p->variable_count; i++) {
        if (v[i].degree == 0) {
            v[count++].sorted = i;
        }
    }
    for (uint32_t place = 0; place < count; place++) {
        for (uint32_t i = v[v[place].sorted].first; i != WEFT_COLLISION_NONE; i = p->constraints[i].next) {
            if (--v[p->constraints[i].high].degree == 0) {
                v[count++].sorted = p->constraints[i].high;
            }
        }
    }
    for (uint32_t i = 0; count < p->variable_count; i++) {
        if (v[i].degree != 0) {
            v[count++].sorted = i;
        }
    }
}

/* Raises `forward` and lowers `backward` until each satisfies the constraints between bodies, within the bounds. */
static inline void weft_collision_propagate(const weft_collision_problem *p) {
    weft_collision_variable *v = p->variables;
    WEFT_COLLISION_EACH_CONSTRAINT(c, p, true) {
        double needed = weft_collision_min(v[c->low].forward + c->possible, v[c->high].high);
        v[c->high].forward = weft_collision_max(v[c->high].forward, needed);
    }
    WEFT_COLLISION_EACH_CONSTRAINT(c, p, false) {
        double needed = weft_collision_max(v[c->high].backward - c->possible, v[c->low].low);
        v[c->low].backward = weft_collision_min(v[c->low].backward, needed);
    }
}

/* Narrows the bounds by the fixed things that yield, or by the others. Demands that conflict meet halfway, and none
 * overrides an earlier bound. */
static inline void weft_collision_narrow(const weft_collision_problem *p, bool yielding, bool through_bodies) {
    weft_collision_variable *v = p->variables;
    for (uint32_t i = 0; i < p->variable_count; i++) {
        v[i].forward = v[i].low;
        v[i].backward = v[i].high;
    }
    for (uint32_t i = 0; i < p->constraint_count; i++) {
        const weft_collision_constraint *c = &p->constraints[i];
        if (c->yields == yielding && c->low == WEFT_COLLISION_NONE) {
            v[c->high].forward = weft_collision_clamp(c->least, v[c->high].forward, v[c->high].high);
        } else if (c->yields == yielding && c->high == WEFT_COLLISION_NONE) {
            v[c->low].backward = weft_collision_clamp(-c->least, v[c->low].low, v[c->low].backward);
        }
    }
    if (through_bodies) {
        weft_collision_propagate(p);
    }
    for (uint32_t i = 0; i < p->variable_count; i++) {
        bool room = v[i].forward <= v[i].backward;
        v[i].low = room ? v[i].forward : (v[i].forward + v[i].backward) / 2;
        v[i].high = room ? v[i].backward : v[i].low;
    }
}

/* Statics come first, then other bodies, then what yields. Afterwards the problem has an answer. */
static inline void weft_collision_find_bounds(const weft_collision_problem *p) {
    const weft_collision_variable *v = p->variables;
    for (uint32_t i = 0; i < p->constraint_count; i++) {
        p->constraints[i].possible = p->constraints[i].least;
    }
    weft_collision_narrow(p, false, false);
    weft_collision_narrow(p, false, true);
    weft_collision_narrow(p, true, true);
    WEFT_COLLISION_EACH_CONSTRAINT(c, p, true) {
        /* The difference of two infinite bounds is a NaN, which the minimum passes over. */
        c->possible = weft_collision_min(c->possible, v[c->high].low - v[c->low].low);
        c->possible = weft_collision_min(c->possible, v[c->high].high - v[c->low].high);
    }
}

/* The root of a variable's block, and the variable's offset from it. */
static inline uint32_t weft_collision_root(const weft_collision_problem *p, uint32_t variable, double *offset) {
    *offset = 0;
    for (; p->variables[variable].parent != variable; variable = p->variables[variable].parent) {
        *offset += p->variables[variable].offset;
    }
    return variable;
}

static inline double weft_collision_change_of(const weft_collision_problem *p, uint32_t variable) {
    double offset = 0;
    const weft_collision_block *block = &p->variables[weft_collision_root(p, variable, &offset)].block;
    return weft_collision_clamp(-block->moment / block->mass, block->low, block->high) + offset;
}

/* Joins two blocks so that the constraint just holds; false if they are one already. */
static inline bool weft_collision_merge(const weft_collision_problem *p, const weft_collision_constraint *c) {
    double low_offset = 0;
    double high_offset = 0;
    uint32_t low = weft_collision_root(p, c->low, &low_offset);
    uint32_t high = weft_collision_root(p, c->high, &high_offset);
    if (low == high) {
        return false;
    }
    bool keep_low = p->variables[low].block.size >= p->variables[high].block.size;
    weft_collision_block *kept = &p->variables[keep_low ? low : high].block;
    weft_collision_variable *joined = &p->variables[keep_low ? high : low];
    joined->parent = keep_low ? low : high;
    joined->offset = (low_offset + c->possible - high_offset) * (keep_low ? 1 : -1);
    kept->size += joined->block.size;
    kept->mass += joined->block.mass;
    kept->moment += joined->block.moment + joined->block.mass * joined->offset;
    if (joined->block.low - joined->offset > kept->low) {
        kept->low = joined->block.low - joined->offset;
        kept->low_pin = joined->block.low_pin;
    }
    if (joined->block.high - joined->offset < kept->high) {
        kept->high = joined->block.high - joined->offset;
        kept->high_pin = joined->block.high_pin;
    }
    return true;
}

static inline double weft_collision_violation(const weft_collision_problem *p, const weft_collision_constraint *c) {
    return c->possible - (weft_collision_change_of(p, c->high) - weft_collision_change_of(p, c->low));
}

/* Makes the blocks of the active constraints, and merges them until none pushes into another. */
static inline void weft_collision_make_blocks(const weft_collision_problem *p, bool forwards) {
    for (uint32_t i = 0; i < p->variable_count; i++) {
        weft_collision_variable *v = &p->variables[i];
        v->parent = i;
        v->block = (weft_collision_block){v->mass, 0, v->low, v->high, 1, i, i};
    }
    WEFT_COLLISION_EACH_CONSTRAINT(c, p, forwards) {
        c->active = c->active && weft_collision_merge(p, c);
    }
    for (bool merged = true; merged; forwards = !forwards) {
        merged = false;
        WEFT_COLLISION_EACH_CONSTRAINT(c, p, forwards) {
            if (!c->active && weft_collision_violation(p, c) > p->tolerance / 1024 && weft_collision_merge(p, c)) {
                merged = c->active = true;
            }
        }
    }
    for (uint32_t i = 0; i < p->variable_count; i++) {
        p->variables[i].change = weft_collision_change_of(p, i);
    }
}

/* Whether a bound of this variable is what holds its block in place. */
static inline bool weft_collision_is_pin(const weft_collision_problem *p, uint32_t variable) {
    double offset = 0;
    const weft_collision_block *block = &p->variables[weft_collision_root(p, variable, &offset)].block;
    double unbounded = -block->moment / block->mass;
    return unbounded > block->high ? block->high_pin == variable : unbounded < block->low && block->low_pin == variable;
}

/* Lets go of the constraints that pull, and says whether there were any. A block is a tree, so the force in each of its
 * constraints is found by taking off leaves. `forward` adds up the force that a variable and its leaves need. */
static inline bool weft_collision_split_blocks(const weft_collision_problem *p) {
    weft_collision_variable *v = p->variables;
    for (uint32_t i = 0; i < p->variable_count; i++) {
        v[i].degree = weft_collision_is_pin(p, i) ? 2 : 0; /* so that a pin is never a leaf */
        v[i].edges = 0;
        v[i].forward = v[i].mass * v[i].change;
    }
    for (uint32_t i = 0; i < p->constraint_count; i++) {
        const weft_collision_constraint *c = &p->constraints[i];
        if (c->active) {
            v[c->low].degree++;
            v[c->low].edges ^= i;
            v[c->high].degree++;
            v[c->high].edges ^= i;
        }
    }
    bool split = false;
    for (uint32_t i = 0; i < p->variable_count; i++) {
        for (uint32_t leaf = i; v[leaf].degree == 1;) {
            weft_collision_constraint *c = &p->constraints[v[leaf].edges];
            uint32_t other = c->low == leaf ? c->high : c->low;
            double push = c->low == leaf ? -v[leaf].forward : v[leaf].forward;
            if (push < -p->tolerance * weft_collision_min(v[leaf].mass, v[other].mass)) {
                c->active = false;
                split = true;
            }
            v[leaf].degree = 0;
            v[other].degree--;
            v[other].edges ^= v[leaf].edges;
            v[other].forward += v[leaf].forward;
            leaf = other;
        }
    }
    return split;
}

/* A constraint that fails inside a block takes the place of its rivals at both ends. Says whether there were any.
 * `degree` marks the ends: 1 for a low one, and 2 for a high one. */
static inline bool weft_collision_rebuild_blocks(const weft_collision_problem *p) {
    weft_collision_variable *v = p->variables;
    bool failed = false;
    for (uint32_t i = 0; i < p->variable_count; i++) {
        v[i].degree = 0;
    }
    WEFT_COLLISION_EACH_CONSTRAINT(c, p, true) {
        if (c->possible - (v[c->high].change - v[c->low].change) > p->tolerance) {
            v[c->low].degree |= 1U;
            v[c->high].degree |= 2U;
            failed = true;
        }
    }
    WEFT_COLLISION_EACH_CONSTRAINT(c, p, true) {
        if ((v[c->low].degree & 1U) != 0 || (v[c->high].degree & 2U) != 0) {
            c->active = c->possible - (v[c->high].change - v[c->low].change) > p->tolerance;
        }
    }
    return failed;
}

/* Sets each variable's `change`. */
static inline void weft_collision_solve_problem(const weft_collision_problem *p) {
    weft_collision_variable *v = p->variables;
    weft_collision_sort_variables(p);
    bool holds = true;
    for (uint32_t i = 0; i < p->constraint_count; i++) {
        holds = holds && p->constraints[i].least <= 0;
    }
    for (uint32_t i = 0; i < p->variable_count; i++) {
        v[i].change = 0;
    }
    if (holds) {
        return;
    }
    weft_collision_find_bounds(p);
    for (int round = 0; round < WEFT_COLLISION_BLOCK_ROUNDS; round++) {
        weft_collision_make_blocks(p, round % 3 != 2); /* varied, so that two wrong answers do not take turns */
        if (!weft_collision_split_blocks(p) && !weft_collision_rebuild_blocks(p)) {
            break;
        }
    }
    /* Pushing only up makes every constraint hold, and so does pushing only down. Their mean favours neither side. */
    for (uint32_t i = 0; i < p->variable_count; i++) {
        v[i].forward = v[i].backward = weft_collision_clamp(v[i].change, v[i].low, v[i].high);
    }
    weft_collision_propagate(p);
    for (uint32_t i = 0; i < p->variable_count; i++) {
        v[i].change = (v[i].forward + v[i].backward) / 2;
    }
}

/* By how much a constraint of a solved problem more than holds. */
static inline double weft_collision_slack(const weft_collision_problem *p, const weft_collision_constraint *c) {
    double low = c->low == WEFT_COLLISION_NONE ? 0 : p->variables[c->low].change;
    double high = c->high == WEFT_COLLISION_NONE ? 0 : p->variables[c->high].change;
    return high - low - c->least;
}

/* Prepares a solved problem for weft_collision_load. Constraints with no more slack than `skin` pass a load on. */
static inline void weft_collision_spread_loads(const weft_collision_problem *p, double skin) {
    weft_collision_variable *v = p->variables;
    for (uint32_t i = 0; i < p->variable_count; i++) {
        v[i].forward = -v[i].change;
        v[i].backward = v[i].change;
    }
    WEFT_COLLISION_EACH_CONSTRAINT(c, p, true) {
        if (weft_collision_slack(p, c) <= skin) {
            v[c->high].forward = weft_collision_max(v[c->high].forward, v[c->low].forward);
        }
    }
    WEFT_COLLISION_EACH_CONSTRAINT(c, p, false) {
        if (weft_collision_slack(p, c) <= skin) {
            v[c->low].backward = weft_collision_max(v[c->low].backward, v[c->high].backward);
        }
    }
}

/* How hard the sides of a constraint without slack press on one another: their overlap, or the furthest that it holds
 * a body back, directly or through others. */
static inline double weft_collision_load(const weft_collision_problem *p, const weft_collision_constraint *c) {
    double low = c->low == WEFT_COLLISION_NONE ? 0 : p->variables[c->low].forward;
    double high = c->high == WEFT_COLLISION_NONE ? 0 : p->variables[c->high].backward;
    return weft_collision_max(c->least, weft_collision_max(low, high));
}

#endif
