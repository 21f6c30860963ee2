/* Searching the grid, and sorting its collisions by layer. Any number of threads may search at once.
 *
 *     WEFT_EACH_NEAR(hit, weft_grid_circle(ctx->res.grid, centre, 5, GAME_LAYER_ENEMY)) {
 *         ... hit->entity, hit->box ...
 *     }
 *
 * A large box is in several cells. It is found once: in the first cell that it shares with the area. */
#ifndef WEFT_COLLISION_GRID_H
#define WEFT_COLLISION_GRID_H

#include "weft_collision/Collision.h"
#include "weft_collision/CollisionEnded.h"
#include "weft_collision/CollisionStarted.h"
#include "weft_collision/Grid.h"
#include "weft_collision/constants.h"
#include "weft_math_plane.h"

#include <float.h>

/* A box that a search has found. It lasts until the grid is next built. */
typedef const weft_collision_Entry *weft_grid_found;

/* Loops over what a search finds, each a weft_grid_found. */
#define WEFT_EACH_NEAR(entry, search)                                                                                  \
    for (weft_grid_search entry##_search = (search); entry##_search.grid; entry##_search.grid = NULL)                  \
        for (weft_grid_found entry; weft_grid_next(&entry##_search, &(entry));)

/* Private: a block of cells, the last column and row included. */
typedef struct weft_grid_cells {
    uint32_t first_column, first_row, last_column, last_row;
} weft_grid_cells;

/* A search under way. Its members are private. Cells of one row lie side by side, so it takes a row of the block at a
 * time. */
typedef struct weft_grid_search {
    const weft_collision_Grid *grid;
    weft_math_Rect area;
    weft_math_Vec2 centre;
    float radius; /* negative for a rectangle */
    bool swept;   /* it is for `box` on its way along `motion` */
    weft_math_Rect box;
    weft_math_Vec2 motion;
    uint32_t layers;
    weft_grid_cells cells;
    uint32_t next_row;
    uint32_t wanted; /* the WEFT_COLLISION_FIRST_ bits that an entry needs beyond the row's first cell */
    uint32_t at, first_cell_end, end;
} weft_grid_search;

/* Where a ray or a swept box first meets a collider. */
typedef struct weft_grid_hit {
    weft_grid_found found;
    float share;           /* of the motion that lies before the hit */
    weft_math_Vec2 point;  /* the centre of where they touch */
    weft_math_Vec2 normal; /* out of the side that was hit; zero if the search began inside the collider */
} weft_grid_hit;

/* Private: the column or row of a place. The outermost of each stretch take all that lies beyond them. */
WEFT_INLINE uint32_t weft_grid_line(float place, float origin, float cells_per_metre, uint32_t lines,
                                    weft_collision_Stretch_list stretches) {
    uint32_t first = 0;
    for (uint32_t low = 0, high = stretches.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        weft_collision_Stretch stretch = stretches.items[middle];
        if (stretch.first <= first || stretch.first >= lines) {
            break; /* a damaged grid */
        }
        if (place >= stretch.from) {
            origin = stretch.from;
            first = stretch.first;
            low = middle + 1;
        } else {
            lines = stretch.first;
            high = middle;
        }
    }
    float last = (float)(int32_t)(lines - 1 - first);
    return first + (uint32_t)(int32_t)weft_clamp((place - origin) * cells_per_metre, 0, last);
}

/* Private: the cells that a rectangle touches, in a grid that has some. */
WEFT_INLINE weft_grid_cells weft_grid_cells_of(const weft_collision_Grid *grid, weft_math_Rect rect) {
    float scale = grid->cells_per_metre;
    weft_grid_cells cells = {weft_grid_line(rect.min.x, grid->origin.x, scale, grid->columns, grid->column_stretches),
                             weft_grid_line(rect.min.y, grid->origin.y, scale, grid->rows, grid->row_stretches),
                             weft_grid_line(rect.max.x, grid->origin.x, scale, grid->columns, grid->column_stretches),
                             weft_grid_line(rect.max.y, grid->origin.y, scale, grid->rows, grid->row_stretches)};
    return cells;
}

/* Searches for the boxes on any of `layers` that overlap a rectangle. */
WEFT_INLINE weft_grid_search weft_grid_area(const weft_collision_Grid *grid, weft_math_Rect area, uint32_t layers) {
    weft_grid_search search = {NULL, area, {0, 0}, -1, false, area, {0, 0}, layers, {0, 0, 0, 0}, 0, 0, 0, 0, 0};
    uint64_t cells = (uint64_t)grid->columns * grid->rows;
    if (cells != 0 && cells <= WEFT_COLLISION_MAX_CELLS && cells + 1 == grid->starts.count) {
        search.cells = weft_grid_cells_of(grid, area);
        search.cells.first_column -= search.cells.first_column < grid->reach ? search.cells.first_column : grid->reach;
        search.cells.first_row -= search.cells.first_row < grid->reach ? search.cells.first_row : grid->reach;
        search.next_row = search.cells.first_row;
        search.grid = search.cells.first_column <= search.cells.last_column ? grid : NULL;
    }
    return search;
}

/* Searches for the boxes on any of `layers` that come nearer to `centre` than `radius`. */
WEFT_INLINE weft_grid_search weft_grid_circle(const weft_collision_Grid *grid, weft_math_Vec2 centre, float radius,
                                              uint32_t layers) {
    weft_grid_search search = weft_grid_area(grid, weft_rect_around(centre, weft_vec2(radius, radius)), layers);
    search.centre = centre;
    search.radius = weft_max(0, radius);
    return search;
}

/* Private: an overlap that rounding alone can cause, between edges at this distance from the origin. It is constant for
 * the first 60 m, so that a contact begins in the same step wherever a scene lies there. */
static inline float weft_grid_skin(float distance) {
    return weft_max(5e-5F, 2e-5F + 4 * FLT_EPSILON * fabsf(distance));
}

/* Private: all that a box passes over between two shares of its motion, and a little more. */
static inline weft_math_Rect weft_grid_swept_area(weft_math_Rect box, weft_math_Vec2 motion, float from, float to) {
    weft_math_Vec2 first = weft_vec2_scale(motion, from);
    weft_math_Vec2 last = weft_vec2_scale(motion, to);
    float x = weft_grid_skin(fabsf(box.min.x) + fabsf(box.max.x) + fabsf(last.x));
    float y = weft_grid_skin(fabsf(box.min.y) + fabsf(box.max.y) + fabsf(last.y));
    return weft_rect(weft_vec2(box.min.x + weft_min(first.x, last.x) - x, box.min.y + weft_min(first.y, last.y) - y),
                     weft_vec2(box.max.x + weft_max(first.x, last.x) + x, box.max.y + weft_max(first.y, last.y) + y));
}

/* Searches for the boxes on any of `layers` that `box` overlaps or runs into as it moves by `motion`. Sliding along a
 * box, or leaving one that it only touches, does not count. */
static inline weft_grid_search weft_grid_sweep(const weft_collision_Grid *grid, weft_math_Rect box,
                                               weft_math_Vec2 motion, uint32_t layers) {
    weft_grid_search search = weft_grid_area(grid, weft_grid_swept_area(box, motion, 0, 1), layers);
    search.swept = true;
    search.box = box;
    search.motion = motion;
    return search;
}

/* Searches for the boxes on any of `layers` that the line from `from` to `from + motion` passes through. A line along a
 * box's side counts, so that none slips between two tiles. */
static inline weft_grid_search weft_grid_ray(const weft_collision_Grid *grid, weft_math_Vec2 from,
                                             weft_math_Vec2 motion, uint32_t layers) {
    return weft_grid_sweep(grid, weft_rect(from, from), motion, layers);
}

/* Private: the shares of a motion between which two spans overlap, and that at which they touch. */
typedef struct weft_grid_crossing {
    double enter, leave, touch;
} weft_grid_crossing;

/* Private: the crossing of a span that moves by `motion` with one that is still. */
static inline weft_grid_crossing weft_grid_cross(float low, float high, float motion, float other_low,
                                                 float other_high) {
    double skin = (double)weft_grid_skin(weft_max(fabsf(low), fabsf(high)));
    double to_low = (double)other_low - (double)high;
    double to_high = (double)other_high - (double)low;
    if (motion == 0) {
        skin = low == high ? -skin : skin;
        weft_grid_crossing always = {-HUGE_VAL, to_low < -skin && to_high > skin ? HUGE_VAL : -HUGE_VAL, -HUGE_VAL};
        return always;
    }
    double speed = fabs((double)motion);
    double gap = motion > 0 ? to_low : -to_high;
    double exit_gap = motion > 0 ? to_high : -to_low;
    /* A ray that goes through a corner, as between two tiles that meet diagonally, hits it. */
    weft_grid_crossing crossing = {(low == high ? gap - skin : gap + skin) / speed, (exit_gap - skin) / speed,
                                   gap < -skin ? -HUGE_VAL : gap / speed};
    crossing.leave = low == high && exit_gap > skin ? exit_gap / speed : crossing.leave;
    return crossing;
}

/* Private: whether the search's box meets a collider on its way, and how. */
static inline bool weft_grid_meets(const weft_grid_search *search, weft_grid_found entry, weft_grid_hit *hit) {
    weft_math_Rect box = search->box;
    weft_math_Vec2 motion = search->motion;
    weft_grid_crossing x = weft_grid_cross(box.min.x, box.max.x, motion.x, entry->box.min.x, entry->box.max.x);
    weft_grid_crossing y = weft_grid_cross(box.min.y, box.max.y, motion.y, entry->box.min.y, entry->box.max.y);
    bool sideways = x.touch > y.touch;
    double touch = sideways ? x.touch : y.touch;
    if (!(x.enter < y.leave && y.enter < x.leave && x.leave > 0 && y.leave > 0 && touch <= 1)) {
        return false;
    }
    hit->found = entry;
    hit->share = touch > 0 ? (float)touch : 0;
    hit->normal = sideways ? weft_vec2(motion.x > 0 ? -1.0F : 1.0F, 0) : weft_vec2(0, motion.y > 0 ? -1.0F : 1.0F);
    hit->normal = touch == -HUGE_VAL ? weft_vec2(0, 0) : hit->normal;
    box =
        weft_rect(weft_vec2_add_scaled(box.min, motion, hit->share), weft_vec2_add_scaled(box.max, motion, hit->share));
    hit->point = weft_rect_nearest(entry->box, weft_rect_centre(weft_rect_intersection(box, entry->box)));
    return true;
}

/* Private: moves on to the next row of cells; false after the last. */
WEFT_INLINE bool weft_grid_next_row(weft_grid_search *search) {
    if (!search->grid || search->next_row > search->cells.last_row) {
        return false;
    }
    const uint32_t *starts = &search->grid->starts.items[(size_t)search->next_row * search->grid->columns];
    uint32_t end = starts[search->cells.last_column + 1];
    search->at = starts[search->cells.first_column];
    search->first_cell_end = starts[search->cells.first_column + 1];
    search->end = end < search->grid->entries.count ? end : search->grid->entries.count;
    search->wanted = WEFT_COLLISION_FIRST_COLUMN;
    search->wanted |= search->next_row == search->cells.first_row ? 0U : WEFT_COLLISION_FIRST_ROW;
    search->next_row++;
    return true;
}

/* The next box found; false at the end. */
WEFT_INLINE bool weft_grid_next(weft_grid_search *search, weft_grid_found *found) {
    do {
        while (search->at < search->end) {
            uint32_t wanted = search->wanted & (search->at < search->first_cell_end ? WEFT_COLLISION_FIRST_ROW : ~0U);
            const weft_collision_Entry *entry = &search->grid->entries.items[search->at++];
            bool hit = ((entry->first & wanted) == wanted) & ((entry->layer & search->layers) != 0);
            if (search->radius < 0) {
                hit &= weft_rect_overlaps(entry->box, search->area);
            } else {
                weft_math_Vec2 gap = weft_vec2_sub(weft_rect_nearest(entry->box, search->centre), search->centre);
                hit &= weft_vec2_dot(gap, gap) < search->radius * search->radius;
            }
            weft_grid_hit met;
            if (hit && (!search->swept || weft_grid_meets(search, entry, &met))) {
                *found = entry;
                return true;
            }
        }
    } while (weft_grid_next_row(search));
    return false;
}

/* The first hit of a search from weft_grid_ray or weft_grid_sweep, passing over the collider of `ignored`, which may be
 * null. False if there is none. A tie goes to the lower handle index. */
static inline bool weft_grid_first(weft_grid_search search, weft_entity ignored, weft_grid_hit *out) {
    weft_grid_hit first = {NULL, 2, {0, 0}, {0, 0}};
    /* The way is searched in pieces of a few cells, which spares a long diagonal the rest of its rectangle. */
    uint32_t lines =
        search.cells.last_column - search.cells.first_column + search.cells.last_row - search.cells.first_row;
    uint32_t pieces = search.grid ? 1 + (lines < 4096 ? lines : 4096) / 16 : 0;
    for (uint32_t piece = 0; piece < pieces && first.share >= (float)piece / (float)pieces; piece++) {
        weft_math_Rect area = weft_grid_swept_area(search.box, search.motion, (float)piece / (float)pieces,
                                                   (float)(piece + 1) / (float)pieces);
        WEFT_EACH_NEAR(entry, weft_grid_area(search.grid, area, search.layers)) {
            weft_grid_hit hit;
            if (!weft_entity_equal(entry->entity, ignored) && weft_grid_meets(&search, entry, &hit) &&
                (!first.found || hit.share < first.share ||
                 (hit.share == first.share && entry->entity.index < first.found->entity.index))) {
                first = hit;
            }
        }
    }
    *out = first;
    return first.found != NULL;
}

/* Whether a collision is between those layers. If so, `out` is the collision with `a` on `a_layers`. */
static inline bool weft_collision_between(const weft_collision_Collision *collision, uint32_t a_layers,
                                          uint32_t b_layers, weft_collision_Collision *out) {
    weft_collision_Collision seen = *collision;
    if ((seen.a_layer & a_layers) == 0 || (seen.b_layer & b_layers) == 0) {
        seen.a = collision->b;
        seen.b = collision->a;
        seen.a_layer = collision->b_layer;
        seen.b_layer = collision->a_layer;
        seen.normal = weft_vec2_sub(weft_vec2(0, 0), collision->normal);
    }
    *out = seen;
    return (seen.a_layer & a_layers) != 0 && (seen.b_layer & b_layers) != 0;
}

/* The same for the start of a contact, which `out` gives as its first Collision. */
static inline bool weft_collision_started_between(const weft_collision_CollisionStarted *started, uint32_t a_layers,
                                                  uint32_t b_layers, weft_collision_Collision *out) {
    weft_collision_Collision collision = {started->a,       started->b,        started->a_layer,
                                          started->b_layer, started->point,    started->normal,
                                          started->depth,   started->response, started->time};
    return weft_collision_between(&collision, a_layers, b_layers, out);
}

/* The same for the end of a contact. */
static inline bool weft_collision_ended_between(const weft_collision_CollisionEnded *ended, uint32_t a_layers,
                                                uint32_t b_layers, weft_collision_CollisionEnded *out) {
    weft_collision_CollisionEnded swapped = {ended->b, ended->a, ended->b_layer, ended->a_layer, ended->response};
    *out = (ended->a_layer & a_layers) != 0 && (ended->b_layer & b_layers) != 0 ? *ended : swapped;
    return (out->a_layer & a_layers) != 0 && (out->b_layer & b_layers) != 0;
}

#endif
