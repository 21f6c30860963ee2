/* Bytes that grow at their end, for the optional libraries. Programs use nothing here: it may change with any release.
 *
 * The memory comes straight from an allocator, so a refusal fails no update of a world. */
#ifndef WEFT_PRIVATE_BYTES_H
#define WEFT_PRIVATE_BYTES_H

#include "../base.h"

#include <string.h>

WEFT_BEGIN_C

/* The allocator itself, or the C library's for one of zeros. */
weft_allocator weft_allocator_or_default(weft_allocator allocator);

/* Enough for any field of a value. */
enum { WEFT_BYTES_ALIGN = 64 };

/* It starts zeroed but for its allocator, which may be zeros too. */
typedef struct weft_bytes {
    char *items;
    size_t count;
    size_t capacity;
    weft_allocator allocator;
    bool failed; /* it has been refused memory, so a writer may append many times and check once */
} weft_bytes;

/* The bytes as an array of one type. */
#define WEFT_BYTES_ITEMS(bytes, type) ((type *)(void *)(bytes)->items)
#define WEFT_BYTES_COUNT(bytes, type) ((bytes)->count / sizeof(type))

/* Moves the bytes to a block with room for `size` more. False when there is no memory. */
bool weft_bytes_grow(weft_bytes *bytes, size_t size);

/* Frees the block, and leaves the bytes as they started. */
void weft_bytes_free(weft_bytes *bytes);

/* Empties them and forgets a failure, but keeps the block. */
static inline void weft_bytes_clear(weft_bytes *bytes) {
    bytes->count = 0;
    bytes->failed = false;
}

/* Adds `size` bytes for the caller to fill, and returns the first. NULL when there is no memory. */
static inline void *weft_bytes_extend(weft_bytes *bytes, size_t size) {
    if ((!bytes->items || size > bytes->capacity - bytes->count) && !weft_bytes_grow(bytes, size)) {
        return NULL;
    }
    bytes->count += size;
    return bytes->items + bytes->count - size;
}

static inline void *weft_bytes_extend_zeroed(weft_bytes *bytes, size_t size) {
    void *room = weft_bytes_extend(bytes, size);
    return room ? memset(room, 0, size) : NULL;
}

static inline bool weft_bytes_append(weft_bytes *bytes, const void *items, size_t size) {
    void *room = size != 0 ? weft_bytes_extend(bytes, size) : NULL;
    if (room) {
        memcpy(room, items, size);
    }
    return room || size == 0;
}

static inline bool weft_bytes_append_text(weft_bytes *bytes, const char *text) {
    return weft_bytes_append(bytes, text, strlen(text));
}

/* The bytes as a C string, whose zero they do not count. NULL if they have failed. */
static inline char *weft_bytes_text(weft_bytes *bytes) {
    bytes->count -= weft_bytes_extend_zeroed(bytes, 1) != NULL;
    return bytes->failed ? NULL : bytes->items;
}

static inline void weft_bytes_drop_front(weft_bytes *bytes, size_t size) {
    if (size != 0) {
        bytes->count -= size;
        memmove(bytes->items, bytes->items + size, bytes->count);
    }
}

WEFT_END_C

#endif
