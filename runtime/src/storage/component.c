#include "component.h"

bool component_init(memory *mem, memory *fixed, component_store *c, const store_layout *layout, uint32_t id) {
    const component_info *info = c->info = &layout->components[id];
    if (!info->type) {
        return true;
    }
    /* Systems on different threads stage values of different components, so those share no cache line. */
    size_t size = round_up(3 * info->type->size, CACHE_LINE);
    c->staged = memory_alloc_zeroed(fixed, 1, size, max_size(info->type->align, CACHE_LINE));
    c->exposed_entities = info->shadowed ? NEW(fixed, weft_entity, MAX_EXPOSED) : NULL;
    if (!c->staged || (info->shadowed && !c->exposed_entities)) {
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
}

static void drop_parts(memory *mem, const component_store *c, row_ref at, size_t count, size_t parts) {
    for (size_t part = 0; part < parts && c->info->type->owns; part++) {
        values_drop(mem, c->info->columns[part].type, component_cell(c, at, part), count);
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
            for (size_t i = 0; i < count; i++) {
                copy_bytes(cells + i * column.size, values + column.offset + i * stride, column.size);
            }
        } else {
            memset(cells, 0, count * column.size);
        }
        if (column.type->owns && !values_own(mem, column.type, cells, count)) {
            drop_parts(mem, c, to, count, part);
            return false;
        }
    }
    return true;
}

bool component_stage(memory *mem, const component_store *c, const void *value, size_t parts) {
    const weft_type *type = c->info->type;
    if (!values_copy(mem, type, c->staged, value, 1)) {
        return false;
    }
    if (parts > c->info->width && !values_copy(mem, type, c->staged + type->size, value, 1)) {
        component_unstage(mem, c, c->info->width);
        return false;
    }
    return true;
}

void component_unstage(memory *mem, const component_store *c, size_t parts) {
    values_drop(mem, c->info->type, c->staged, parts / c->info->width);
}

bool component_overwrite(memory *mem, const component_store *c, row_ref at, size_t parts) {
    bool shadow_changed = false;
    for (size_t part = 0; part < parts; part++) {
        const column_info *column = &c->info->columns[part];
        const char *staged = c->staged + column->offset;
        char *cell = component_cell(c, at, part);
        if (part >= c->info->width) {
            staged += c->info->type->size;
            shadow_changed |=
                column_is_state(c->info, part - c->info->width) && !values_equal_state(column->type, cell, staged, 1);
        }
        if (column->type->owns) {
            values_drop(mem, column->type, cell, 1);
        }
        copy_bytes(cell, staged, column->size);
    }
    return shadow_changed;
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
        copy_bytes(table_cell(dense, column, row), table_cell(dense, column, last), dense->column_infos[column].size);
    }
    c->sparse.rows[table_entities(dense)[row].index] = row + 1;
    c->sparse.rows[entity.index] = 0;
}

/* A pool may be handed any slot, so a sparse set that a pool uses keeps its whole extent. */
void component_trim(column_memory *blocks, component_store *c) {
    if (!c->info->pool) {
        c->prefab_table = NULL;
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
