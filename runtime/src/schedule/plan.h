/* The plan is all that follows from a schema alone: the layout of each app's state, each body's access with its targets
 * looked up, and each schedule's systems in their groups and waves. It never changes once it is built, so any number of
 * worlds and snapshots share one, on any threads. It counts its references, and the last one frees it. */
#ifndef WEFT_SCHEDULE_PLAN_H
#define WEFT_SCHEDULE_PLAN_H

#include "../index/links.h"

/* One line of a body's access table. What the two numbers index depends on its kind:
 *
 *     a local or a resource   the state's singletons
 *     a query                 the body's queries
 *     an index                the app's indexes
 *     entered or left         the body's queries; and the state's singletons, for the members
 *     events                  the state's event queues; and that queue's readers
 *     a reduction             a job's reducers; and its accessors, for the store of a component
 *     an accessor             a job's accessors */
typedef struct access_plan {
    size_t index;
    size_t second;
} access_plan;

typedef enum body_role { BODY_SYSTEM, BODY_EXCLUSIVE, BODY_HOOK, BODY_HOST } body_role;

typedef struct body_plan {
    const weft_body *body;
    body_role role;
    size_t index; /* among the app's bodies */
    access_plan *access;
    ARRAY(query_info *) queries; /* that of `each` is the first */
    bool has_each;
    size_t accessor_count;
    size_t reducer_count;
    bool ordered_partials; /* one of its reductions has them */
    bool has_scratch;
    bool commits; /* it has commands or events to hand in */
    bool emits;
    bool reads_events;
    const weft_state_test *scope; /* a system's */
    bool consumes_events;
} body_plan;

/* A condition or a trigger. It has a body, a resource, or else a test on a state. */
typedef struct run_condition {
    const weft_condition *condition;
    const body_plan *body;
    const singleton_info *resource;
    const singleton_info *last_seen; /* for a trigger */
} run_condition;

typedef ARRAY(run_condition) condition_list;

typedef struct system_plan {
    const weft_system *system;
    size_t index; /* among the app's systems */
    const body_plan *body;
    condition_list triggers;
    ARRAY(const struct schedule_node *) nodes;
} system_plan;

/* A system's place in one schedule. */
typedef struct schedule_node {
    const system_plan *system;
    const struct schedule_node *parent;
    weft_phase phase;
    const weft_state_test *trigger; /* NULL unless a change of state runs it */
    bool guarded;                   /* there is more to ask than its own switch */
    bool forced;                    /* not even that: the host has asked for it by name */
    condition_list conditions;
    ARRAY(const singleton_info *) sets;
} schedule_node;

enum { MAX_GROUP_SYSTEMS = 32 };

/* What the scheduler runs as one piece: a system, or several neighbours that take each tile of rows in turn. */
typedef struct system_group {
    size_t first_node;
    size_t node_count;
    uint64_t wave;  /* groups of one wave may run side by side, and a wave waits for the one before it */
    bool row_local; /* its rows may be split across threads */
    bool tiled;     /* the generator has it share tiles, which decides the size of its blocks however it is run */
    bool main_thread;
    bool exclusive;
} system_group;

typedef ARRAY(system_group) group_list;

/* Three ways through a schedule, all with the same result. In the first two, every group is a wave of its own. */
typedef enum run_order { ORDER_ONE_BY_ONE, ORDER_SERIAL, ORDER_PARALLEL, ORDER_COUNT } run_order;

typedef struct schedule_plan {
    const weft_schedule *schedule;
    weft_executor executor;
    size_t index; /* among the app's schedules */
    schedule_node *nodes;
    size_t node_count;
    group_list orders[ORDER_COUNT];
    ARRAY(size_t) committers; /* the indexes of the bodies that have commands or events to hand in */
    bool emits;               /* some of them have events */
} schedule_plan;

typedef struct app_plan {
    const weft_app *app;
    state_layout layout;
    state_layout template_layout; /* the same components and queries, with no events and only the clock */
    index_layout indexes;         /* those of the schema come first */
    link_layout links;
    ARRAY(body_plan *) bodies; /* the hooks come first */
    ARRAY(system_plan *) systems;
    ARRAY(const system_plan *) readers; /* the systems that read events */
    schedule_plan *schedules;
    ARRAY(const schedule_plan *) phases[WEFT_PHASE_COUNT]; /* the schedules that have systems */
    ptr_map hooks;                                         /* from a weft_body to its body_plan */
    ptr_map by_table; /* from a weft_system, a weft_schedule or the weft_body of a `host` to its plan */
    bool has_background;
    bool splits_rows;    /* some system's rows may be shared among threads */
    bool ties_to_thread; /* some system must run on the thread that called the update, or on the background thread */
    bool has_load_hooks; /* or `unload` hooks */
    bool viewed;         /* some body has a view of its world */
} app_plan;

typedef struct world_plan {
    const weft_schema *schema;
    app_plan *apps; /* the main app, then the sub-apps */
    atomic_size_t references;
    atomic_size_t stores_made;
    memory mem;
    arena arena;
} world_plan;

/* A plan with one reference, or NULL when there is no memory. */
INTERNAL world_plan *plan_create(const weft_schema *schema, weft_allocator allocator);
INTERNAL world_plan *plan_retain(world_plan *plan);
INTERNAL void plan_release(world_plan *plan);

/* A system on its own. */
INTERNAL system_group group_of_one(const weft_system *system, size_t node);

#endif
