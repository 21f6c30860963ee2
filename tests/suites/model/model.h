/* A world too simple to be wrong: an array of records, by slot, that every question searches from the start. */
#ifndef MODEL_H
#define MODEL_H

#include "script.h"

typedef struct record {
    weft_entity handle; /* of the slot's last owner */
    bool alive;
    bool inactive;
    bool note_off;
    bool pooled;
    bool has[PART_COUNT];
    bool added[PART_COUNT]; /* this and the next: since `watch` last ran */
    bool changed[PART_COUNT];
    int number[PART_COUNT];
    bool linked[LINK_COUNT];
    weft_entity target[LINK_COUNT];
    int name;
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
    size_t policies_applied[LINK_COUNT];
    size_t heirs_due; /* this and the next are what hooks have queued */
    weft_entity tag_due;
    size_t heirs_born;
    handles tracked;
    tally reports[REPORT_COUNT];
    const char *fault; /* a handle that the runtime must not have given */
} model;

/* A living entity's record, or NULL. */
record *model_find(model *world, weft_entity entity);
/* Makes a move, taking the handles of births from it, then what its hooks queue. */
weft_status model_make(model *world, const move *m);
/* Applies the policies of all links to dead entities, as the end of a commit does. */
void model_apply_policies(model *world);
/* Overwrites a part, if the entity has it. */
void model_write(record *r, part p, int number);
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
