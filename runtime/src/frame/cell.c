#include "cell.h"

/* A value is followed by room for the next one, and shares no cache line with another cell's. */
static size_t cell_bytes(const weft_type *type) {
    return round_up(2 * type->size, CACHE_LINE);
}

cell *cell_create(memory *mem, cell description) {
    cell *c = NEW(mem, cell, 1);
    if (!c) {
        return NULL;
    }
    *c = description;
    c->value = memory_alloc_zeroed(mem, 1, cell_bytes(c->type), max_size(c->type->align, CACHE_LINE));
    if (!c->value || !cell_assign(mem, c, NULL)) {
        cell_destroy(mem, c);
        return NULL;
    }
    return c;
}

void cell_destroy(memory *mem, cell *c) {
    if (c->value) {
        values_drop(mem, c->type, c->value, 1);
    }
    memory_free(mem, c->value, cell_bytes(c->type), max_size(c->type->align, CACHE_LINE));
    FREE(mem, cell, c, 1);
}

bool cell_assign(memory *mem, cell *c, const void *value) {
    char *next = (char *)c->value + c->type->size;
    if (!value_copy(mem, c->type, next, value)) {
        return false;
    }
    values_drop(mem, c->type, c->value, 1);
    memcpy(c->value, next, c->type->size);
    c->present = true;
    return true;
}

void cell_vacate(memory *mem, cell *c) {
    values_drop(mem, c->type, c->value, 1);
    c->present = false;
}
