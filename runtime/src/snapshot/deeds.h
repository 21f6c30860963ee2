/* What a system has queued and emitted but not yet committed. That is no part of a snapshot, so the sync test keeps
 * copies, to blame the system and not the commit that it shares with others. */
#ifndef WEFT_SNAPSHOT_DEEDS_H
#define WEFT_SNAPSHOT_DEEDS_H

#include "../frame/actor.h"
#include "value_diff.h"

/* One command, or all the events of one port. */
typedef struct deed {
    const port *port;
    weft_verb verb;
    weft_entity entity;
    const weft_type *type;
    void *values;
    size_t count;
} deed;

typedef ARRAY(deed) deeds;

/* Replaces `list` with the deeds of an actor that ran in one lane; with none for NULL. */
INTERNAL bool deeds_record(memory *mem, deeds *list, const actor *a);
INTERNAL void deeds_compare(value_diff *d, const deeds *left, const deeds *right);
INTERNAL void deeds_free(memory *mem, deeds *list);

#endif
