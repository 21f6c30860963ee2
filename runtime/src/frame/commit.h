/* Applying changes. A call from the host and a queued command are the same `order`, carried out by the same code, and
 * each is followed by all that its hooks queue. So a batch always equals its commands applied one by one. */
#ifndef WEFT_FRAME_COMMIT_H
#define WEFT_FRAME_COMMIT_H

#include "actor.h"

typedef struct order {
    weft_access_kind kind;
    weft_verb verb;
    void *target;
    weft_entity entity; /* for a birth, a settled promise */
    const void *value;
} order;

INTERNAL weft_status commit_order(realm *r, const order *o);
/* Applies what hooks have queued, and what that makes them queue. */
INTERNAL void commit_hooks(realm *r);
/* Applies what an actor has queued. */
INTERNAL void commit_actor(actor *a);
/* Drops what hooks have queued. */
INTERNAL void commit_abandon_hooks(realm *r);

#endif
