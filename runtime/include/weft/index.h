/* Finding entities by the value of their fields. A program usually calls an index's generated functions instead. */
#ifndef WEFT_INDEX_H
#define WEFT_INDEX_H

#include "base.h"
#include "reflect.h"

WEFT_BEGIN_C

/* The entities with one key, in the order of their handles' indexes, until the world next changes. `key` has a pointer
 * for each of the index's fields: to a value of its type, or of its items' type; for a string it is the C string. The
 * index is first brought up to date, which may need memory. After a failure `found` is empty. */
weft_status weft_index_find(weft_world *world, const weft_index *index, const void *const *key,
                            weft_entity_span *found);

WEFT_END_C

#endif
