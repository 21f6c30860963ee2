/* Editing growable lists and strings. Every edit is one splice, and a string is a list of bytes that ends with a zero.
 */
#include "list.h"

#include "weft/contract.h"

typedef struct splice {
    size_t index;
    size_t removed;
    const char *items;
    size_t count;
    size_t terminator; /* 1 for a string */
} splice;

static void move_items(const weft_type *element, char *to, size_t to_index, const char *from, size_t from_index,
                       size_t count) {
    if (count != 0) {
        memmove(to + to_index * element->size, from + from_index * element->size, count * element->size);
    }
}

/* Copying the new items before the old ones go is what lets them lie in the list itself. */
static bool splice_into_new_block(memory *mem, const weft_type *element, growable *list, splice edit, size_t length) {
    size_t needed = length + edit.terminator;
    size_t doubled = min_size(max_size((size_t)list->capacity * 2, 4), UINT32_MAX);
    size_t capacity = needed <= list->capacity ? list->capacity : max_size(needed, doubled);
    char *block = memory_alloc_zeroed(mem, capacity, element->size, element->align);
    if (!block || !values_copy(mem, element, block + edit.index * element->size, edit.items, edit.count)) {
        memory_free(mem, block, capacity * element->size, element->align);
        return false;
    }
    size_t tail = edit.index + edit.removed;
    move_items(element, block, 0, list->items, 0, edit.index);
    move_items(element, block, edit.index + edit.count, list->items, tail, list->count - tail);
    if (list->capacity != 0) {
        values_drop(mem, element, list->items + edit.index * element->size, edit.removed);
        memory_free(mem, list->items, list->capacity * element->size, element->align);
    }
    list->items = block;
    list->capacity = (uint32_t)capacity;
    return true;
}

static bool splice_in_place(memory *mem, const weft_type *element, growable *list, splice edit) {
    size_t tail = edit.index + edit.removed;
    if (edit.index < list->count) {
        values_drop(mem, element, list->items + edit.index * element->size, edit.removed);
        move_items(element, list->items, edit.index + edit.count, list->items, tail, list->count - tail);
    }
    return values_copy(mem, element, list->items + edit.index * element->size, edit.items, edit.count);
}

static weft_status splice_growable(memory *mem, const weft_type *element, void *value, splice edit) {
    growable list = growable_at(value);
    if (edit.index > list.count || edit.removed > list.count - edit.index) {
        return WEFT_NOT_FOUND;
    }
    if (edit.count >= UINT32_MAX - (list.count - edit.removed)) {
        memory_refuse(mem);
        return WEFT_NO_MEMORY;
    }
    if (edit.count == 0 && edit.removed == 0) {
        return WEFT_OK;
    }
    size_t length = list.count - edit.removed + edit.count;
    bool fits = list.capacity != 0 && length + edit.terminator <= list.capacity;
    bool overlaps = (uintptr_t)edit.items - (uintptr_t)list.items < list.capacity * element->size;
    /* An edit in place cannot be undone, so it must either be unable to fail or leave the old items alone. */
    bool safe = edit.count == 0 || edit.index == list.count || (!element->owns && !overlaps);
    bool done = fits && safe ? splice_in_place(mem, element, &list, edit)
                             : splice_into_new_block(mem, element, &list, edit, length);
    if (!done) {
        return WEFT_NO_MEMORY;
    }
    list.count = (uint32_t)length;
    if (edit.terminator != 0) {
        list.items[length] = 0;
    }
    memcpy(value, &list, sizeof list);
    return WEFT_OK;
}

bool list_resize(memory *mem, const weft_type *type, void *list, uint32_t length) {
    const weft_type *element = type->element;
    size_t used = value_items(type, list).count;
    size_t kept = min_size(used, length);
    if (type->kind == WEFT_KIND_BOUNDED_LIST) {
        ASSERT(length <= type->count);
        values_drop(mem, element, (char *)list + kept * element->size, used - kept);
        memcpy((char *)list + type->length_offset, &length, sizeof length);
    } else if (splice_growable(mem, element, list, (splice){kept, used - kept, NULL, length - kept, 0}) != WEFT_OK) {
        return false;
    }
    if (length == kept) {
        return true;
    }
    char *added = (char *)value_items(type, list).items + kept * element->size;
    values_default(element, added, length - kept);
    return values_own(mem, element, added, length - kept);
}

weft_status weft_list_splice(weft_heap heap, const weft_type *element, void *list, size_t index, size_t removed,
                             const void *items, size_t count) {
    return splice_growable(heap.memory, element, list, (splice){index, removed, items, count, 0});
}

weft_status weft_string_set(weft_heap heap, weft_string *string, const char *text) {
    splice edit = {0, string->length, text, text ? strlen(text) : 0, 1};
    return splice_growable(heap.memory, &weft_u8_type, string, edit);
}

weft_status weft_string_append(weft_heap heap, weft_string *string, const char *text) {
    splice edit = {string->length, 0, text, text ? strlen(text) : 0, 1};
    return splice_growable(heap.memory, &weft_u8_type, string, edit);
}
