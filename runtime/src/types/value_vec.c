#include "value_vec.h"

static void value_vec_free_block(memory *mem, const value_vec *vec) {
    if (vec->items) {
        memory_free(mem, vec->items, (size_t)(vec->room.limit - vec->items), vec->type->align);
    }
}

bool value_vec_grow(memory *mem, value_vec *vec, size_t more) {
    size_t size = vec->type->size;
    size_t count = value_vec_count(vec);
    if (more > SIZE_MAX / 4 / size - count) {
        return memory_refuse(mem);
    }
    size_t doubled = vec->items ? (size_t)(vec->room.limit - vec->items) / size * 2 : 8;
    size_t capacity = max_size(count + more, doubled);
    char *items = memory_alloc(mem, capacity * size, vec->type->align);
    if (!items) {
        return false;
    }
    if (count != 0) {
        memcpy(items, vec->items, count * size);
    }
    value_vec_free_block(mem, vec);
    vec->items = items;
    vec->room = (weft_stream){items + count * size, items + capacity * size};
    return true;
}

WEFT_INLINE bool push_reserved(memory *mem, value_vec *vec, const void *items, size_t count) {
    if (!values_copy(mem, vec->type, vec->room.cursor, items, count)) {
        return false;
    }
    vec->room.cursor += count * vec->type->size;
    return true;
}

bool value_vec_push(memory *mem, value_vec *vec, const void *items, size_t count) {
    return count == 0 || (value_vec_reserve(mem, vec, count) && push_reserved(mem, vec, items, count));
}

inline weft_status value_vec_send(memory *mem, value_vec *vec, const void *items, size_t count) {
    if (!value_vec_reserve(mem, vec, count)) {
        return WEFT_NO_MEMORY;
    }
    if (count == 0 || push_reserved(mem, vec, items, count)) {
        return WEFT_OK;
    }
    return values_hold_stale(mem, vec->type, items, count) ? WEFT_MISTAKE : WEFT_NO_MEMORY;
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

void value_vec_shift(memory *mem, value_vec *vec, size_t count) {
    if (count != 0) {
        values_drop(mem, vec->type, vec->items, count);
        vec->room.cursor -= count * vec->type->size;
        memmove(vec->items, vec->items + count * vec->type->size, (size_t)(vec->room.cursor - vec->items));
    }
}

void value_vec_free(memory *mem, value_vec *vec) {
    value_vec_clear(mem, vec);
    value_vec_free_block(mem, vec);
    *vec = (value_vec){.type = vec->type};
}
