/* The narrow phase: where boxes are during a step, and when and on which side two of them first overlap.
 *
 * Times are shares of the step, from 0 to 1. The sums are in doubles, so that a path of any length keeps the precision
 * of its ends. */
#ifndef WEFT_COLLISION_PATH_H
#define WEFT_COLLISION_PATH_H

#include "weft_collision/Collision.h"
#include "weft_collision/Hitbox.h"
#include "weft_collision_constraints.h"
#include "weft_collision_grid.h"

/* A box as edges[axis][side], with the lower side first. */
typedef struct weft_collision_box {
    double edges[2][2];
} weft_collision_box;

/* Along each axis a box heads from `start` for `target`, and from the time `turn` for `end` instead. */
typedef struct weft_collision_path {
    weft_collision_box start, target, end;
    double turn[2];
} weft_collision_path;

/* How two boxes come to overlap. */
typedef struct weft_collision_hit {
    int axis, side; /* the side of the first box on which the second is */
    bool inside;    /* they overlapped from the start, so there is no side of entry */
    double time;    /* when they touch */
    double rank;    /* orders hits by time, with a corner after the faces that it adjoins */
} weft_collision_hit;

static inline double weft_collision_along(weft_math_Vec2 v, int axis) {
    return (double)(axis == 0 ? v.x : v.y);
}

static inline weft_math_Vec2 weft_collision_vec2(const double v[2]) {
    return weft_vec2((float)v[0], (float)v[1]);
}

static inline weft_collision_box weft_collision_box_of(weft_math_Rect rect) {
    return (weft_collision_box){{{(double)rect.min.x, (double)rect.max.x}, {(double)rect.min.y, (double)rect.max.y}}};
}

static inline weft_math_Rect weft_collision_rect_of(weft_collision_box box) {
    return weft_rect(weft_vec2((float)box.edges[0][0], (float)box.edges[1][0]),
                     weft_vec2((float)box.edges[0][1], (float)box.edges[1][1]));
}

static inline weft_collision_box weft_collision_shifted(weft_collision_box box, const double by[2]) {
    for (int axis = 0; axis < 2; axis++) {
        box.edges[axis][0] += by[axis];
        box.edges[axis][1] += by[axis];
    }
    return box;
}

static inline bool weft_collision_same_rect(weft_math_Rect a, weft_math_Rect b) {
    return (a.min.x == b.min.x) & (a.min.y == b.min.y) & (a.max.x == b.max.x) & (a.max.y == b.max.y);
}

/* False for a box with a NaN in it too. */
static inline bool weft_collision_has_area(weft_math_Rect box) {
    return (box.min.x < box.max.x) & (box.min.y < box.max.y);
}

/* A box with no area collides with nothing. The start counts too, since rounding can flatten a very distant target. */
static inline bool weft_collision_sweeps_area(const weft_collision_Hitbox *hitbox) {
    weft_math_Rect box = hitbox->box;
    return weft_collision_has_area(box) ||
           (weft_collision_has_area(hitbox->sweep.start) && box.min.x <= box.max.x && box.min.y <= box.max.y);
}

/* An infinite edge stays where it is. */
static inline double weft_collision_lerp(double from, double to, double share) {
    return from == to || share >= 1 ? to : from + (to - from) * share;
}

static inline weft_collision_box weft_collision_box_at(const weft_collision_path *path, double time) {
    weft_collision_box box;
    for (int axis = 0; axis < 2; axis++) {
        double turn = path->turn[axis];
        double after = time > turn ? (time - turn) / (1 - turn) : 0;
        for (int side = 0; side < 2; side++) {
            double edge = weft_collision_lerp(path->start.edges[axis][side], path->target.edges[axis][side],
                                              weft_collision_min(time, turn));
            box.edges[axis][side] = weft_collision_lerp(edge, path->end.edges[axis][side], time >= 1 ? 1 : after);
        }
    }
    return box;
}

static inline weft_collision_path weft_collision_path_of(const weft_collision_Hitbox *hitbox) {
    return (weft_collision_path){weft_collision_box_of(hitbox->sweep.start),
                                 weft_collision_box_of(hitbox->sweep.target),
                                 weft_collision_box_of(hitbox->box),
                                 {(double)hitbox->sweep.turn.x, (double)hitbox->sweep.turn.y}};
}

static inline weft_math_Rect weft_collision_union(weft_math_Rect a, weft_math_Rect b) {
    return weft_rect(weft_vec2(weft_min(a.min.x, b.min.x), weft_min(a.min.y, b.min.y)),
                     weft_vec2(weft_max(a.max.x, b.max.x), weft_max(a.max.y, b.max.y)));
}

/* A rectangle round all that a box passes over. */
static inline weft_math_Rect weft_collision_cover(const weft_collision_Hitbox *hitbox) {
    weft_math_Rect cover = weft_collision_union(hitbox->sweep.start, hitbox->box);
    if (hitbox->sweep.turn.x != 0 || hitbox->sweep.turn.y != 0) {
        weft_collision_path path = weft_collision_path_of(hitbox);
        for (int axis = 0; axis < 2; axis++) {
            cover = weft_collision_union(cover, weft_collision_rect_of(weft_collision_box_at(&path, path.turn[axis])));
        }
    }
    return cover;
}

/* How far `b` reaches in through one side of `a`. */
static inline double weft_collision_depth(const weft_collision_box *a, const weft_collision_box *b, int axis,
                                          int side) {
    return side == 1 ? a->edges[axis][1] - b->edges[axis][0] : b->edges[axis][1] - a->edges[axis][0];
}

/* The side of `a` by which `b` has the shorter way out along an axis. A tie, to within `skin`, goes to the upper one.
 */
static inline int weft_collision_nearer_side(const weft_collision_box *a, const weft_collision_box *b, int axis,
                                             double skin) {
    return weft_collision_depth(a, b, axis, 1) <= weft_collision_depth(a, b, axis, 0) + skin;
}

static inline double weft_collision_overlap(const weft_collision_box *a, const weft_collision_box *b, int axis) {
    return weft_collision_min(weft_collision_depth(a, b, axis, 0), weft_collision_depth(a, b, axis, 1));
}

static inline bool weft_collision_overlapping(const weft_collision_box *a, const weft_collision_box *b,
                                              const double skin[2]) {
    return weft_collision_overlap(a, b, 0) > skin[0] && weft_collision_overlap(a, b, 1) > skin[1];
}

/* The centre of what two boxes have in common along an axis. */
static inline double weft_collision_middle(const weft_collision_box *a, const weft_collision_box *b, int axis) {
    return (weft_collision_max(a->edges[axis][0], b->edges[axis][0]) +
            weft_collision_min(a->edges[axis][1], b->edges[axis][1])) /
           2;
}

/* The hit of boxes that already overlap, by the shortest way out. A tie goes to x. */
static inline weft_collision_hit weft_collision_hit_inside(const weft_collision_box *a, const weft_collision_box *b,
                                                           const double skin[2]) {
    int axis = weft_collision_overlap(a, b, 1) + skin[0] + skin[1] < weft_collision_overlap(a, b, 0);
    return (weft_collision_hit){
        .axis = axis, .side = weft_collision_nearer_side(a, b, axis, skin[axis]), .inside = true};
}

/* The hit of two boxes that each go straight from [0] to [1], with its times as shares of that way. */
static inline bool weft_collision_sweep_straight(const weft_collision_box a[2], const weft_collision_box b[2],
                                                 const double skin[2], weft_collision_hit *hit) {
    double from[2][2];
    double rate[2][2];
    double enter = -1;
    double leave = 1;
    *hit = (weft_collision_hit){.inside = true};
    for (int axis = 0; axis < 2; axis++) {
        for (int side = 0; side < 2; side++) {
            double before = from[axis][side] = weft_collision_depth(&a[0], &b[0], axis, side);
            double after = weft_collision_depth(&a[1], &b[1], axis, side);
            rate[axis][side] = before == after ? 0 : after - before;
            if (!(before > skin[axis]) && !(after > skin[axis])) {
                return false;
            }
            if (!(after > skin[axis])) {
                leave = weft_collision_min(leave, (skin[axis] - before) / rate[axis][side]);
            } else if (!(before > skin[axis]) && (skin[axis] - before) / rate[axis][side] >= enter) {
                enter = (skin[axis] - before) / rate[axis][side];
                *hit = (weft_collision_hit){.axis = axis, .side = side, .rank = enter};
            }
        }
    }
    if (hit->inside || !(enter < leave)) {
        return hit->inside;
    }
    /* Where corners meet, the seam of two tiles may be what was hit. Then a face comes first, and stops the box short
     * of the corner. A lone corner counts as a top or a bottom, so that a box lands on a ledge. */
    int across = 1 - hit->axis;
    double closing = rate[hit->axis][hit->side];
    for (int side = 0; side < 2; side++) {
        if (from[across][side] + rate[across][side] * enter <= 2 * skin[across] && rate[across][side] > 0) {
            hit->rank += weft_collision_max(skin[across] / rate[across][side], skin[1 - across] / closing);
            hit->side = across == 1 ? side : hit->side;
            hit->axis = 1;
            break;
        }
    }
    hit->time = weft_collision_max(0, -from[hit->axis][hit->side] / rate[hit->axis][hit->side]);
    return true;
}

/* Whether two boxes come to overlap by more than `skin` on both axes, and how they first do. */
static inline bool weft_collision_sweep(const weft_collision_path *a, const weft_collision_path *b,
                                        const double skin[2], weft_collision_hit *hit) {
    const double turns[] = {a->turn[0], a->turn[1], b->turn[0], b->turn[1]};
    weft_collision_box a_leg[2] = {a->start, a->start};
    weft_collision_box b_leg[2] = {b->start, b->start};
    for (double from = 0; from < 1;) {
        double to = 1;
        for (int i = 0; i < 4; i++) {
            to = turns[i] > from ? weft_collision_min(to, turns[i]) : to;
        }
        a_leg[0] = a_leg[1];
        b_leg[0] = b_leg[1];
        a_leg[1] = to < 1 ? weft_collision_box_at(a, to) : a->end;
        b_leg[1] = to < 1 ? weft_collision_box_at(b, to) : b->end;
        if (weft_collision_sweep_straight(a_leg, b_leg, skin, hit)) {
            if (hit->inside) {
                *hit = weft_collision_hit_inside(&a_leg[0], &b_leg[0], skin);
            }
            hit->time = from + (to - from) * hit->time;
            hit->rank = from + (to - from) * hit->rank;
            return true;
        }
        from = to;
    }
    return false;
}

/* A collision's geometry, from boxes that are taken as they are. */
static inline weft_collision_Collision weft_collision_describe(const weft_collision_box *a, const weft_collision_box *b,
                                                               weft_collision_hit hit) {
    double normal[2] = {0, 0};
    normal[hit.axis] = hit.side == 1 ? 1 : -1;
    const double point[2] = {weft_collision_middle(a, b, 0), weft_collision_middle(a, b, 1)};
    return (weft_collision_Collision){.point = weft_collision_vec2(point),
                                      .normal = weft_collision_vec2(normal),
                                      .depth = (float)weft_collision_depth(a, b, hit.axis, hit.side),
                                      .time = (float)hit.time};
}

/* Whether boxes still lie across the side where they met, so that the centre of their overlap is near it. */
static inline bool weft_collision_straddle(const weft_collision_box *a, const weft_collision_box *b,
                                           weft_collision_hit hit) {
    double depth = weft_collision_depth(a, b, hit.axis, hit.side);
    double thinner = weft_collision_min(a->edges[hit.axis][1] - a->edges[hit.axis][0],
                                        b->edges[hit.axis][1] - b->edges[hit.axis][0]);
    return depth > 0 && (hit.inside || depth <= thinner) && weft_collision_overlap(a, b, 1 - hit.axis) > 0;
}

/* Where two boxes touch at the time of their hit. */
static inline weft_math_Vec2 weft_collision_point_of(const weft_collision_path *a, const weft_collision_path *b,
                                                     weft_collision_hit hit) {
    weft_collision_box a_then = weft_collision_box_at(a, hit.time);
    weft_collision_box b_then = weft_collision_box_at(b, hit.time);
    return weft_collision_describe(&a_then, &b_then, hit).point;
}

#endif
