/* The edits that can be undone or redone. Each is the facts that it has replaced. Restoring those gives the facts that
 * they replace in turn, which are the opposite edit. Unlike a snapshot, this leaves the rest of a running world alone.
 */
#ifndef WEFT_INSPECTOR_UNDO_H
#define WEFT_INSPECTOR_UNDO_H

#include "casualties.h"

enum { MAX_EDITS = 100 };

typedef struct undo_step {
    char words[120]; /* such as "set Health.points of 3v1" */
    weft_bytes facts;
} undo_step;

typedef struct undo_stack {
    undo_step steps[MAX_EDITS];
    size_t count;
    size_t done; /* those before this can be undone, and the others redone */
} undo_stack;

/* Takes a step that has just been made, in place of those that could be redone. */
INTERNAL void undo_push(undo_stack *stack, weft_world *world, undo_step step);
INTERNAL void undo_clear(undo_stack *stack, weft_world *world);
/* The step that undo, or redo, would restore; or NULL. */
INTERNAL undo_step *undo_peek(undo_stack *stack, bool redo);
/* Restores that step. If it cannot be restored, as when its entity has died, it is dropped. */
INTERNAL weft_status undo_apply(undo_stack *stack, weft_world *world, bool redo);

#endif
