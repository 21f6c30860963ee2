/* The part of weft/private/bytes.h that allocates. */
#include "weft/private/bytes.h"
#include "internal.h"

enum { LEAST_BYTES_CAPACITY = 256 };

static void release_bytes(const weft_bytes *bytes) {
    weft_allocator allocator = weft_allocator_or_default(bytes->allocator);
    if (bytes->items) {
        allocator.release(allocator.user, bytes->items, bytes->capacity, WEFT_BYTES_ALIGN);
    }
}

bool weft_bytes_grow(weft_bytes *bytes, size_t size) {
    weft_allocator allocator = weft_allocator_or_default(bytes->allocator);
    size_t capacity = max_size(bytes->count + size, max_size(2 * bytes->capacity, LEAST_BYTES_CAPACITY));
    char *items =
        size <= SIZE_MAX / 4 - bytes->count ? allocator.allocate(allocator.user, capacity, WEFT_BYTES_ALIGN) : NULL;
    if (!items) {
        bytes->failed = true;
        return false;
    }
    if (bytes->count != 0) {
        memcpy(items, bytes->items, bytes->count);
    }
    release_bytes(bytes);
    bytes->items = items;
    bytes->capacity = capacity;
    return true;
}

void weft_bytes_free(weft_bytes *bytes) {
    release_bytes(bytes);
    *bytes = (weft_bytes){.allocator = bytes->allocator};
}
