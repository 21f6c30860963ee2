#include "weft_collision/systems/build_grid.h"

#include "weft_collision_cells.h"
#include "weft_collision_path.h"

/* How a collider enters the grid. One with a NaN in its box overlaps nothing. */
enum { WEFT_COLLISION_LEFT_OUT, WEFT_COLLISION_PLAIN, WEFT_COLLISION_SWEPT };

/* Notes each collider's kind, and lists all that each box passed over in this step. Gives the length of that list. */
static uint32_t weft_collision_list_covers(const weft_collision_build_grid_ctx *ctx, uint8_t *kinds,
                                           weft_math_Rect *covers) {
    uint32_t count = 0;
    WEFT_EACH_BATCH(weft_collision_build_grid_colliders, batch, ctx) {
        const weft_collision_Hitbox *hitboxes = batch.hitbox;
        for (size_t i = 0, rows = batch.count; i < rows; i++) {
            const weft_math_Rect *box = &hitboxes[i].box;
            bool plain = hitboxes[i].sweep.plain;
            bool sound = box->min.x <= box->max.x && box->min.y <= box->max.y;
            covers[count] = plain ? *box : weft_collision_cover(&hitboxes[i]);
            *kinds++ = !sound ? WEFT_COLLISION_LEFT_OUT : plain ? WEFT_COLLISION_PLAIN : WEFT_COLLISION_SWEPT;
            count += sound;
        }
    }
    return count;
}

/* What a collider's entries are made of. */
typedef struct weft_collision_entrant {
    weft_collision_Entry *entries;
    const weft_collision_Collider *collider;
    const weft_math_Rect *box, *cover;
    weft_entity entity;
} weft_collision_entrant;

WEFT_INLINE void weft_collision_put_entry(const void *user, uint32_t slot, uint32_t cell) {
    const weft_collision_entrant *from = user;
    weft_collision_Entry *entry = &from->entries[slot];
    entry->box = *from->box;
    entry->entity = from->entity;
    entry->layer = from->collider->layer;
    entry->mask = from->collider->mask;
    entry->response = from->collider->response;
    entry->first = (weft_collision_First)(cell / WEFT_COLLISION_MAX_CELLS &
                                          (WEFT_COLLISION_FIRST_COLUMN | WEFT_COLLISION_FIRST_ROW));
    entry->plain = from->box == from->cover;
    entry->proxy.rect = *from->cover;
    entry->proxy.cell = cell;
}

static void weft_collision_fill_entries(const weft_collision_build_grid_ctx *ctx, weft_collision_sorting sorting,
                                        const uint8_t *kinds, weft_collision_Entry *entries) {
    uint32_t index = 0;
    WEFT_EACH_BATCH(weft_collision_build_grid_colliders, batch, ctx) {
        for (size_t i = 0; i < batch.count; i++) {
            uint8_t kind = *kinds++;
            if (kind != WEFT_COLLISION_LEFT_OUT) {
                const weft_collision_Entry *later = &entries[sorting.slots[index + WEFT_COLLISION_LOOKAHEAD]];
                WEFT_PREFETCH_FOR_WRITE(&later->box);
                WEFT_PREFETCH_FOR_WRITE(&later->proxy.cell);
                const weft_math_Rect *cover = &sorting.rects[index];
                const weft_math_Rect *box = kind == WEFT_COLLISION_PLAIN ? cover : &batch.hitbox[i].box;
                weft_collision_entrant entrant = {entries, &batch.collider[i], box, cover, batch.entities[i]};
                weft_collision_place(&sorting, index++, weft_collision_put_entry, &entrant);
            }
        }
    }
}

/* Copies all but the entries out of scratch memory. False if memory runs out. */
static bool weft_collision_store_layout(const weft_collision_build_grid_ctx *ctx, const weft_collision_Grid *sorted) {
    weft_collision_Grid *grid = ctx->res.grid;
    weft_collision_u32_list starts = sorted->starts;
    weft_collision_Stretch_list across = sorted->column_stretches;
    weft_collision_Stretch_list up = sorted->row_stretches;
    grid->origin = sorted->origin;
    grid->cells_per_metre = sorted->cells_per_metre;
    grid->columns = sorted->columns;
    grid->rows = sorted->rows;
    grid->reach = sorted->reach;
    return weft_collision_u32_list_assign(ctx->heap, &grid->starts, starts.items, starts.count) == WEFT_OK &&
           weft_collision_Stretch_list_assign(ctx->heap, &grid->column_stretches, across.items, across.count) ==
               WEFT_OK &&
           weft_collision_Stretch_list_assign(ctx->heap, &grid->row_stretches, up.items, up.count) == WEFT_OK;
}

/* False if there are no boxes, or if memory runs out. */
static bool weft_collision_sort_boxes(const weft_collision_build_grid_ctx *ctx) {
    size_t most = weft_collision_build_grid_colliders_count(ctx);
    if (most == 0) {
        return false;
    }
    uint8_t *kinds = WEFT_SCRATCH(ctx->scratch, uint8_t, most);
    weft_math_Rect *covers = WEFT_SCRATCH(ctx->scratch, weft_math_Rect, most);
    uint32_t count = kinds && covers ? weft_collision_list_covers(ctx, kinds, covers) : 0;
    weft_collision_sorting sorting;
    if (count == 0 || !weft_collision_start_sorting(ctx->scratch, covers, count, *ctx->res.grid_settings, &sorting) ||
        weft_collision_Entry_list_resize(ctx->heap, &ctx->res.grid->entries, sorting.total) != WEFT_OK) {
        return false;
    }
    weft_collision_fill_entries(ctx, sorting, kinds,
                                weft_collision_Entry_list_edit(ctx->heap, &ctx->res.grid->entries));
    return weft_collision_store_layout(ctx, &sorting.grid);
}

static inline void weft_collision_build_grid(const weft_collision_build_grid_ctx *ctx) {
    weft_collision_Grid *grid = ctx->res.grid;
    grid->built = weft_collision_sort_boxes(ctx);
    if (!grid->built) {
        grid->columns = grid->rows = 0;
        weft_collision_u32_list_clear(ctx->heap, &grid->starts);
        weft_collision_Entry_list_clear(ctx->heap, &grid->entries);
    }
}
