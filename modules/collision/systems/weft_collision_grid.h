/* Searching the grid, and sorting its collisions by layer. Any number of threads may search at once.
 *
 *     WEFT_EACH_NEAR(hit, weft_grid_circle(ctx->res.grid, centre, 5, GAME_LAYER_ENEMY)) {
 *         ... hit->entity, hit->box ...
 *     }
 *
 * A box is in every cell that it touches. It is found once: in the first cell that it shares with the area. */
#ifndef WEFT_COLLISION_GRID_H
#define WEFT_COLLISION_GRID_H

#include "weft_collision/Collision.h"
#include "weft_collision/Grid.h"
#include "weft_collision/constants.h"
#include "weft_math_plane.h"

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
    uint32_t layers;
    weft_grid_cells cells;
    uint32_t next_row;
    uint32_t wanted; /* the WEFT_COLLISION_FIRST_ bits that an entry needs beyond the row's first cell */
    uint32_t at, first_cell_end, end;
} weft_grid_search;

/* Private: the column or row at `metres` from the grid's origin. The outermost take all that lies beyond them. */
WEFT_INLINE uint32_t weft_grid_line(const weft_collision_Grid *grid, float metres, uint32_t lines) {
    return (uint32_t)weft_clamp(metres * grid->cells_per_metre, 0, (float)(lines - 1));
}

/* Private: the cells that a rectangle touches, in a grid that has some. */
WEFT_INLINE weft_grid_cells weft_grid_cells_of(const weft_collision_Grid *grid, weft_math_Rect rect) {
    weft_grid_cells cells = {weft_grid_line(grid, rect.min.x - grid->origin.x, grid->columns),
                             weft_grid_line(grid, rect.min.y - grid->origin.y, grid->rows),
                             weft_grid_line(grid, rect.max.x - grid->origin.x, grid->columns),
                             weft_grid_line(grid, rect.max.y - grid->origin.y, grid->rows)};
    return cells;
}

/* Searches for the boxes on any of `layers` that overlap a rectangle. */
WEFT_INLINE weft_grid_search weft_grid_area(const weft_collision_Grid *grid, weft_math_Rect area, uint32_t layers) {
    weft_grid_search search = {NULL, area, {0, 0}, -1, layers, {0, 0, 0, 0}, 0, 0, 0, 0, 0};
    uint64_t cells = (uint64_t)grid->columns * grid->rows;
    if (cells != 0 && cells <= WEFT_COLLISION_MAX_CELLS && cells + 1 == grid->starts.count) {
        search.cells = weft_grid_cells_of(grid, area);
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
            if (hit) {
                *found = entry;
                return true;
            }
        }
    } while (weft_grid_next_row(search));
    return false;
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

#endif
