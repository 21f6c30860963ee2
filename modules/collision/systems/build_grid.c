#include "weft_collision/systems/build_grid.h"

#include "weft_collision_cells.h"
#include "weft_collision_path.h"

/* Lists the boxes, each with all that it passed over in this step. One with a NaN in it overlaps nothing. */
static uint32_t weft_collision_list_boxes(const weft_collision_build_grid_ctx *ctx, weft_collision_Entry *entries,
                                          weft_math_Rect *covers) {
    uint32_t count = 0;
    WEFT_EACH_BATCH(weft_collision_build_grid_colliders, batch, ctx) {
        for (size_t i = 0; i < batch.count; i++) {
            weft_math_Rect box = batch.hitbox[i].box;
            const weft_collision_Sweep *sweep = &batch.hitbox[i].sweep;
            bool still = weft_collision_same_rect(sweep->start, box) && !sweep->solved;
            covers[count] = still ? box : weft_collision_cover(&batch.hitbox[i]);
            weft_collision_Entry *entry = &entries[count];
            entry->box = box;
            entry->entity = batch.entities[i];
            entry->layer = batch.collider[i].layer;
            entry->mask = batch.collider[i].mask;
            entry->response = batch.collider[i].response;
            entry->plain = still && weft_entity_equal(sweep->body, batch.entities[i]);
            count += box.min.x <= box.max.x && box.min.y <= box.max.y;
        }
    }
    return count;
}

/* Copies a grid out of scratch memory, and gives each proxy its entry. False if memory runs out. */
static bool weft_collision_store_grid(const weft_collision_build_grid_ctx *ctx, const weft_collision_Grid *sorted,
                                      const weft_collision_Entry *boxes) {
    weft_collision_Grid *grid = ctx->res.grid;
    weft_collision_Proxy_list proxies = sorted->proxies;
    weft_collision_Stretch_list across = sorted->column_stretches;
    weft_collision_Stretch_list up = sorted->row_stretches;
    if (weft_collision_u32_list_assign(ctx->heap, &grid->starts, sorted->starts.items, sorted->starts.count) !=
            WEFT_OK ||
        weft_collision_Stretch_list_assign(ctx->heap, &grid->column_stretches, across.items, across.count) != WEFT_OK ||
        weft_collision_Stretch_list_assign(ctx->heap, &grid->row_stretches, up.items, up.count) != WEFT_OK ||
        weft_collision_Proxy_list_assign(ctx->heap, &grid->proxies, proxies.items, proxies.count) != WEFT_OK ||
        weft_collision_Entry_list_resize(ctx->heap, &grid->entries, proxies.count) != WEFT_OK) {
        return false;
    }
    weft_collision_Entry *entries = weft_collision_Entry_list_edit(ctx->heap, &grid->entries);
    if (!entries) {
        return false;
    }
    for (uint32_t i = 0; i < proxies.count; i++) {
        entries[i] = boxes[proxies.items[i].index];
        entries[i].first = (weft_collision_First)(proxies.items[i].cell / WEFT_COLLISION_MAX_CELLS &
                                                  (WEFT_COLLISION_FIRST_COLUMN | WEFT_COLLISION_FIRST_ROW));
    }
    grid->origin = sorted->origin;
    grid->cells_per_metre = sorted->cells_per_metre;
    grid->columns = sorted->columns;
    grid->rows = sorted->rows;
    grid->reach = sorted->reach;
    return true;
}

/* False if there are no boxes, or if memory runs out. */
static bool weft_collision_sort_boxes(const weft_collision_build_grid_ctx *ctx) {
    size_t most = weft_collision_build_grid_colliders_count(ctx);
    if (most == 0) {
        return false;
    }
    weft_collision_Entry *boxes = WEFT_SCRATCH(ctx->scratch, weft_collision_Entry, most);
    weft_math_Rect *covers = WEFT_SCRATCH(ctx->scratch, weft_math_Rect, most);
    uint32_t count = boxes && covers ? weft_collision_list_boxes(ctx, boxes, covers) : 0;
    weft_collision_Grid sorted;
    return count != 0 && weft_collision_sort_rects(ctx->scratch, covers, count, *ctx->res.grid_settings, &sorted) &&
           weft_collision_store_grid(ctx, &sorted, boxes);
}

static inline void weft_collision_build_grid(const weft_collision_build_grid_ctx *ctx) {
    if (!weft_collision_sort_boxes(ctx)) {
        weft_collision_Grid *grid = ctx->res.grid;
        grid->columns = grid->rows = 0;
        weft_collision_u32_list_clear(ctx->heap, &grid->starts);
        weft_collision_Entry_list_clear(ctx->heap, &grid->entries);
        weft_collision_Proxy_list_clear(ctx->heap, &grid->proxies);
    }
}
