/* What a body calls, beside the typed functions that the generator makes. Each function takes a handle from the body's
 * context, which has that handle only if the schema declares it. Queued changes apply at the end of the schedule, and
 * queueing fails only for want of memory. */
#ifndef WEFT_SYSTEM_H
#define WEFT_SYSTEM_H

#include "base.h"

WEFT_BEGIN_C

/* Loops over a query's rows. `source` is the context that declares the query, or the world for a top-level one. */
#define WEFT_EACH(query, row, source)                                                                                  \
    for (weft_cursor row##_cursor = query##_begin(source); row##_cursor.state; row##_cursor.state = NULL)              \
        for (query##_row row; query##_next(&row##_cursor, &(row));)

/* Loops over runs of a query's rows, each a `count` and a pointer per column. */
#define WEFT_EACH_BATCH(query, batch, source)                                                                          \
    for (weft_cursor batch##_cursor = query##_begin(source); batch##_cursor.state; batch##_cursor.state = NULL)        \
        for (query##_batch batch; query##_next_batch(&batch##_cursor, &(batch));)

/* Private: one line of a body's access table, bound to a world. */
typedef struct weft_accessor weft_accessor;

/* `ctx->entities`: what every body may ask about any entity. The answers change only at commits. */
typedef struct weft_entities {
    const struct weft_entity_index *index; /* private */
} weft_entities;

/* As weft_entity_alive. */
bool weft_alive(weft_entities entities, weft_entity entity);
/* Whether a handle that a queued spawn, create or clone has returned still waits for its commit. It is not alive yet.
 */
bool weft_queued(weft_entities entities, weft_entity entity);
/* As weft_entity_active. */
bool weft_active(weft_entities entities, weft_entity entity);
/* As weft_entity_count. */
size_t weft_count(weft_entities entities);
/* As weft_entity_name. */
const char *weft_name(weft_entities entities, weft_entity entity);
/* As weft_entity_find. */
weft_entity weft_find(weft_entities entities, const char *name);
/* As weft_entity_find_path. */
weft_entity weft_find_path(weft_entities entities, weft_entity start, const char *path);
/* As weft_entity_parent. */
weft_entity weft_parent(weft_entities entities, weft_entity entity);
/* As weft_entity_first_child. */
weft_entity weft_first_child(weft_entities entities, weft_entity entity);
/* As weft_entity_next_sibling. */
weft_entity weft_next_sibling(weft_entities entities, weft_entity entity);
/* As weft_entity_next_descendant. */
weft_entity weft_next_descendant(weft_entities entities, weft_entity root, weft_entity entity);

/* `ctx->scratch`, from `scratch: true`. */
typedef struct weft_scratch {
    struct weft_scratch_space *space; /* private */
} weft_scratch;

/* Zeroed memory for `count` items, which lasts until the body returns: with `each`, for one row. NULL if there is none.
 * `align` is a power of two up to 4096. Only the body's own thread may call it. */
void *weft_scratch_alloc(weft_scratch scratch, size_t count, size_t size, size_t align);

/* The same, as a pointer to `count` values of a type. */
#define WEFT_SCRATCH(scratch, type, count)                                                                             \
    ((type *)weft_scratch_alloc(scratch, count, sizeof(type), WEFT_ALIGNOF(type)))

/* `ctx->create`, from `commands: {create: true}`. The other handles follow the same pattern. */
typedef struct weft_create_handle {
    weft_accessor *accessor; /* private */
} weft_create_handle;

/* Queues weft_entity_create. The handle is the real one, and is alive from the commit. */
weft_entity weft_queue_create(weft_create_handle create);

/* `ctx->clone` */
typedef struct weft_clone_handle {
    weft_accessor *accessor; /* private */
} weft_clone_handle;

/* Queues weft_entity_clone. The handle never comes alive if `entity` is dead by then. */
weft_entity weft_queue_clone(weft_clone_handle clone, weft_entity entity);
/* Queues weft_entity_clone_tree. The clones of the descendants get their handles at the commit. */
weft_entity weft_queue_clone_tree(weft_clone_handle clone, weft_entity root);

/* `ctx->destroy` */
typedef struct weft_destroy_handle {
    weft_accessor *accessor; /* private */
} weft_destroy_handle;

/* Queues weft_entity_destroy. */
weft_status weft_queue_destroy(weft_destroy_handle destroy, weft_entity entity);

/* Queues weft_entity_destroy for all of `entities`, or for none. */
weft_status weft_queue_destroy_many(weft_destroy_handle destroy, const weft_entity *entities, size_t count);

/* `ctx->clear` */
typedef struct weft_clear_handle {
    weft_accessor *accessor; /* private */
} weft_clear_handle;

/* Queues weft_entity_clear. */
weft_status weft_queue_clear(weft_clear_handle clear, weft_entity entity);

/* `ctx->activate` */
typedef struct weft_activate_handle {
    weft_accessor *accessor; /* private */
} weft_activate_handle;

/* Queues weft_entity_set_active. */
weft_status weft_queue_set_active(weft_activate_handle activate, weft_entity entity, bool active);

/* `ctx->rename` */
typedef struct weft_rename_handle {
    weft_accessor *accessor; /* private */
} weft_rename_handle;

/* Queues weft_entity_set_name, with a copy of `name`. */
weft_status weft_queue_set_name(weft_rename_handle rename, weft_entity entity, const char *name);
/* Queues weft_entity_set_local_name, with a copy of `name`. */
weft_status weft_queue_set_local_name(weft_rename_handle rename, weft_entity entity, const char *name);

/* `ctx->reparent` */
typedef struct weft_reparent_handle {
    weft_accessor *accessor; /* private */
} weft_reparent_handle;

/* Queues weft_entity_set_parent. One that would close a cycle is counted as ignored. */
weft_status weft_queue_set_parent(weft_reparent_handle reparent, weft_entity child, weft_entity parent);

/* `ctx->clear_world` */
typedef struct weft_clear_world_handle {
    weft_accessor *accessor; /* private */
} weft_clear_world_handle;

/* Queues weft_world_clear. */
weft_status weft_queue_clear_world(weft_clear_world_handle clear_world);

/* `ctx->trim` */
typedef struct weft_trim_handle {
    weft_accessor *accessor; /* private */
} weft_trim_handle;

/* Queues weft_world_trim. */
weft_status weft_queue_trim(weft_trim_handle trim);

/* `ctx->call` */
typedef struct weft_call_handle {
    weft_accessor *accessor; /* private */
} weft_call_handle;

/* Queues a call of `function`, which may change the world at once. It gets a copy of the `size` bytes at `data`,
 * aligned as malloc's blocks are. A row's pointers are dead by then: pass its entity. */
weft_status weft_queue_call(weft_call_handle call, void (*function)(weft_world *world, const void *data),
                            const void *data, size_t size);

/* `ctx->exit` */
typedef struct weft_exit_handle {
    weft_accessor *accessor; /* private */
} weft_exit_handle;

/* Queues weft_request_exit. */
weft_status weft_queue_exit(weft_exit_handle exit_handle, int code);

WEFT_END_C

#endif
