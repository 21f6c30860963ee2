/* The small types that every other header uses. */
#ifndef WEFT_BASE_H
#define WEFT_BASE_H

#include "compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The runtime's release. */
#define WEFT_VERSION "1.1.0"

WEFT_BEGIN_C

/* Entities, resources, events and the systems that run over them. */
typedef struct weft_world weft_world;

/* A handle to an entity. Zero is null. Once its entity dies, a handle stays dead for good. */
typedef struct weft_entity {
    uint32_t index;
    uint32_t generation;
} weft_entity;

/* The null handle. */
WEFT_INLINE weft_entity weft_entity_null(void) {
    weft_entity null = {0, 0};
    return null;
}

/* Whether a handle is null. A handle that is not may still be dead. */
WEFT_INLINE bool weft_entity_is_null(weft_entity entity) {
    return entity.generation == 0;
}

/* Whether two handles name the same entity. */
WEFT_INLINE bool weft_entity_equal(weft_entity a, weft_entity b) {
    return a.index == b.index && a.generation == b.generation;
}

/* Borrowed handles. */
typedef struct weft_entity_span {
    const weft_entity *items;
    size_t count;
} weft_entity_span;

/* What became of a call. Unless its comment says otherwise, a call that fails changes nothing. */
typedef enum weft_status {
    WEFT_OK = 0,
    WEFT_STALE_ENTITY,  /* the handle is null, or its entity is not alive */
    WEFT_NO_MEMORY,     /* the allocator refused, or a count would pass its limit */
    WEFT_NOT_FOUND,     /* the component, resource, name or item is not there */
    WEFT_BAD_VALUE,     /* an argument is out of range, such as a negative dt */
    WEFT_PARENT_CYCLE,  /* the entity would be its own ancestor */
    WEFT_ENDLESS_HOOKS, /* hooks kept causing one another; what they had still queued was dropped */
    WEFT_IO_ERROR,      /* a file could not be opened, read or written */
    WEFT_BAD_FILE,      /* a file of Weft's is damaged, cut short or foreign */
    WEFT_DESYNC,        /* one frame, run twice from one state, gave two results */
    WEFT_MISTAKE        /* the caller broke a rule, and the mistake handler returned */
} weft_status;

/* A few words for a status, such as "no memory". */
const char *weft_status_text(weft_status status);

/* Where a world gets its memory. Fill it in by member name. Both functions may be called from several threads at once.
 * `size` is never zero and `align` is a power of two; `release` gets the values that `allocate` got. `allocate` returns
 * NULL to refuse. */
typedef struct weft_allocator {
    void *(*allocate)(void *user, size_t size, size_t align);
    void (*release)(void *user, void *block, size_t size, size_t align);
    void *user;
} weft_allocator;

/* The right to change growable strings and lists: `ctx->heap` in a body, weft_world_heap() outside. */
typedef struct weft_heap {
    struct weft_memory *memory;
} weft_heap;

/* What a body is told about time. */
typedef struct weft_time {
    float dt;       /* seconds since the last frame, fixed step or interval, whichever the system runs on */
    float alpha;    /* how far the frame is past the last fixed step, from 0 up to 1 */
    double elapsed; /* seconds so far, this frame's (or this fixed step's) included */
    uint64_t frame; /* frames finished */
    uint64_t tick;  /* fixed steps finished */
} weft_time;

WEFT_END_C

#endif
