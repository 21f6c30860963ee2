/* Part of weft/contract.h: growable strings and lists, large defaults, and subscriptions to values. */
#ifndef WEFT_PRIVATE_VALUES_H
#define WEFT_PRIVATE_VALUES_H

#include "../../weft.h"

#include <string.h>

WEFT_BEGIN_C

/* Replaces `removed` items at `index` of a growable list with copies of `count` items, which may lie in the list.
 * NULL `items` are zeros. `list` is any growable list. WEFT_NOT_FOUND if the items to remove are not all
 * there. */
weft_status weft_list_splice(weft_heap heap, const weft_type *element, void *list, size_t index, size_t removed,
                             const void *items, size_t count);

/* The items of a list, to change in place. A copy first gets items of its own; NULL if that fails. */
void *weft_list_edit(weft_heap heap, const weft_type *element, void *value);

/* Gives a component that `writer` may have assigned to its own copies of what it shares. `value` may be NULL. */
void weft_row_settle(weft_heap heap, const weft_component *component, weft_entity entity, void *value,
                     const char *writer);

/* A row needs no settling if its strings and lists have the bytes that they had before the body, unless the body may
 * have edited one and then assigned an earlier copy to it. */
bool weft_heap_was_edited(weft_heap heap);

/* The bytes of a string or list in a value, which may be NULL. */
WEFT_INLINE weft_string weft_growable_at(const void *value, size_t offset) {
    weft_string bytes = {NULL, 0, 0};
    if (value) {
        memcpy(&bytes, (const char *)value + offset, sizeof bytes);
    }
    return bytes;
}

WEFT_INLINE bool weft_growable_differs(weft_string earlier, const void *value, size_t offset) {
    weft_string now = weft_growable_at(value, offset);
    return now.text != earlier.text || now.length != earlier.length || now.capacity != earlier.capacity;
}

/* The `capacity` of a default's string or list, whose items last as long as the program. */
enum { WEFT_CONSTANT = 1 };

/* A large type has no `initial`. Its default is zeros, over which its runs are written in order. A run copies `value`
 * to its offset, unless that is NULL, and then repeats the `size` bytes there until there are `count` of them. */
typedef struct weft_default_run {
    size_t offset;
    size_t size;
    size_t count;
    const void *value;
} weft_default_run;

/* A subscriber's function has the type that its resource gives it, so a generated relay casts it back and calls it. */
typedef void (*weft_callback)(void);
typedef void (*weft_relay)(weft_callback callback, void *user, const void *before, const void *after);

/* `field` is a path such as "audio.volume", or NULL for the whole resource. An absent value is passed as NULL. */
weft_subscription weft_subscribe(weft_world *world, const weft_resource *resource, const char *field, weft_relay relay,
                                 weft_callback callback, void *user);

WEFT_END_C

#endif
