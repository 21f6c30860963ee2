/* What counts in a state, apart from how it happens to be stored. The hash and the diff both see it through these. */
#ifndef WEFT_SNAPSHOT_CANON_H
#define WEFT_SNAPSHOT_CANON_H

#include "../world/world.h"

/* The field that is one column of a component with `layout: fields`; NULL if the column is the whole component. */
static inline const weft_field *canon_column_field(const storage *s, size_t part) {
    return s->component->by_fields ? &s->type->fields[part] : NULL;
}

/* One row of any plane, or 64, as they will be once what the host wrote through pointers has been compared. */
INTERNAL bool canon_plane_bit(const store *st, const table *t, uint32_t id, size_t row);
INTERNAL uint64_t canon_plane_word(const store *st, const table *t, uint32_t id, size_t word);

/* False for the cell in which an `on_change` remembers a transient field. */
INTERNAL bool canon_cell_counts(const weft_world *world, const cell *c);

/* The published events that a channel's `recent` shows. A lifecycle channel shows none. */
INTERNAL span canon_recent(const channel *ch);
/* The published events that `recent` or some reader can still see. */
INTERNAL span canon_visible(const channel *ch);

#endif
