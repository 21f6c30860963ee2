#include "value_vec.h"

static void give_pile_block(memory *mem, const value_vec *p) {
    if (p->items) {
        memory_free(mem, p->items, (size_t)(p->room.limit - p->items), p->type->align);
    }
}

bool value_vec_grow(memory *mem, value_vec *p, size_t more) {
    size_t size = p->type->size;
    size_t count = value_vec_count(p);
    if (more > SIZE_MAX / 4 / size - count) {
        return memory_refuse(mem);
    }
    size_t doubled = p->items ? (size_t)(p->room.limit - p->items) / size * 2 : 8;
    size_t capacity = max_size(count + more, doubled);
    char *items = memory_alloc(mem, capacity * size, p->type->align);
    if (!items) {
        return false;
    }
    if (count != 0) {
        memcpy(items, p->items, count * size);
    }
    give_pile_block(mem, p);
    p->items = items;
    p->room = (weft_stream){items + count * size, items + capacity * size};
    return true;
}

bool value_vec_push(memory *mem, value_vec *p, const void *items, size_t count) {
    if (count == 0) {
        return true;
    }
    if (!value_vec_reserve(mem, p, count) || !values_copy(mem, p->type, p->room.cursor, items, count)) {
        return false;
    }
    p->room.cursor += count * p->type->size;
    return true;
}

bool value_vec_move(memory *mem, value_vec *to, value_vec *from) {
    size_t count = value_vec_count(from);
    if (count == 0) {
        return true;
    }
    if (!value_vec_reserve(mem, to, count)) {
        return false;
    }
    memcpy(to->room.cursor, from->items, count * to->type->size);
    to->room.cursor += count * to->type->size;
    from->room.cursor = from->items;
    return true;
}

void value_vec_shift(memory *mem, value_vec *p, size_t count) {
    if (count != 0) {
        values_drop(mem, p->type, p->items, count);
        p->room.cursor -= count * p->type->size;
        memmove(p->items, p->items + count * p->type->size, (size_t)(p->room.cursor - p->items));
    }
}

void value_vec_free(memory *mem, value_vec *p) {
    value_vec_clear(mem, p);
    give_pile_block(mem, p);
    *p = (value_vec){.type = p->type};
}
