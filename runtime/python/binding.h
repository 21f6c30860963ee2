/* What the Python package needs beyond the public functions: the loops over entities, worlds and frames, which would
 * otherwise cost a Python call each. cffi reads this file too, less its directives, so it holds only plain C. */
#ifndef WEFT_PYTHON_BINDING_H
#define WEFT_PYTHON_BINDING_H

#include "weft/contract.h"
#include "weft/group.h"

enum { WEFT_PY_NO_MISTAKE, WEFT_PY_NOTING_MISTAKE, WEFT_PY_NOTED_MISTAKE };

/* The first mistake since Python last looked. Bodies on several threads can make mistakes at once. */
typedef struct weft_py_mistakes {
    _Atomic int stage;
    char message[512];
} weft_py_mistakes;

/* The `on_mistake` of every world, whose `user` is a weft_py_mistakes. */
void weft_py_note_mistake(void *user, const char *message);

/* Empties weft_world_error, so that a message is not taken for that of a later failure. */
void weft_py_forget_error(const weft_world *world);

/* Some bytes of a component or a resource, and an array with a row of them for each entity or world. */
typedef struct weft_py_column {
    const weft_resource *resource; /* NULL for a component's. Columns of one resource stand together. */
    size_t offset;
    size_t size;
    char *rows;
    size_t stride;
} weft_py_column;

typedef struct weft_py_columns {
    const weft_py_column *items;
    size_t count;
} weft_py_columns;

/* ---- Values ---- */

/* The lengths of `count` lists or strings that lie side by side. */
void weft_py_measure(const weft_type *type, const char *values, size_t count, int64_t *lengths);

/* All their items, one after another. */
void weft_py_concatenate(const weft_type *type, const char *values, size_t count, char *out);

/* ---- Entities ---- */

/* Whether each entity has a component or mark, or with NULL, whether it is alive. */
void weft_py_has(const weft_world *world, const weft_component *component, const weft_entity *entities, size_t count,
                 bool *out);

/* Copies parts of a component into columns. Growable parts are borrowed until the world next changes. */
weft_status weft_py_get(const weft_world *world, const weft_component *component, const weft_entity *entities,
                        size_t count, weft_py_columns columns);

/* Overwrites parts of a component. With `add`, an entity that lacks it gets the default for the other parts. */
weft_status weft_py_set(weft_world *world, const weft_component *component, const weft_entity *entities, size_t count,
                        weft_py_columns columns, bool add);

weft_status weft_py_remove(weft_world *world, const weft_component *component, const weft_entity *entities,
                           size_t count);

/* Lists up to `capacity` children, and returns how many there are. */
size_t weft_py_children(const weft_world *world, weft_entity parent, weft_entity *out, size_t capacity);

/* ---- One world, or all those of a group ---- */

/* A group's worlds are only ever visited, since asking for their addresses would unpack them. */
typedef struct weft_py_worlds {
    weft_group *group;
    weft_world *world; /* if there is no group */
} weft_py_worlds;

void weft_py_list_statuses(const weft_group *group, int32_t *out);
weft_status weft_py_hash(weft_py_worlds worlds, uint64_t *out);

/* Counts each world's matches of a query, or else its entities with a component, or else all its entities. */
weft_status weft_py_count(weft_py_worlds worlds, const weft_query *query, const weft_component *component,
                          int64_t *out);

/* Where one term of a query goes. Each array is NULL if it is not wanted. */
typedef struct weft_py_term {
    char *values; /* zeroed structs */
    bool *present;
    bool *enabled;
} weft_py_term;

typedef struct weft_py_table {
    const weft_query *query;
    const int64_t *starts; /* by world, its first row; and then the count of all rows */
    weft_entity *entities;
    bool *active;              /* or NULL */
    const weft_py_term *terms; /* one for each of the query's */
} weft_py_table;

/* Copies the query's rows, world after world. Growable parts are borrowed until their world next changes. */
weft_status weft_py_fill_table(weft_py_worlds worlds, weft_py_table *table);

/* `out` starts as NULLs, and is the caller's to destroy even after a failure. */
weft_status weft_py_take_snapshots(weft_py_worlds worlds, weft_snapshot **out);
void weft_py_destroy_snapshots(weft_snapshot **snapshots, size_t count);

typedef enum weft_py_action {
    WEFT_PY_NOTHING,
    WEFT_PY_START,
    WEFT_PY_UPDATE,
    WEFT_PY_STEP,
    WEFT_PY_STOP
} weft_py_action;

/* What is done to each world, in the order of the members, while that world is in the cache. */
typedef struct weft_py_visit {
    const int64_t *rows;             /* by world: its row, or in a group -1 to leave it out; NULL is its index */
    weft_snapshot *const *snapshots; /* to restore: none, one for all, or one for each world */
    size_t snapshot_count;
    weft_py_columns writes;
    weft_py_action action;
    float dt;
    const weft_system *const *systems; /* to run */
    size_t system_count;
    weft_py_columns reads;
    bool until_exit; /* a lone world's request to exit ends the repeats */
    const weft_py_mistakes *mistakes;
} weft_py_visit;

/* Repeats a visit of each world, and counts `*left` down. It returns after a failure or a mistake,
 * and also after a fraction of a second, so that Python can handle signals. */
weft_status weft_py_repeat(weft_py_worlds worlds, weft_py_visit *visit, uint64_t *left);

#endif
