/* What the tests tell the bodies to do, and what they tell it back. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "weft.h"

enum { MAX_NOTED = 16, GRID = 4 };

typedef struct script {
    /* `shift` moves every tile whose entity's index is a multiple of this, and `nudge` adds 1 to their y. */
    uint32_t every;
    bool nudges;

    /* `kill` queues these destroys, and then a spawn. */
    const weft_entity *doomed;
    size_t doomed_count;
    weft_entity spawned;

    /* `act` stores or queues a tile with this x, and links to `target`, or to the spawn if that is null. */
    weft_entity stored;
    weft_entity queued;
    int32_t x;
    weft_entity holders[3];
    weft_entity target;

    weft_entity hunted;     /* `retarget` runs while somebody targets this, */
    weft_entity new_target; /* and turns everybody to this */

    int32_t removed[MAX_NOTED]; /* the `order` of each Witness that was removed */
    size_t removed_count;
    size_t destroyed_events;
    size_t removed_events;
    size_t changed_targets;
    size_t direct_counts[4];
} script;

extern script the_script;

#endif
