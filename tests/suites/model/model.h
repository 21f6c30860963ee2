/* A world too simple to be wrong: an array of records, by slot, that every question searches from the start. */
#ifndef MODEL_H
#define MODEL_H

#include "scenario.h"

typedef struct record {
    weft_entity handle; /* of the slot's last owner */
    bool alive;
    bool inactive;
    bool note_off;
    bool pooled;
    bool has[COMPONENT_COUNT];
    bool added[COMPONENT_COUNT]; /* this and the next: since `watch` last ran */
    bool changed[COMPONENT_COUNT];
    int number[COMPONENT_COUNT];
    bool linked[LINK_COUNT];
    weft_entity target[LINK_COUNT];
    uint32_t weight; /* the bits of the note's float */
    int cache;       /* the note's transient field */
    bool tag_queued; /* by a hook */
    int name;
    bool local;      /* the name is local */
    bool unnumbered; /* its local name has had no reason to gain a number */
    const weft_prefab *prefab;
    weft_entity parent;
    uint64_t attached; /* orders siblings */
} record;

typedef struct model {
    record records[MAX_SLOTS];
    size_t extent;
    size_t alive;
    size_t pooled;
    uint64_t attachments;
    bool died; /* since policies were last applied */
    size_t descendants_cloned;
    size_t links_redirected;
    size_t policies_applied[LINK_COUNT];
    size_t hook_spawns_queued;
    size_t hook_spawns_applied;
    entity_list tracked;
    checksum observed[OBSERVATION_COUNT];
    const char *fault; /* a handle or a cloned tree that the runtime must not have given */
} model;

/* A living entity's record, or NULL. */
record *model_find(model *world, weft_entity entity);
/* Applies an operation, taking the handles of spawns from it, then what its hooks queue. */
weft_status model_apply(model *world, const operation *op);
/* Applies the policies of all links to dead entities, as the end of a commit does. */
void model_apply_policies(model *world);
/* Overwrites a component, if the entity has it. */
void model_write(record *r, component_id c, int number);
/* Overwrites a note's other two fields, if the entity has one. */
void model_write_extras(record *r, uint32_t weight, int cache);
/* Reports what the system `watch` must see. */
void model_watch(model *world);
/* NULL, or the first way in which the real world differs. */
const char *model_compare(model *world, weft_world *real);
/* The same for what its indexes give, against a scan of the model. */
const char *model_compare_indexes(const model *world, weft_world *real);

static inline bool record_shows_note(const record *r) {
    return r->alive && !r->inactive && r->has[NOTE] && !r->note_off;
}

#endif
