#include "storage.h"

enum { SCRATCH_VALUES = 3 }; /* the stage, the sample and the twin */

static shape shape_of(const storage *s, uint32_t part) {
    const weft_field *field = s->component->by_fields ? &s->type->fields[part % s->width] : NULL;
    const weft_type *type = field ? field->type : s->type;
    return (shape){.type = type,
                   .size = (uint32_t)type->size,
                   .align = (uint32_t)max_size(s->type->align, CACHE_LINE),
                   .offset = field ? (uint32_t)field->offset : 0,
                   .id = storage_id(s),
                   .part = part};
}

bool storage_open(depot *blocks, storage *s) {
    memory *mem = blocks->mem;
    s->plain = s->watches.count == 0 && s->required.count == 0 && s->notices == 0 && !s->component->toggle &&
               !(s->type && s->type->owns);
    if (!s->type) {
        return true;
    }
    s->width = s->component->by_fields ? (uint32_t)s->type->field_count : 1;
    s->layout.column_count = s->shadowed ? 2 * s->width : s->width;
    s->layout.shapes = NEW(mem, shape, s->layout.column_count);
    s->stage = memory_alloc_zeroed(mem, SCRATCH_VALUES, s->type->size, s->type->align);
    if (!s->layout.shapes || !s->stage) {
        return false;
    }
    s->sample = (char *)s->stage + s->type->size;
    s->twin = s->shadowed && s->type->owns ? (char *)s->sample + s->type->size : NULL;
    for (uint32_t part = 0; part < s->layout.column_count; part++) {
        s->layout.shapes[part] = shape_of(s, part);
    }
    if (s->is_sparse) {
        const layout *own = &s->layout;
        s->dense = table_create(blocks, &own, 1, 0);
        s->sparse.columns = s->dense ? s->dense->columns + 1 : NULL;
    }
    return !s->is_sparse || s->dense;
}

void storage_close(depot *blocks, storage *s) {
    memory *mem = blocks->mem;
    table_destroy(blocks, s->dense);
    FREE(mem, uint32_t, s->sparse.rows, s->sparse.extent);
    FREE(mem, shape, s->layout.shapes, s->layout.column_count);
    if (s->type) {
        memory_free(mem, s->stage, SCRATCH_VALUES * s->type->size, s->type->align);
    }
    ARRAY_FREE(mem, &s->by_table);
    ARRAY_FREE(mem, &s->watches);
    ARRAY_FREE(mem, &s->required);
}

static bool resize_sparse_rows(memory *mem, weft_sparse *sparse, size_t extent) {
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

void storage_trim(depot *blocks, storage *s) {
    if (!s->dense) {
        return;
    }
    table_trim(blocks, s->dense);
    size_t extent = s->sparse.extent;
    while (s->dense->held == 0 && extent != 0 && s->sparse.rows[extent - 1] == 0) {
        extent--;
    }
    if (extent < s->sparse.extent) {
        resize_sparse_rows(blocks->mem, &s->sparse, extent);
    }
}

bool sparse_reserve(depot *blocks, storage *s, size_t more, size_t extent) {
    if (extent > s->sparse.extent) {
        size_t doubled = min_size(s->sparse.extent, UINT32_MAX / 2) * 2;
        if (!resize_sparse_rows(blocks->mem, &s->sparse, max_size(extent, doubled))) {
            return false;
        }
    }
    return more == 0 || table_reserve(blocks, s->dense, more);
}

void sparse_insert(storage *s, weft_entity entity) {
    s->sparse.rows[entity.index] = table_append(s->dense, entity) + 1;
}

void sparse_erase(memory *mem, storage *s, weft_entity entity) {
    uint32_t row = s->sparse.rows[entity.index] - 1;
    table_drop_rows(mem, s->dense, row, 1);
    table_remove(s->dense, row);
    if (row < s->dense->count) {
        s->sparse.rows[table_entities(s->dense)[row].index] = row + 1;
    }
    s->sparse.rows[entity.index] = 0;
}
