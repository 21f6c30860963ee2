#include "weft_collision/systems/build_grid.h"

#include "weft_collision_grid.h"

#include <float.h>
#include <string.h>

/* The grid is a counting sort, redone in every step. Its cells and entries are each kept to a multiple of the boxes, so
 * its cost is linear whatever their sizes and places. */
enum { CELLS_PER_BOX = 2, ENTRIES_PER_BOX = 16, SPARE = 256 };

/* Sizes are counted by half octaves: the top bits of a float. */
enum { SIZE_SHIFT = 22, SIZE_CLASSES = 512 };

/* The centres of the boxes along one axis. */
typedef struct spread {
    double low, high, sum, squares;
} spread;

typedef struct survey {
    size_t finite;
    spread x, y;
    uint32_t sizes[SIZE_CLASSES];
} survey;

/* False for a box with a NaN in it, which overlaps nothing. */
static bool is_box(weft_math_Rect box) {
    return box.min.x <= box.max.x && box.min.y <= box.max.y;
}

static void spread_add(spread *s, double centre) {
    s->low = centre < s->low ? centre : s->low;
    s->high = centre > s->high ? centre : s->high;
    s->sum += centre;
    s->squares += centre * centre;
}

/* Stops at three standard deviations, so that a few strays do not stretch the cells. */
static void spread_cover(const spread *s, size_t count, float *low, float *high) {
    double mean = s->sum / (double)count;
    double reach = 3 * sqrt(fabs(s->squares / (double)count - mean * mean));
    *low = (float)(mean - reach > s->low ? mean - reach : s->low);
    *high = (float)(mean + reach < s->high ? mean + reach : s->high);
}

static void survey_boxes(const weft_collision_build_grid_ctx *ctx, survey *found) {
    *found = (survey){.x = {.low = DBL_MAX, .high = -DBL_MAX}, .y = {.low = DBL_MAX, .high = -DBL_MAX}};
    WEFT_EACH(weft_collision_build_grid_colliders, row, ctx) {
        weft_math_Vec2 centre = weft_rect_centre(row.hitbox->box);
        weft_math_Vec2 size = weft_rect_size(row.hitbox->box);
        if (isfinite(centre.x) && isfinite(centre.y)) {
            float longest = fabsf(weft_max(size.x, size.y));
            uint32_t bits = 0;
            memcpy(&bits, &longest, sizeof bits);
            found->sizes[bits >> SIZE_SHIFT]++;
            spread_add(&found->x, centre.x);
            spread_add(&found->y, centre.y);
            found->finite++;
        }
    }
}

/* Rounded down to its class. */
static float median_size(const survey *found) {
    uint32_t size_class = 0;
    for (size_t seen = found->sizes[0]; seen * 2 < found->finite; seen += found->sizes[size_class]) {
        size_class++;
    }
    uint32_t bits = size_class << SIZE_SHIFT;
    float size = 0;
    memcpy(&size, &bits, sizeof size);
    return size;
}

static bool covers_something(weft_math_Rect area) {
    weft_math_Vec2 size = weft_rect_size(area);
    return size.x > 0 && size.y > 0 && isfinite(size.x) && isfinite(size.y);
}

/* The settings, with what they leave open taken from the boxes. */
static weft_collision_GridSettings complete_settings(const weft_collision_build_grid_ctx *ctx) {
    weft_collision_GridSettings settings = *ctx->res.grid_settings;
    if (covers_something(settings.area) && settings.cell_size > 0) {
        return settings;
    }
    survey found;
    survey_boxes(ctx, &found);
    if (!covers_something(settings.area)) {
        settings.area = weft_math_Rect_default();
        if (found.finite != 0) {
            spread_cover(&found.x, found.finite, &settings.area.min.x, &settings.area.max.x);
            spread_cover(&found.y, found.finite, &settings.area.min.y, &settings.area.max.y);
        }
    }
    if (!(settings.cell_size > 0)) {
        settings.cell_size = weft_max(4 * median_size(&found), 1.0F / 1024);
    }
    return settings;
}

/* Lays cells over the area; false if there would be too many. */
static bool lay_out(weft_collision_Grid *grid, weft_math_Rect area, double cell_size, size_t boxes) {
    double columns = floor(((double)area.max.x - (double)area.min.x) / cell_size) + 1;
    double rows = floor(((double)area.max.y - (double)area.min.y) / cell_size) + 1;
    double cells = columns * rows;
    if (cells > (double)boxes * CELLS_PER_BOX + SPARE || cells > WEFT_COLLISION_MAX_CELLS || cell_size < FLT_MIN) {
        return false;
    }
    grid->origin = area.min;
    grid->cells_per_metre = (float)(1 / cell_size);
    grid->columns = columns > 1 ? (uint32_t)columns : 1;
    grid->rows = rows > 1 ? (uint32_t)rows : 1;
    return true;
}

/* Adds up each cell's entries in `counts`; false if there would be too many. */
static bool count_entries(const weft_collision_build_grid_ctx *ctx, size_t boxes, uint32_t *counts) {
    const weft_collision_Grid grid = *ctx->res.grid;
    uint64_t most = (uint64_t)boxes * ENTRIES_PER_BOX + SPARE;
    uint64_t room = most < UINT32_MAX ? most : UINT32_MAX;
    WEFT_EACH(weft_collision_build_grid_colliders, row, ctx) {
        if (!is_box(row.hitbox->box)) {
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
static void fill_entries(const weft_collision_build_grid_ctx *ctx, uint32_t *next, weft_collision_Entry *entries) {
    const weft_collision_Grid grid = *ctx->res.grid;
    WEFT_EACH(weft_collision_build_grid_colliders, row, ctx) {
        if (!is_box(row.hitbox->box)) {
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
static bool sort_boxes(const weft_collision_build_grid_ctx *ctx, size_t boxes) {
    weft_collision_Grid *grid = ctx->res.grid;
    weft_collision_GridSettings settings = complete_settings(ctx);
    uint32_t *counts = NULL;
    double cell_size = settings.cell_size;
    while (!counts) {
        if (lay_out(grid, settings.area, cell_size, boxes)) {
            weft_collision_u32_list_clear(ctx->heap, &grid->starts);
            if (weft_collision_u32_list_resize(ctx->heap, &grid->starts, grid->columns * grid->rows + 1) != WEFT_OK) {
                return false;
            }
            counts = weft_collision_u32_list_edit(ctx->heap, &grid->starts) + 1;
            counts = count_entries(ctx, boxes, counts) ? counts : NULL;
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
    fill_entries(ctx, counts, weft_collision_Entry_list_edit(ctx->heap, &grid->entries));
    return true;
}

static inline void weft_collision_build_grid(const weft_collision_build_grid_ctx *ctx) {
    size_t boxes = weft_collision_build_grid_colliders_count(ctx);
    if (boxes == 0 || !sort_boxes(ctx, boxes)) {
        weft_collision_Grid *grid = ctx->res.grid;
        grid->columns = grid->rows = 0;
        weft_collision_u32_list_clear(ctx->heap, &grid->starts);
        weft_collision_Entry_list_clear(ctx->heap, &grid->entries);
    }
}
