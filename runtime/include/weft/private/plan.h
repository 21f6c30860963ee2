/* Part of weft/contract.h: the constant tables of bodies, their access, systems and schedules. */
#ifndef WEFT_PRIVATE_PLAN_H
#define WEFT_PRIVATE_PLAN_H

#include "accessors.h"

WEFT_BEGIN_C

/* ---- Bodies and their access tables ---- */

/* What the runtime puts at an offset in a context, and the type of the line's `target`. A handle is a struct of one
 * pointer; a span is {const T *items; size_t count}. */
typedef enum weft_access_kind {
    /* These are filled in once. */
    WEFT_ACCESS_ENTITIES, /* weft_entities */
    WEFT_ACCESS_HEAP,     /* weft_heap */
    WEFT_ACCESS_TASKS,    /* weft_tasks */
    WEFT_ACCESS_WORLD,    /* weft_world *, for an exclusive system; const, for a `load` or `unload` hook */
    WEFT_ACCESS_VIEW,     /* weft_view * */
    WEFT_ACCESS_LOCAL,    /* a pointer; weft_type */
    WEFT_ACCESS_QUERY,    /* a handle to a const weft_query_state; weft_query */
    WEFT_ACCESS_INDEX,    /* a handle to a const weft_index_state; weft_index */

    /* These are filled in before each run. */
    WEFT_ACCESS_TIME,           /* weft_time */
    WEFT_ACCESS_SCHEDULE,       /* const weft_schedule * */
    WEFT_ACCESS_READ_RESOURCE,  /* a pointer, NULL while absent; weft_resource */
    WEFT_ACCESS_WRITE_RESOURCE, /* the same */
    WEFT_ACCESS_STATE,          /* its value; weft_state */
    WEFT_ACCESS_ENTERED,        /* weft_entity_span; the weft_query of `each` or of an earlier line */
    WEFT_ACCESS_LEFT,           /* the same, right after the ENTERED line */
    WEFT_ACCESS_COMPUTED,       /* a param, after the lines of its members; weft_computation */
    WEFT_ACCESS_EVENTS,         /* a span; the target that the line's `events` takes */

    /* Each job has its own of these. */
    WEFT_ACCESS_SCRATCH, /* weft_scratch */
    WEFT_ACCESS_REDUCE,  /* a pointer to a weft_reducer; weft_reduction */

    /* These are handles to a weft_accessor. */
    WEFT_ACCESS_LOOKUP, /* weft_component */
    WEFT_ACCESS_STORE,  /* weft_component */
    WEFT_ACCESS_EMIT,   /* weft_event */
    WEFT_ACCESS_COMMAND /* the target that the line's `command` takes */
} weft_access_kind;

/* What a queue of events carries, and the type of its target. All but the first are lifecycle events, of entities. */
typedef enum weft_event_kind {
    WEFT_EVENTS_DECLARED,        /* weft_event */
    WEFT_EVENTS_CREATED,         /* no target */
    WEFT_EVENTS_DESTROYED,       /* no target */
    WEFT_EVENTS_ADDED,           /* weft_component */
    WEFT_EVENTS_REMOVED,         /* weft_component */
    WEFT_EVENTS_INSERTED,        /* weft_resource; the entities are null */
    WEFT_EVENTS_RESOURCE_REMOVED /* the same */
} weft_event_kind;

typedef struct weft_access {
    weft_access_kind kind;
    weft_command command;   /* the one that the handle is named for; it may queue others with the same target */
    weft_event_kind events; /* those that the span holds */
    size_t offset;
    const void *target;
    bool hold;        /* the events are kept while the system is skipped */
    bool outer;       /* under `main:`: it reaches the main world from a sub-app */
    const char *part; /* for a param's local, the param's place in the context: "rig.camera"; else NULL */
    bool consumes;    /* the events that the span holds leave their queue */
} weft_access;

/* Fills in a param's computed members, once before each run of a body that uses it. */
typedef struct weft_computation {
    void (*compute)(void *param);
} weft_computation;

typedef enum weft_hook {
    WEFT_HOOK_ADD,
    WEFT_HOOK_REMOVE,
    WEFT_HOOK_CLONE,
    WEFT_HOOK_ENABLE,
    WEFT_HOOK_DISABLE,
    WEFT_HOOK_ACTIVATE,
    WEFT_HOOK_DEACTIVATE,
    WEFT_HOOK_ACQUIRE,
    WEFT_HOOK_RELEASE,
    WEFT_HOOK_SET,
    WEFT_HOOK_LOAD,
    WEFT_HOOK_UNLOAD,
    WEFT_HOOK_COUNT
} weft_hook;

/* A function of the user's with its context: a system, a named condition or a hook. It has one of the four entries. */
typedef struct weft_body {
    weft_label label;
    size_t context_size;
    size_t context_align;
    const weft_access *access;
    size_t access_count;
    void (*run)(const void *ctx);
    /* With `picked` zero, runs `count` rows from `first`; otherwise row first + i for each bit i of it, in order. */
    void (*run_rows)(const void *ctx, const weft_binding *bindings, size_t first, size_t count, uint64_t picked);
    bool (*test)(const void *ctx);
    /* `source` is the original of a clone. `value` is NULL for a tag; `entity` is null for a resource. */
    void (*hook)(const void *ctx, weft_entity entity, weft_entity source, void *value);
} weft_body;

/* The context that a module's `host` key declares, whose weft_body has no entry. NULL after a mistake. */
const void *weft_host_context(weft_world *world, const weft_body *host);

/* ---- Systems and the plan ---- */

typedef enum weft_check {
    WEFT_CHECK_EQUAL,   /* the resource is present and its field has `value` */
    WEFT_CHECK_PRESENT, /* the resource is present */
    WEFT_CHECK_STATE,   /* `test` holds */
    WEFT_CHECK_BODY,    /* `body` returns true */
    WEFT_CHECK_CHANGE,  /* the field differs from what it was at the last check; this and the next two are triggers */
    WEFT_CHECK_ENTER,   /* the field has `value`, and had not at the last check */
    WEFT_CHECK_EXIT     /* the opposite */
} weft_check;

typedef struct weft_condition {
    weft_check check;
    bool negated;
    const weft_resource *resource;
    const char *path;      /* "Settings.volume", or "Settings" for the whole */
    const weft_type *type; /* of what `path` names */
    size_t offset;         /* of the same, in the resource */
    int64_t value;
    const weft_body *body;
    weft_state_test test;
} weft_condition;

struct weft_system {
    weft_body body;
    const weft_query *each;
    const weft_condition *triggers; /* if there are any, one of them must fire */
    size_t trigger_count;
    double interval;
    weft_state_test scope;
    bool disabled; /* at first */
    bool main_thread;
    bool exclusive;
};

/* A system's place in one schedule. */
typedef struct weft_placement {
    const weft_system *system;
    const weft_system *parent;
    weft_state_test trigger;          /* in WEFT_PHASE_ENTER, the test that must begin; in WEFT_PHASE_EXIT, end */
    const weft_condition *conditions; /* all must hold: its own and those of its sets */
    size_t condition_count;
    const weft_set *const *sets; /* at any depth */
    size_t set_count;
    uint32_t wave;  /* systems of one wave may run side by side; a wave waits for those before it */
    bool row_local; /* its blocks may be split across threads */
    bool tiled;     /* it runs tile by tile with the system before it, in that one's wave; both are row-local */
} weft_placement;

typedef enum weft_phase {
    WEFT_PHASE_STARTUP,
    WEFT_PHASE_PRE,
    WEFT_PHASE_FIXED,
    WEFT_PHASE_UPDATE,
    WEFT_PHASE_POST,
    WEFT_PHASE_END, /* phase_end */
    WEFT_PHASE_CLEANUP,
    WEFT_PHASE_EXTRACT,
    WEFT_PHASE_MANUAL,
    WEFT_PHASE_ENTER, /* the `on_enter` systems of one state */
    WEFT_PHASE_EXIT,
    WEFT_PHASE_COUNT
} weft_phase;

struct weft_schedule {
    weft_label label;
    weft_phase phase;
};

typedef enum weft_executor { WEFT_EXECUTOR_PARALLEL, WEFT_EXECUTOR_CALLER, WEFT_EXECUTOR_BACKGROUND } weft_executor;

typedef struct weft_schedule_plan {
    const weft_schedule *schedule;
    weft_executor executor;
    const weft_placement *placements; /* in the order whose result every run must give */
    size_t placement_count;
} weft_schedule_plan;

typedef struct weft_app {
    const char *name;
    const weft_schedule_plan *plans; /* every schedule, empty ones too; those of one phase in the order that they run */
    size_t plan_count;
    bool overlap;
} weft_app;

/* A module's lists of declarations, as bits. Every declaration in them starts with its label. */
enum {
    WEFT_AMONG_TYPES = 1,
    WEFT_AMONG_COMPONENTS = 2,
    WEFT_AMONG_RESOURCES = 4,
    WEFT_AMONG_EVENTS = 8,
    WEFT_AMONG_PREFABS = 16,
    WEFT_AMONG_POOLS = 32,
    WEFT_AMONG_INDEXES = 64,
    WEFT_AMONG_STATES = 128,
    WEFT_AMONG_COMMANDS = 256
};

/* A module's `names` has an entry for each present and earlier name in those lists, in the order of strcmp. */
typedef struct weft_name_entry {
    const char *name; /* from after its last dot, if it has any */
    unsigned list;
    const void *declaration;
} weft_name_entry;

WEFT_END_C

#endif
