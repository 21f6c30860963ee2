/* Editing growable lists and strings. Every edit is one splice, and a string is a list of bytes that ends with a zero.
 * Only a block's owner is edited in place. Any other value gets a block of its own first. */
#include "list.h"

typedef struct splice {
    size_t index;
    size_t removed;
    const char *items;
    size_t count;
    size_t terminator; /* 1 for a string */
} splice;

/* Who will hold the block that an edit gives to a value without one. A value that came out of a world is a copy, and so
 * is what a body builds from nothing. What others build, and what comes of a kept value, is the program's to free. */
static block_state state_of_new_block(const block_table *table, growable list, const void *value) {
    block_state state = growable_empty_state(list, value);
    if (state != BLOCK_FREE) {
        return state;
    }
    if (list.stamp > WEFT_CONSTANT) {
        const block_record *b = growable_block(table, list);
        return b && b->state == BLOCK_KEPT ? BLOCK_KEPT : BLOCK_TEMPORARY;
    }
    return blocks_caller(table) == CALLER_BODY ? BLOCK_TEMPORARY : BLOCK_KEPT;
}

/* Makes the value the block's owner, if it may be, and every other copy of it stale. Only one thread can win. Tasks may
 * all ask for the items of one list, so nothing of an owner's is written but its stamp and its block's version. */
static bool take_block(block_table *table, block_record *b, void *value) {
    spin_lock(&b->locked);
    bool taken = growable_editable_block(table, growable_at(value), value) != NULL;
    if (taken) {
        if (b->owner != value) {
            b->owner = value;
        }
        b->version++;
        uint32_t stamp = block_value(table, b, 0).stamp;
        memcpy((char *)value + offsetof(growable, stamp), &stamp, sizeof stamp);
    }
    spin_unlock(&b->locked);
    return taken;
}

/* Items are moved if their list owned them, and copied if not. */
static bool carry_items(memory *mem, const weft_type *element, char *to, const char *from, size_t count, bool owned) {
    if (!owned) {
        return values_copy(mem, element, to, from, count);
    }
    memmove(to, from, count * element->size);
    if (element->owns) {
        values_moved(mem, element, to, from, count);
    }
    return true;
}

static void retire_item(void *table, const weft_type *type, char *value, bool in_use) {
    (void)type, (void)in_use;
    block_record *b = growable_block(table, growable_at(value));
    if (b && (b->state == BLOCK_HELD || b->owner == value)) {
        block_retire(table, b);
    }
}

static void retire_items(memory *mem, const block_record *b, size_t first, size_t end) {
    if (first >= end || !b->element->owns) {
        return;
    }
    char *items = block_items(b) + first * b->element->size;
    if (b->state == BLOCK_KEPT) {
        values_drop(mem, b->element, items, end - first);
    } else {
        values_visit_growables(b->element, items, end - first, retire_item, mem->blocks);
    }
}

/* Copying the new items before the old ones go is what lets them lie in the list itself. */
static bool splice_into_new_block(memory *mem, block_record *fresh, block_record *old, growable list, splice edit) {
    const weft_type *element = fresh->element;
    size_t size = element->size;
    size_t tail = edit.index + edit.removed;
    char *after = block_items(fresh) + (edit.index + edit.count) * size;
    if (!values_copy(mem, element, block_items(fresh) + edit.index * size, edit.items, edit.count) ||
        (edit.index != 0 && !carry_items(mem, element, block_items(fresh), list.items, edit.index, old)) ||
        (tail != list.count && !carry_items(mem, element, after, list.items + tail * size, list.count - tail, old))) {
        return false;
    }
    if (old) {
        retire_items(mem, old, edit.index, tail);
        retire_items(mem, old, list.count, old->capacity);
        old->hollow = true;
    }
    return true;
}

/* Nothing can fail here: the new items are plain, or are copies that move in. Spare items may still own something, if
 * the program lowered the count. */
static void shift_and_insert(memory *mem, block_record *b, growable list, splice edit, size_t length) {
    const weft_type *element = b->element;
    size_t size = element->size;
    size_t tail = edit.index + edit.removed;
    retire_items(mem, b, edit.index, tail);
    retire_items(mem, b, list.count, length);
    if (edit.count != edit.removed && tail != list.count) {
        carry_items(mem, element, block_items(b) + (edit.index + edit.count) * size, block_items(b) + tail * size,
                    list.count - tail, true);
    }
    if (edit.items) {
        carry_items(mem, element, block_items(b) + edit.index * size, edit.items, edit.count, true);
    } else {
        memset(block_items(b) + edit.index * size, 0, edit.count * size);
    }
    if (element->owns && length < list.count) {
        memset(block_items(b) + length * size, 0, (list.count - length) * size);
    }
}

/* An edit in place cannot be undone, so new items are first copied aside if that can fail or if they would shift. */
static bool splice_in_place(memory *mem, block_record *b, growable list, splice edit, size_t length) {
    bool overlaps = (uintptr_t)edit.items - (uintptr_t)block_items(b) < b->size;
    if (edit.count == 0 || !(b->element->owns || (overlaps && edit.index + edit.removed != list.count))) {
        shift_and_insert(mem, b, list, edit, length);
        return true;
    }
    block_record *aside = block_allocate(mem->blocks, b->element, edit.count, BLOCK_HELD, NULL);
    if (!aside) {
        return false;
    }
    bool copied = values_copy(mem, b->element, block_items(aside), edit.items, edit.count);
    if (copied) {
        edit.items = block_items(aside);
        shift_and_insert(mem, b, list, edit, length);
    }
    aside->hollow = true;
    block_free(mem->blocks, aside);
    return copied;
}

/* Returns the block that holds the result, or NULL. `old` is the one that the value owns, or NULL. */
static block_record *splice_block(memory *mem, const weft_type *element, void *value, block_record *old, splice edit,
                                  size_t length) {
    block_table *table = mem->blocks;
    growable list = growable_at(value);
    size_t needed = length + edit.terminator;
    if (old && needed <= old->capacity) {
        return splice_in_place(mem, old, list, edit, length) ? old : NULL;
    }
    size_t doubled = old ? min_size(old->capacity, UINT32_MAX / 2) * 2 : 1;
    block_state state = old ? (block_state)old->state : state_of_new_block(table, list, value);
    block_record *b = block_allocate(table, element, max_size(needed, doubled), state, value);
    if (b && !splice_into_new_block(mem, b, old, list, edit)) {
        block_free(table, b);
        return NULL;
    }
    return b;
}

static weft_status splice_growable(memory *mem, const weft_type *element, void *value, splice edit) {
    block_table *table = mem->blocks;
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
    block_record *old = growable_editable_block(table, list, value);
    if (old && old->owner != value && !take_block(table, old, value)) {
        old = NULL;
    }
    if (!old && edit.removed != list.count && growable_is_stale(table, list)) {
        return report_stale_copy(mem);
    }
    /* Appending leaves what an alias sees as it was. An alias of a kept value would go on to append there too. */
    bool outdates_aliases = old && (edit.index < list.count || old->state == BLOCK_KEPT);
    size_t length = list.count - edit.removed + edit.count;
    block_record *b = splice_block(mem, element, value, old, edit, length);
    if (!b) {
        return values_hold_stale(mem, element, edit.items, edit.count) ? WEFT_MISTAKE : WEFT_NO_MEMORY;
    }
    if (outdates_aliases) {
        old->version++;
    }
    if (old && old != b) {
        (old->state == BLOCK_KEPT ? block_free : block_retire)(table, old);
    }
    if (edit.terminator != 0) {
        block_items(b)[length] = 0;
    }
    b->aged = false;
    blocks_note_edit(table);
    growable_put(value, block_value(table, b, length));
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

/* The usual edits, such as a push or a clear: plain items change at the end of a stored value that has the room. */
WEFT_INLINE bool splice_end_of_stored(block_table *table, const weft_type *element, void *value, splice edit) {
    growable list = growable_at(value);
    if (element->owns || edit.index > list.count || edit.removed != list.count - edit.index ||
        (edit.count == 0 ? edit.removed == 0 : !edit.items)) {
        return false;
    }
    block_record *b = growable_block(table, list);
    if (!b || b->state != BLOCK_STORED || b->owner != value || edit.count > b->capacity ||
        edit.index + edit.count + edit.terminator > b->capacity) {
        return false;
    }
    list.count = (uint32_t)(edit.index + edit.count);
    if (edit.count != 0) {
        memmove(list.items + edit.index * element->size, edit.items, edit.count * element->size);
    }
    if (edit.terminator != 0) {
        list.items[list.count] = 0;
    }
    if (edit.removed != 0) {
        b->version++;
        list = block_value(table, b, list.count);
    }
    blocks_note_edit(table);
    growable_put(value, list);
    return true;
}

WEFT_INLINE weft_status splice_for_program(weft_heap heap, const weft_type *element, void *value, splice edit) {
    bool shared = blocks_enter(heap.memory->blocks);
    weft_status status = splice_end_of_stored(heap.memory->blocks, element, value, edit)
                             ? WEFT_OK
                             : splice_growable(heap.memory, element, value, edit);
    blocks_leave(heap.memory->blocks, shared);
    return status;
}

weft_status weft_list_splice(weft_heap heap, const weft_type *element, void *list, size_t index, size_t removed,
                             const void *items, size_t count) {
    return splice_for_program(heap, element, list, (splice){index, removed, items, count, 0});
}

/* The stamp is read only under the record's lock, since another task may be writing it. */
static void *items_to_edit(memory *mem, const weft_type *element, void *value) {
    growable list = {0};
    memcpy(&list, value, offsetof(growable, stamp));
    block_record *b = block_find(mem->blocks, list.items);
    if (b && take_block(mem->blocks, b, value)) {
        blocks_note_edit(mem->blocks);
        return list.items;
    }
    splice whole = {0, list.count, list.items, list.count, 0};
    weft_status status = growable_is_stale(mem->blocks, growable_at(value))
                             ? report_stale_copy(mem)
                             : splice_growable(mem, element, value, whole);
    return status == WEFT_OK ? growable_at(value).items : NULL;
}

void *weft_list_edit(weft_heap heap, const weft_type *element, void *value) {
    bool shared = blocks_enter(heap.memory->blocks);
    void *items = items_to_edit(heap.memory, element, value);
    blocks_leave(heap.memory->blocks, shared);
    return items;
}

weft_status weft_string_set(weft_heap heap, weft_string *string, const char *text) {
    splice edit = {0, string->length, text, text ? strlen(text) : 0, 1};
    return splice_for_program(heap, &weft_u8_type, string, edit);
}

weft_status weft_string_append(weft_heap heap, weft_string *string, const char *text) {
    splice edit = {string->length, 0, text, text ? strlen(text) : 0, 1};
    return splice_for_program(heap, &weft_u8_type, string, edit);
}
