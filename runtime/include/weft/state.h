/* A world's state as a whole: its hash, snapshots of it, the differences between two, and the sync test.
 *
 * State is every entity with its handle, row, components, flags, name and parent; the free handles; resources, states,
 * locals, clocks, switches, unread events and pending changes. It is not the configuration, statistics, subscriptions,
 * sub-apps, a request to exit, or `async` events that no update has taken in yet. */
#ifndef WEFT_STATE_H
#define WEFT_STATE_H

#include "base.h"
#include "world.h"

WEFT_BEGIN_C

/* Equal for equal state of one schema, on any machine. Transient and opaque fields do not count, and all NaNs are
 * alike. It takes no memory, and is not cryptographic. */
uint64_t weft_world_hash(const weft_world *world);

/* ---- Snapshots ---- */

/* A copy of a world's state. It may outlive the world, but not the world's allocator. */
typedef struct weft_snapshot weft_snapshot;

/* Takes a first snapshot, between updates. NULL when there is no memory. */
weft_snapshot *weft_snapshot_create(const weft_world *world);

/* Overwrites a snapshot with a world of the same schema. It takes memory only for more than the snapshot has held. */
weft_status weft_snapshot_take(weft_snapshot *snapshot, const weft_world *world);

/* Gives a world of the same schema exactly the snapshot's state, between updates. Only `unload` and `load` hooks run,
 * and no lifecycle event is sent. It ends loops over the world's queries and the life of pointers to its components. */
weft_status weft_snapshot_restore(const weft_snapshot *snapshot, weft_world *world);

/* The snapshot as a world that can only be read: to hash, compare, query or save. The address holds as long as the
 * snapshot does. */
weft_view *weft_snapshot_view(const weft_snapshot *snapshot);

/* NULL is fine. */
void weft_snapshot_destroy(weft_snapshot *snapshot);

/* Calls `edit`, and returns its status. Unless that is WEFT_OK, the world gets back the state that it had before, as by
 * a restore. The memory for that is taken first, so `edit` may fail for lack of memory. An exclusive system may call
 * it. The host's queue is flushed first. */
weft_status weft_world_transact(weft_world *world, weft_status (*edit)(void *user, weft_world *world), void *user);

/* State that is kept outside the world but goes back and forth with it, such as a physics engine's. Fill it in by
 * member name. */
typedef struct weft_outside_state {
    const char *name;           /* unique in a world, and borrowed for as long as it and its snapshots last */
    size_t (*size)(void *user); /* how many bytes `save` will write now */
    void (*save)(void *user, void *bytes); /* `bytes` is aligned as malloc's blocks are */
    /* Optional. Called before anything is restored, to get what `restore` will need; a failure fails the restore. */
    weft_status (*prepare)(void *user, const void *bytes, size_t size);
    void (*restore)(void *user, const void *bytes, size_t size); /* called once the world itself is restored */
    uint64_t (*hash)(void *user);                                /* optional; joins hashes, diffs and the sync test */
    void *user;
} weft_outside_state;

/* Includes outside state in the world's snapshots from now on. A snapshot without it can no longer be restored here. */
weft_status weft_world_include_state(weft_world *world, const weft_outside_state *outside);

/* ---- Undo and redo ---- */

/* A line of snapshots of one world, and a place in it. */
typedef struct weft_history weft_history;

/* Starts a history at the world's present state, which can undo up to `depth` steps. NULL when there is no memory. */
weft_history *weft_history_create(weft_world *world, size_t depth);

/* Adds the present state as a step, in place of those that could be redone. Past `depth`, the oldest goes. */
weft_status weft_history_record(weft_history *history);

/* Restores the step before the present one; WEFT_NOT_FOUND if there is none. What was not recorded is lost. */
weft_status weft_history_undo(weft_history *history);

/* Restores the step that was last undone; WEFT_NOT_FOUND if there is none. */
weft_status weft_history_redo(weft_history *history);

/* NULL is fine, and so is a history whose world has gone. */
void weft_history_destroy(weft_history *history);

/* ---- Differences ---- */

/* What differs, and what the `subject` then names. */
typedef enum weft_difference_kind {
    WEFT_DIFFERS_ENTITY,    /* only one side has the entity */
    WEFT_DIFFERS_COMPONENT, /* a component: its presence, its switch or a field */
    WEFT_DIFFERS_CHANGE,    /* a component: whether a system has yet to see it added or changed */
    WEFT_DIFFERS_ORDER,     /* the entity's place in the order of queries, or the handles that come next */
    WEFT_DIFFERS_RESOURCE,  /* a resource or a state */
    WEFT_DIFFERS_SYSTEM,    /* a system or a set: its locals, switch, interval or triggers */
    WEFT_DIFFERS_CLOCK,
    WEFT_DIFFERS_EVENTS,  /* an event, or what a lifecycle event is about */
    WEFT_DIFFERS_OUTSIDE, /* outside state */
    WEFT_DIFFERS_COMMAND, /* in the sync test: the component, prefab, pool or resource of a queued command */
    WEFT_DIFFERS_TEMPLATES
} weft_difference_kind;

/* One difference. It may be copied and kept. */
typedef struct weft_difference {
    weft_difference_kind kind;
    weft_entity entity;  /* null if it concerns none */
    const char *subject; /* "" if it has none */
    char field[96];      /* a path in the subject's value, such as "items[2].weight"; or "" */
    char text[400];      /* all of it in words: "entity 3v1: Position.x: 1.5 against 2" */
} weft_difference;

/* Returns whether to go on. */
typedef bool (*weft_difference_visitor)(void *user, const weft_difference *difference);

/* Hands each difference between two worlds or snapshots of one schema to `visit`, which may be NULL, and returns how
 * many it got to (SIZE_MAX after a mistake). It finds what the hash covers, and takes no memory. */
size_t weft_world_diff(const weft_world *left, const weft_world *right, weft_difference_visitor visit, void *user);

/* ---- The sync test ---- */

/* Where two runs of one frame first parted. */
typedef struct weft_desync {
    uint64_t frame;
    uint64_t tick;
    const weft_system *system; /* NULL if it was a commit: a hook or a queued call */
    weft_difference difference;
} weft_desync;

/* While it is on, weft_update and weft_step run each frame twice from one state and compare after every system. If the
 * runs differ they return WEFT_DESYNC, and weft_world_error says where. The second run's result stands. */
weft_status weft_sync_test_enable(weft_world *world, bool on);

/* The first desync since the test was turned on, or NULL. */
const weft_desync *weft_sync_test_result(const weft_world *world);

WEFT_END_C

#endif
