/* The one table that describes every weft_command, with the function that applies it. The host's calls and the commands
 * in a queue both come through here. */
#ifndef WEFT_COMMANDS_COMMAND_TABLE_H
#define WEFT_COMMANDS_COMMAND_TABLE_H

#include "../state/world_state.h"
#include "../storage/rows.h"

/* What commands act on: the state, and the few things outside it. */
typedef struct command_context {
    world_state *state;
    weft_world *world;        /* only to hand to queued calls and custom commands */
    const weft_label *issuer; /* the body whose commands were last applied, for messages */
    bool trim_wanted;         /* of the queues, which must wait until nothing runs */
    bool state_requested;     /* some state has a request, for the end of the commit */
    bool exit_requested;
    int exit_code;
} command_context;

/* The same command for a run of entities. Applying it sets `run.count` to the number that it has dealt with. */
typedef struct command {
    weft_command kind;
    void *target;         /* a component_store, singleton, event_queue or weft_custom_command, as the table says */
    entity_run run;       /* for a spawn: the reserved handles, or NULL for new ones */
    const void *values;   /* one per entity, `run.stride` bytes apart; or NULL */
    weft_entity *spawned; /* receives the new handles, unless it is NULL */
} command;

typedef enum target_kind {
    TARGET_NONE,
    TARGET_COMPONENT,
    TARGET_PREFAB,
    TARGET_RESOURCE,
    TARGET_EVENT,
    TARGET_CUSTOM
} target_kind;

typedef enum value_kind {
    VALUE_NONE,      /* or none that has a type */
    VALUE_OF_TARGET, /* of the target's type, so it may own growable parts */
    VALUE_ENTITY,
    VALUE_INT,
    VALUE_TEXT
} value_kind;

typedef struct command_info {
    const char *name; /* for messages; NULL if the command changes no state */
    weft_status (*apply)(command_context *context, command *cmd);
    target_kind target;
    value_kind value;
    bool spawns;     /* queueing it reserves a handle */
    bool takes_runs; /* `apply` may be offered more than one entity */
} command_info;

INTERNAL const command_info *command_describe(weft_command kind);
INTERNAL weft_status command_apply(command_context *context, command *cmd);

/* A target by its table in the schema; NULL if that is of another schema. And the type of a target's values. */
INTERNAL void *target_find(const world_state *state, target_kind kind, const void *table_of_schema);
INTERNAL const weft_type *target_type(target_kind kind, const void *target);

/* The value of WEFT_COMMAND_CALL. */
typedef struct queued_call {
    void (*function)(weft_world *world, const void *data);
    const void *data; /* in the same record */
} queued_call;

#endif
