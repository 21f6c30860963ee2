/* A growable array, of bytes or of any one type. It starts zeroed. */
#ifndef WEFT_INSPECTOR_VECTOR_H
#define WEFT_INSPECTOR_VECTOR_H

#include "internal.h"

typedef struct vector {
    char *bytes;
    size_t size; /* in bytes */
    size_t capacity;
} vector;

/* Adds `size` zero bytes and returns them, or NULL. */
INTERNAL void *vector_extend(vector *v, size_t size);
INTERNAL bool vector_append(vector *v, const void *bytes, size_t size);
INTERNAL void vector_drop_front(vector *v, size_t size);
INTERNAL void vector_free(vector *v);

#define VECTOR_ITEMS(v, type) ((type *)(void *)(v)->bytes)
#define VECTOR_COUNT(v, type) ((v)->size / sizeof(type))

#endif
