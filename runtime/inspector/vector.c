#include "vector.h"

void *vector_extend(vector *v, size_t size) {
    if (!v->bytes || size > v->capacity - v->size) {
        size_t capacity = 2 * v->capacity + size + 64;
        char *grown = size < SIZE_MAX / 4 && v->capacity < SIZE_MAX / 4 ? realloc(v->bytes, capacity) : NULL;
        if (!grown) {
            return NULL;
        }
        v->bytes = grown;
        v->capacity = capacity;
    }
    v->size += size;
    return memset(v->bytes + v->size - size, 0, size);
}

bool vector_append(vector *v, const void *bytes, size_t size) {
    void *room = vector_extend(v, size);
    if (room && size != 0) {
        memcpy(room, bytes, size);
    }
    return room != NULL;
}

void vector_drop_front(vector *v, size_t size) {
    if (size != 0) {
        v->size -= size;
        memmove(v->bytes, v->bytes + size, v->size);
    }
}

void vector_free(vector *v) {
    free(v->bytes);
    *v = (vector){0};
}
