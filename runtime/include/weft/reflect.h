/* The constant tables that describe a schema. The generator fills them in by member name, so they can gain members. */
#ifndef WEFT_REFLECT_H
#define WEFT_REFLECT_H

#include "base.h"

WEFT_BEGIN_C

/* What a declaration is called. */
typedef struct weft_label {
    const char *name;
    const char *module;     /* the `project` that declares it; "weft" for the runtime's own */
    const char *const *was; /* earlier names, ending with NULL; or NULL */
} weft_label;

/* The shape of a type. */
typedef enum weft_kind {
    WEFT_KIND_BOOL,
    WEFT_KIND_SIGNED,
    WEFT_KIND_UNSIGNED,
    WEFT_KIND_FLOAT,
    WEFT_KIND_ENTITY,
    WEFT_KIND_ENUM,           /* `values`, stored as the integer type `element` */
    WEFT_KIND_FLAGS,          /* the same, each value a bit */
    WEFT_KIND_STRUCT,         /* `fields`; also an extern that declares its fields */
    WEFT_KIND_ARRAY,          /* `count` of `element`, which the values of `index_type` may name */
    WEFT_KIND_BOUNDED_STRING, /* char[count + 1]; bytes after the first zero mean nothing */
    WEFT_KIND_BOUNDED_LIST,   /* `count` of `element`, then at `length_offset` a uint32_t that says how many are used */
    WEFT_KIND_STRING,         /* a weft_string */
    WEFT_KIND_LIST,           /* {const element *items; uint32_t count, capacity} */
    WEFT_KIND_OPAQUE          /* an extern without fields: bytes that are neither hashed nor saved */
} weft_kind;

/* What becomes of an entity field when the entity that it names dies. */
typedef enum weft_on_death {
    WEFT_ON_DEATH_KEEP,   /* nothing: the handle goes stale */
    WEFT_ON_DEATH_CLEAR,  /* it becomes null, or leaves its list */
    WEFT_ON_DEATH_REMOVE, /* the holder loses the component */
    WEFT_ON_DEATH_DESTROY /* the holder is destroyed */
} weft_on_death;

/* What the strings of a field name, unless they are empty. */
typedef enum weft_names {
    WEFT_NAMES_NOTHING,
    WEFT_NAMES_PREFAB, /* what weft_schema_prefab_or_pool finds */
    WEFT_NAMES_TEMPLATE
} weft_names;

/* One member of a struct. */
typedef struct weft_field {
    weft_label label;
    const struct weft_type *type;
    size_t offset;
    bool transient; /* copied by snapshots, left out of hashes, saves and change detection */
    weft_on_death on_death;
    weft_names names;
} weft_field;

/* One value of an enum, or one flag. */
typedef struct weft_enum_value {
    weft_label label;
    int64_t value;
} weft_enum_value;

/* A type. Arrays, lists and bounded strings have no label. */
typedef struct weft_type {
    weft_label label;
    weft_kind kind;
    size_t size;
    size_t align;
    bool owns;           /* holds a growable string or list, at any depth */
    const void *initial; /* the default value; NULL if that is all zeros, or over 1 MiB: see weft_value_default */
    const weft_field *fields;
    size_t field_count;
    const weft_enum_value *values;
    size_t value_count;
    const struct weft_type *element;
    size_t count;
    size_t length_offset;
    const struct weft_type *index_type; /* the enum that indexes an array, with the values 0 to count - 1; or NULL */
    bool has_links; /* a struct with a field, at any depth, that has an `on_death` policy and is not transient */
    const struct weft_default_run *default_runs; /* private */
    size_t default_run_count;                    /* private */
} weft_type;

/* The built-in types. */
extern const weft_type weft_bool_type, weft_i8_type, weft_i16_type, weft_i32_type, weft_i64_type, weft_u8_type,
    weft_u16_type, weft_u32_type, weft_u64_type, weft_f32_type, weft_f64_type, weft_entity_type, weft_string_type;

/* Why an entity can carry a component. */
typedef enum weft_origin {
    WEFT_ORIGIN_SCHEMA, /* it is declared under `components` */
    WEFT_ORIGIN_PREFAB, /* a tag that marks the entities spawned from a prefab */
    WEFT_ORIGIN_POOL,   /* a sparse tag that marks the entities acquired from a pool */
    WEFT_ORIGIN_RUNTIME /* names, parents, the active flag and the marks of states */
} weft_origin;

/* A component: `&game_Position_component`. */
typedef struct weft_component {
    weft_label label;
    const weft_type *type; /* NULL for a tag */
    weft_origin origin;
    bool sparse;    /* `storage: sparse` */
    bool by_fields; /* `layout: fields` */
    bool toggle;
    const struct weft_component *const *required; /* all that `requires` brings, at any depth */
    size_t required_count;
    const struct weft_body *const *hooks; /* private: one entry per weft_hook, or NULL when it has none */
} weft_component;

/* A test on a state, such as `Screen == menu | over`. */
typedef struct weft_state_test {
    const struct weft_state *state; /* NULL where the schema has no test */
    const bool *values;             /* by value: whether the test holds for it */
} weft_state_test;

/* A state: `&game_Screen_state`. */
typedef struct weft_state {
    weft_component mark; /* holds the state's label and its enum; an entity has it once it is given a scope */
    weft_state_test within;
} weft_state;

/* A resource: `&game_Score_resource_info`. */
typedef struct weft_resource {
    weft_label label;
    const weft_type *type;
    bool optional;
    const struct weft_body *on_insert; /* private */
    const struct weft_body *on_remove; /* private */
    const struct weft_body *on_load;   /* private */
    const struct weft_body *on_unload; /* private */
    weft_state_test scope;
} weft_resource;

/* When a system's events reach their readers. */
typedef enum weft_visibility {
    WEFT_VISIBLE_NEXT_SCHEDULE,
    WEFT_VISIBLE_NEXT_PHASE,
    WEFT_VISIBLE_NEXT_FRAME
} weft_visibility;

/* An event: `&game_Hit_event`. */
typedef struct weft_event {
    weft_label label;
    const weft_type *type;
    weft_visibility visible;
    bool manual_clear;
    bool async;
    size_t max_backlog;
} weft_event;

/* A command that the schema declares under `commands`: `&game_Heal_command`. */
typedef struct weft_custom_command {
    weft_label label;
    const weft_type *type;
    weft_status (*entry)(weft_world *world, const void *value); /* private */
} weft_custom_command;

/* One component of a prefab, and where its value lies in the prefab's struct. */
typedef struct weft_member {
    const weft_component *component;
    size_t offset; /* zero for a tag */
} weft_member;

/* One child of a prefab. */
typedef struct weft_prefab_child {
    const char *name; /* its local name */
    const struct weft_prefab *prefab;
    const void *value; /* that prefab's struct with the overrides, or NULL if there are none */
} weft_prefab_child;

/* A prefab: `&game_Raider_prefab`. */
typedef struct weft_prefab {
    weft_component mark;        /* holds the prefab's label */
    const weft_type *type;      /* its struct, with a field per data component; `initial` has the overrides */
    const weft_member *members; /* required components included */
    size_t member_count;
    weft_state_test scope;
    const struct weft_prefab *const *bases; /* all that it extends, at any depth */
    size_t base_count;
    const weft_prefab_child *children; /* inherited ones included */
    size_t child_count;
    size_t descendant_count; /* the children, their children, and so on */
} weft_prefab;

/* A pool: `&game_bullets_pool`. */
typedef struct weft_pool {
    weft_component mark; /* holds the pool's label */
    const weft_prefab *prefab;
    uint32_t size;
} weft_pool;

/* A set of systems: `&game_physics_set`. */
typedef struct weft_set {
    weft_label label;
    bool disabled; /* at first */
} weft_set;

/* A system: `&game_move_system`. */
typedef struct weft_system weft_system;

/* A query: `&game_raiders_query`. */
typedef struct weft_query weft_query;

/* One field of an index's key. */
typedef struct weft_index_field {
    const char *path; /* within the component: "position.x" */
    const weft_type *type;
    size_t offset; /* in the component's struct */
} weft_index_field;

/* The length at which one axis of a spatial index wraps. */
typedef struct weft_period {
    double length;                 /* zero if the axis does not wrap, or if a resource holds the length */
    const weft_resource *resource; /* or NULL */
    weft_index_field field;        /* of that resource */
} weft_period;

/* An index: `&game_attackers_index`. */
typedef struct weft_index {
    weft_label label;
    const weft_component *component;
    const weft_index_field *fields;
    size_t field_count;
    const weft_query *query; /* private: the entities that it holds; its terms start with `component` and `carried` */
    double radius;           /* zero for an index by value, which has none of the members below */
    const weft_period *wrap; /* one for each field, or NULL */
    const weft_component *const *carried;
    size_t carried_count;
    bool sort;
} weft_index;

/* Everything that one `project` declares. */
typedef struct weft_module {
    const char *name;
    const weft_type *const *types; /* enums, states, structs and externs */
    size_t type_count;
    const weft_component *const *components;
    size_t component_count;
    const weft_resource *const *resources;
    size_t resource_count;
    const weft_event *const *events;
    size_t event_count;
    const weft_prefab *const *prefabs;
    size_t prefab_count;
    const weft_pool *const *pools;
    size_t pool_count;
    const weft_query *const *queries; /* the top-level ones */
    size_t query_count;
    const weft_set *const *sets;
    size_t set_count;
    const weft_index *const *indexes;
    size_t index_count;
    const weft_state *const *states;
    size_t state_count;
    const weft_custom_command *const *commands;
    size_t command_count;
    const struct weft_body *host;            /* private */
    weft_status (*build)(weft_world *world); /* private */
    void (*destroy)(weft_world *world);      /* private */
    const struct weft_name_entry *names;     /* private */
    size_t name_count;                       /* private */
} weft_module;

/* A project with all that it imports: `&game_schema`. */
typedef struct weft_schema {
    const weft_module *const *modules; /* dependencies first, the project itself last */
    size_t module_count;
    const struct weft_app *apps;            /* private: the main app, then the sub-apps */
    size_t app_count;                       /* private */
    const char *(*probe_floats)(void);      /* private: the generated code's copy of the probe in floats.h */
    const struct weft_partition *partition; /* private: NULL unless it has `regions` */
} weft_schema;

WEFT_END_C

#endif
