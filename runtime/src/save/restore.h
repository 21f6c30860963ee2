/* Filling a new state from an archive. A save has no tables, only the order of its entities: each joins the table that
 * its components now call for, in that order. So rows stand as they did, and tables that merge or split keep it too.
 *
 * Entities are spawned and given their components through storage/edit.h, with default values where any
 * could remain. Each saved value is then converted in place. */
#ifndef WEFT_SAVE_RESTORE_H
#define WEFT_SAVE_RESTORE_H

#include "match.h"
#include "new_policies.h"

/* Saved entities that are to have a component: because they had it, or because their prefab or another of their
 * components has gained it. */
typedef struct membership {
    component_store *component;
    saved_set entities;
    bool copied_whole; /* the saved values will set all of its bytes, so it needs no default */
    size_t next_run;   /* the first run of `entities` that is not yet spawned whole */
} membership;

typedef struct restorer {
    weft_archive *archive;
    world_state *state;
    const link_layout *links;
    matcher matcher;
    converter *converters;        /* by record */
    const saved_record **sources; /* by component id; NULL for a new one */
    ARRAY(membership) memberships;
    const char *fault; /* why no world could have been in the saved state */
} restorer;

/* `x` starts zeroed but for its first four members, and allocates in the archive's arena. False with a `fault`, or
 * else for want of memory. After that the state is fit only to be freed. */
INTERNAL bool restore_state(restorer *x);
/* Whether the save is another game's: under another project name, with nothing that the schema knows. */
INTERNAL bool restore_is_foreign(const restorer *x);
INTERNAL void restore_report(const restorer *x, void (*tell)(void *user, const weft_loss *loss), void *user);

#endif
