#include "component.h"

/* A shadowed component can always list this many exposed values. */
enum { LEAST_EXPOSED = 64 };

bool component_init(memory *mem, memory *fixed, component_store *c, const store_layout *layout, uint32_t id) {
    const component_info *info = c->info = &layout->components[id];
    if (!info->type) {
        return true;
    }
    /* Systems on different threads stage values of different components, so those share no cache line. */
    size_t size = round_up(3 * info->type->size, CACHE_LINE);
    c->staged = memory_alloc_zeroed(fixed, 1, size, max_size(info->type->align, CACHE_LINE));
    if (!c->staged || (info->shadowed && !ARRAY_RESERVE(mem, &c->exposed_entities, LEAST_EXPOSED))) {
        return false;
    }
    c->gathered = c->staged + 2 * info->type->size;
    if (info->sparse) {
        c->dense = table_create(mem, layout->components, &id, 1, 0);
        c->sparse.columns = c->dense ? c->dense->columns + 1 : NULL;
        return c->dense != NULL;
    }
    return !info->looked_up || ARRAY_PUSH(mem, &c->by_table, NULL); /* for table 0 */
}

void component_free(memory *mem, component_store *c) {
    table_destroy(mem, c->dense);
    FREE(mem, uint32_t, c->sparse.rows, c->sparse.extent);
    ARRAY_FREE(mem, &c->by_table);
    ARRAY_FREE(mem, &c->exposed_entities);
    ARRAY_FREE(mem, &c->pointed_at.entities);
}

static void drop_parts(memory *mem, const component_store *c, row_ref at, size_t count, size_t parts) {
    for (size_t part = 0; part < parts && c->info->type->owns; part++) {
        stored_release(mem, c->info->columns[part].type, component_cell(c, at, part), count);
    }
}

void component_drop(memory *mem, const component_store *c, row_ref at, size_t count) {
    drop_parts(mem, c, at, count, c->info->column_count);
}

bool component_fill(memory *mem, const component_store *c, row_ref to, const char *values, size_t stride,
                    size_t count) {
    for (size_t part = 0; part < c->info->column_count; part++) {
        column_info column = c->info->columns[part];
        char *cells = component_cell(c, to, part);
        if (values) {
            WITH_CONSTANT_SIZE(size, column.size, cells_fill(cells, values + column.offset, stride, count, size));
        } else {
            memset(cells, 0, count * column.size);
        }
        if (column.type->owns && values_own_as(mem, column.type, cells, count, BLOCK_STORED) != WEFT_OK) {
            drop_parts(mem, c, to, count, part);
            return false;
        }
    }
    return true;
}

static char *staged_cell(const component_store *c, size_t part) {
    return c->staged + (part < c->info->width ? 0 : c->info->type->size) + c->info->columns[part].offset;
}

bool component_stage(memory *mem, const component_store *c, row_ref at, const void *value, size_t parts) {
    for (size_t part = 0; part < parts; part++) {
        const column_info *column = &c->info->columns[part];
        const char *from = value ? (const char *)value + column->offset : NULL;
        if (!stored_stage(mem, column->type, staged_cell(c, part), from, component_cell(c, at, part))) {
            component_unstage(mem, c, part);
            return false;
        }
    }
    return true;
}

void component_unstage(memory *mem, const component_store *c, size_t parts) {
    for (size_t part = 0; part < parts; part++) {
        values_drop(mem, c->info->columns[part].type, staged_cell(c, part), 1);
    }
}

bool component_overwrite(memory *mem, const component_store *c, row_ref at, size_t parts) {
    bool shadow_changed = false;
    for (size_t part = 0; part < parts; part++) {
        const weft_type *type = c->info->columns[part].type;
        char *cell = component_cell(c, at, part);
        if (part >= c->info->width) {
            shadow_changed |= column_is_state(c->info, part - c->info->width) &&
                              !values_equal_state(type, cell, staged_cell(c, part), 1);
        }
        stored_replace(mem, type, cell, staged_cell(c, part));
    }
    return shadow_changed;
}

void component_move_out(const memory *mem, const component_store *c, row_ref at, void *out) {
    for (size_t part = 0; part < c->info->width; part++) {
        const column_info *column = &c->info->columns[part];
        value_move(mem, column->type, (char *)out + column->offset, component_cell(c, at, part));
    }
}

void component_move_in(const memory *mem, const component_store *c, row_ref at, const void *value) {
    for (size_t part = 0; part < c->info->width; part++) {
        const column_info *column = &c->info->columns[part];
        value_move(mem, column->type, component_cell(c, at, part), (const char *)value + column->offset);
    }
}

static bool sparse_resize(memory *mem, weft_sparse *sparse, size_t extent) {
    uint32_t *rows = NEW(mem, uint32_t, extent);
    if (!rows) {
        return false;
    }
    size_t kept = min_size(extent, sparse->extent);
    if (kept != 0) {
        memcpy(rows, sparse->rows, kept * sizeof *rows);
    }
    FREE(mem, uint32_t, sparse->rows, sparse->extent);
    sparse->rows = rows;
    sparse->extent = (uint32_t)extent;
    return true;
}

bool sparse_reserve_extent(memory *mem, component_store *c, size_t extent) {
    size_t doubled = min_size(c->sparse.extent, UINT32_MAX / 2) * 2;
    return extent <= c->sparse.extent || sparse_resize(mem, &c->sparse, max_size(extent, doubled));
}

void sparse_append(component_store *c, const weft_entity *entities, size_t count) {
    table *dense = c->dense;
    ASSERT(dense->count + count <= dense->capacity);
    weft_entity *owners = table_entities(dense);
    uint32_t *rows = c->sparse.rows;
    uint32_t row = dense->count;
    for (size_t i = 0; i < count; i++) {
        ASSERT(entities[i].index < c->sparse.extent && rows[entities[i].index] == 0);
        owners[row] = entities[i];
        rows[entities[i].index] = ++row;
    }
    dense->count = row;
}

void sparse_erase(memory *mem, component_store *c, weft_entity entity) {
    table *dense = c->dense;
    uint32_t row = c->sparse.rows[entity.index] - 1;
    ASSERT(row < dense->count && weft_entity_equal(table_entities(dense)[row], entity));
    if (dense->owns) {
        table_drop_rows(mem, dense, row, 1);
    }
    uint32_t last = --dense->count;
    for (size_t column = 0; row != last && column < dense->column_count; column++) {
        value_move(mem, dense->column_infos[column].type, table_cell(dense, column, row),
                   table_cell(dense, column, last));
    }
    c->sparse.rows[table_entities(dense)[row].index] = row + 1;
    c->sparse.rows[entity.index] = 0;
}

/* A pool may be handed any slot, so a sparse set that a pool uses keeps its whole extent. */
void component_trim(column_memory *blocks, component_store *c) {
    if (!c->info->pool) {
        c->prefab_table = NULL;
    }
    if (c->exposed_entities.capacity > LEAST_EXPOSED && atomic_load(&c->exposed) == 0) {
        ARRAY_FREE(blocks->mem, &c->exposed_entities);
        (void)ARRAY_RESERVE(blocks->mem, &c->exposed_entities, LEAST_EXPOSED);
    }
    if (!c->dense) {
        return;
    }
    table_trim(blocks, c->dense);
    size_t extent = c->sparse.extent;
    while (c->dense->pool_room == 0 && extent != 0 && c->sparse.rows[extent - 1] == 0) {
        extent--;
    }
    if (extent < c->sparse.extent) {
        sparse_resize(blocks->mem, &c->sparse, extent);
    }
}

void sparse_index_rows(component_store *c, bool present) {
    for (uint32_t row = 0; row < c->dense->count; row++) {
        c->sparse.rows[table_entities(c->dense)[row].index] = present ? row + 1 : 0;
    }
}
