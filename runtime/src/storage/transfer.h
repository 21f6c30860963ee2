/* Entities as bytes, on their way to another store with the same layout.
 *
 * The bytes are a series of runs. A run is some entities that have the same components and bits. It holds a header, the
 * ids of those components and bitsets, each component's values side by side, and then the items of the growable fields
 * in those values. Every part is padded to WEFT_PACKING. An entity with a name or a family is a run of its own. */
#ifndef WEFT_STORAGE_TRANSFER_H
#define WEFT_STORAGE_TRANSFER_H

#include "edit.h"
#include "weft/private/partition.h"

/* As weft_entities_pack and weft_entities_unpack. False when there is no memory. */
INTERNAL bool transfer_pack(store *st, weft_entity_span entities, bool as_ghosts, weft_bytes *out);
INTERNAL bool transfer_unpack(store *st, char *bytes, size_t size, weft_bytes *ghosts);

#endif
