/* What adapters and terminals share: drawing an item from a sequence, and refusing one that is misused. */
#ifndef WEFT_BASE_SEQUENCE_H
#define WEFT_BASE_SEQUENCE_H

#include "internal.h"
#include "weft/adapters.h"

/* Refuses `seq` unless its items have that size and the caller's other arguments are `sound`. */
static inline bool seq_accepts(weft_seq *seq, size_t item_size, bool sound) {
    if (seq && (!sound || seq->item_size != item_size)) {
        seq->refused = true;
    }
    return seq && !seq->refused;
}

/* The next item, which lasts until the one after is drawn; NULL at the end. */
static inline const void *seq_draw(weft_seq *seq) {
    if (seq->refused || seq->stepping || !seq->step) { /* `s = weft_seq_take(&s, 1)` is its own input */
        seq->refused = true;
        return NULL;
    }
    seq->stepping = true;
    const void *item = seq->step(seq);
    seq->stepping = false;
    for (size_t i = 0; !item && i < LENGTH_OF(seq->inputs); i++) {
        seq->refused |= seq->inputs[i] && seq->inputs[i]->refused;
    }
    return seq->refused ? NULL : item;
}

#endif
