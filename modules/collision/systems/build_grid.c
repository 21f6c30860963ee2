#include "weft_collision/systems/build_grid.h"

#include "weft_collision_grid.h"

#include <float.h>
#include <string.h>

/* The grid is a counting sort, redone in every step. Its cells and entries are each kept to a multiple of the boxes, so
 * its cost is linear whatever their sizes and places. */
enum { WEFT_COLLISION_CELLS_PER_BOX = 2, WEFT_COLLISION_ENTRIES_PER_BOX = 16, WEFT_COLLISION_SPARE = 256 };

/* Sizes are counted by half octaves: the top bits of a float. */
enum { WEFT_COLLISION_SIZE_SHIFT = 22, WEFT_COLLISION_SIZE_CLASSES = 512 };

/* The centres of the boxes along one axis. */
typedef struct weft_collision_spread {
    double low, high, sum, squares;
} weft_collision_spread;

typedef struct weft_collision_survey {
    size_t finite;
    weft_collision_spread x, y;
    uint32_t sizes[WEFT_COLLISION_SIZE_CLASSES];
} weft_collision_survey;

/* False for a box with a NaN in it, which overlaps nothing. */
static bool weft_collision_is_box(weft_math_Rect box) {
    return box.min.x <= box.max.x && box.min.y <= box.max.y;
}

static void weft_collision_spread_add(weft_collision_spread *s, double centre) {
    s->low = centre < s->low ? centre : s->low;
    s->high = centre > s->high ? centre : s->high;
    s->sum += centre;
    s->squares += centre * centre;
}

/* Stops at three standard deviations, so that a few strays do not stretch the cells. */
static void weft_collision_spread_cover(const weft_collision_spread *s, size_t count, float *low, float *high) {
    double mean = s->sum / (double)count;
    double reach = 3 * sqrt(fabs(s->squares / (double)count - mean * mean));
    *low = (float)(mean - reach > s->low ? mean - reach : s->low);
    *high = (float)(mean + reach < s->high ? mean + reach : s->high);
}

static void weft_collision_survey_boxes(const weft_collision_build_grid_ctx *ctx, weft_collision_survey *found) {
    *found = (weft_collision_survey){.x = {.low = DBL_MAX, .high = -DBL_MAX}, .y = {.low = DBL_MAX, .high = -DBL_MAX}};
    WEFT_EACH(weft_collision_build_grid_colliders, row, ctx) {
        weft_math_Vec2 centre = weft_rect_centre(row.hitbox->box);
        weft_math_Vec2 size = weft_rect_size(row.hitbox->box);
        if (isfinite(centre.x) && isfinite(centre.y)) {
            float longest = fabsf(weft_max(size.x, size.y));
            uint32_t bits = 0;
            memcpy(&bits, &longest, sizeof bits);
            found->sizes[bits >> WEFT_COLLISION_SIZE_SHIFT]++;
            weft_collision_spread_add(&found->x, centre.x);
            weft_collision_spread_add(&found->y, centre.y);
            found->finite++;
        }
    }
}

/* Rounded down to its class. */
static float weft_collision_median_size(const weft_collision_survey *found) {
    uint32_t size_class = 0;
    for (size_t seen = found->sizes[0]; seen * 2 < found->finite; seen += found->sizes[size_class]) {
        size_class++;
    }
    uint32_t bits = size_class << WEFT_COLLISION_SIZE_SHIFT;
    float size = 0;
    memcpy(&size, &bits, sizeof size);
    return size;
}

static bool weft_collision_covers_something(weft_math_Rect area) {
    weft_math_Vec2 size = weft_rect_size(area);
    return size.x > 0 && size.y > 0 && isfinite(size.x) && isfinite(size.y);
}

/* The settings, with what they leave open taken from the boxes. */
static weft_collision_GridSettings weft_collision_complete_settings(const weft_collision_build_grid_ctx *ctx) {
    weft_collision_GridSettings settings = *ctx->res.grid_settings;
    if (weft_collision_covers_something(settings.area) && settings.cell_size > 0) {
        return settings;
    }
    weft_collision_survey found;
    weft_collision_survey_boxes(ctx, &found);
    if (!weft_collision_covers_something(settings.area)) {
        settings.area = weft_math_Rect_default();
        if (found.finite != 0) {
            weft_collision_spread_cover(&found.x, found.finite, &settings.area.min.x, &settings.area.max.x);
            weft_collision_spread_cover(&found.y, found.finite, &settings.area.min.y, &settings.area.max.y);
        }
    }
    if (!(settings.cell_size > 0)) {
        settings.cell_size = weft_max(4 * weft_collision_median_size(&found), 1.0F / 1024);
    }
    return settings;
}

/* Lays cells over the area; false if there would be too many. */
static bool weft_collision_lay_out(weft_collision_Grid *grid, weft_math_Rect area, double cell_size, size_t boxes) {
    double columns = floor(((double)area.max.x - (double)area.min.x) / cell_size) + 1;
    double rows = floor(((double)area.max.y - (double)area.min.y) / cell_size) + 1;
    double cells = columns * rows;
    if (cells > (double)boxes * WEFT_COLLISION_CELLS_PER_BOX + WEFT_COLLISION_SPARE ||
        cells > WEFT_COLLISION_MAX_CELLS || cell_size < FLT_MIN) {
        return false;
    }
    grid->origin = area.min;
    grid->cells_per_metre = (float)(1 / cell_size);
    grid->columns = columns > 1 ? (uint32_t)columns : 1;
    grid->rows = rows > 1 ? (uint32_t)rows : 1;
    return true;
}

/* Adds up each cell's entries in `counts`; false if there would be too many. */
static bool weft_collision_count_entries(const weft_collision_build_grid_ctx *ctx, size_t boxes, uint32_t *counts) {
    const weft_collision_Grid grid = *ctx->res.grid;
    uint64_t most = (uint64_t)boxes * WEFT_COLLISION_ENTRIES_PER_BOX + WEFT_COLLISION_SPARE;
    uint64_t room = most < UINT32_MAX ? most : UINT32_MAX;
    WEFT_EACH(weft_collision_build_grid_colliders, row, ctx) {
        if (!weft_collision_is_box(row.hitbox->box)) {
            continue;
        }
        weft_grid_cells cells = weft_grid_cells_of(&grid, row.hitbox->box);
        uint32_t touched = (cells.last_column - cells.first_column + 1) * (cells.last_row - cells.first_row + 1);
        if (touched > room) {
            return false;
        }
        room -= touched;
        for (uint32_t y = cells.first_row; y <= cells.last_row; y++) {
            for (uint32_t x = cells.first_column; x <= cells.last_column; x++) {
                counts[y * grid.columns + x]++;
            }
        }
    }
    return true;
}

/* Moves each cell's place in `next` from its start to its end. */
static void weft_collision_fill_entries(const weft_collision_build_grid_ctx *ctx, uint32_t *next,
                                        weft_collision_Entry *entries) {
    const weft_collision_Grid grid = *ctx->res.grid;
    WEFT_EACH(weft_collision_build_grid_colliders, row, ctx) {
        if (!weft_collision_is_box(row.hitbox->box)) {
            continue;
        }
        weft_grid_cells cells = weft_grid_cells_of(&grid, row.hitbox->box);
        for (uint32_t y = cells.first_row; y <= cells.last_row; y++) {
            for (uint32_t x = cells.first_column; x <= cells.last_column; x++) {
                unsigned first = (x == cells.first_column ? WEFT_COLLISION_FIRST_COLUMN : 0U) |
                                 (y == cells.first_row ? WEFT_COLLISION_FIRST_ROW : 0U);
                entries[next[y * grid.columns + x]++] = (weft_collision_Entry){
                    .box = row.hitbox->box,
                    .entity = row.entity,
                    .layer = row.collider->layer,
                    .mask = row.collider->mask,
                    .response = row.collider->response,
                    .first = (weft_collision_First)first,
                };
            }
        }
    }
}

/* False if memory runs out. Cell c is counted at starts[c + 1], which filling leaves at the start of the next cell. */
static bool weft_collision_sort_boxes(const weft_collision_build_grid_ctx *ctx, size_t boxes) {
    weft_collision_Grid *grid = ctx->res.grid;
    weft_collision_GridSettings settings = weft_collision_complete_settings(ctx);
    uint32_t *counts = NULL;
    double cell_size = settings.cell_size;
    while (!counts) {
        if (weft_collision_lay_out(grid, settings.area, cell_size, boxes)) {
            weft_collision_u32_list_clear(ctx->heap, &grid->starts);
            if (weft_collision_u32_list_resize(ctx->heap, &grid->starts, grid->columns * grid->rows + 1) != WEFT_OK) {
                return false;
            }
            counts = weft_collision_u32_list_edit(ctx->heap, &grid->starts) + 1;
            counts = weft_collision_count_entries(ctx, boxes, counts) ? counts : NULL;
        }
        cell_size *= 2;
    }
    uint32_t total = 0;
    for (uint32_t cell = 0; cell + 1 < grid->starts.count; cell++) {
        uint32_t count = counts[cell];
        counts[cell] = total;
        total += count;
    }
    if (weft_collision_Entry_list_resize(ctx->heap, &grid->entries, total) != WEFT_OK) {
        return false;
    }
    weft_collision_fill_entries(ctx, counts, weft_collision_Entry_list_edit(ctx->heap, &grid->entries));
    return true;
}

static inline void weft_collision_build_grid(const weft_collision_build_grid_ctx *ctx) {
    size_t boxes = weft_collision_build_grid_colliders_count(ctx);
    if (boxes == 0 || !weft_collision_sort_boxes(ctx, boxes)) {
        weft_collision_Grid *grid = ctx->res.grid;
        grid->columns = grid->rows = 0;
        weft_collision_u32_list_clear(ctx->heap, &grid->starts);
        weft_collision_Entry_list_clear(ctx->heap, &grid->entries);
    }
}
