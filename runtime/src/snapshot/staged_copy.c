#include "staged_copy.h"

/* Copies of the values at `source`, which own what they hold until they are moved into place. */
typedef struct staged_values {
    struct staged_values *next;
    const weft_type *type;
    const void *source;
    void *values;
    size_t count;
} staged_values;

/* Gives a string or list a place in the block. While only measuring, it writes nothing. */
static void pack_growable(void *user, const weft_type *type, char *value, bool in_use) {
    staged_copy *copy = user;
    typed_span source = value_items(type, value);
    growable view = growable_empty(type);
    if (in_use && source.count != 0) {
        size_t terminator = type->kind == WEFT_KIND_STRING ? 1 : 0;
        size_t size = source.count * source.type->size;
        size_t start = round_up(copy->used, source.type->align);
        copy->used = start + size + terminator;
        copy->room.align = max_size(copy->room.align, source.type->align);
        view = (growable){(char *)source.items, (uint32_t)source.count, 0};
        if (copy->committing) {
            ASSERT(copy->used <= copy->packed->size); /* the first pass measured the same values */
            view.items = memcpy(copy->packed->bytes + start, source.items, size);
            memset(view.items + size, 0, terminator);
        }
        values_visit_growables(source.type, view.items, source.count, pack_growable, copy);
    }
    if (copy->committing) {
        memcpy(value, &view, sizeof view);
    }
}

static bool stage_values(staged_copy *copy, const weft_type *type, const void *from, size_t count) {
    staged_values *staged = NEW(copy->mem, staged_values, 1);
    void *values = staged ? memory_alloc(copy->mem, count * type->size, type->align) : NULL;
    if (!values || !values_copy(copy->mem, type, values, from, count)) {
        memory_free(copy->mem, values, count * type->size, type->align);
        FREE(copy->mem, staged_values, staged, 1);
        return false;
    }
    *staged = (staged_values){NULL, type, from, values, count};
    if (copy->last) {
        copy->last->next = staged;
    } else {
        copy->first = staged;
    }
    copy->last = staged;
    return true;
}

static void free_first_staged(staged_copy *copy) {
    staged_values *staged = copy->first;
    copy->first = staged->next;
    memory_free(copy->mem, staged->values, staged->count * staged->type->size, staged->type->align);
    FREE(copy->mem, staged_values, staged, 1);
}

void staged_copy_values(staged_copy *copy, const weft_type *type, void *to, size_t old_count, const void *from,
                        size_t count) {
    bool needs_owner = type->owns && !copy->packed && count != 0;
    if (!copy->committing) {
        if (copy->packed) {
            values_visit_growables(type, (char *)from, count, pack_growable, copy);
        } else if (needs_owner && !copy->failed && !(old_count == count && values_equal(type, to, from, count))) {
            copy->failed = !stage_values(copy, type, from, count);
        }
        return;
    }
    if (needs_owner && !(copy->first && copy->first->source == from)) {
        return; /* the first pass found them equal */
    }
    bool stored = !copy->of_events && !copy->packed;
    (stored ? stored_release : values_drop)(copy->mem, type, to, old_count);
    if (count != 0) {
        memcpy(to, needs_owner ? copy->first->values : from, count * type->size);
    }
    if (stored) {
        stored_place(copy->mem, type, to, count);
    }
    if (needs_owner) {
        free_first_staged(copy);
    } else if (copy->packed) {
        values_visit_growables(type, to, count, pack_growable, copy);
    }
}

bool staged_copy_reserve(staged_copy *copy) {
    byte_block *room = &copy->room;
    if (copy->packed && (copy->used > copy->packed->size || room->align > copy->packed->align)) {
        room->size = max_size(copy->used + copy->used / 2, copy->packed->size);
        room->align = max_size(room->align, max_size(copy->packed->align, CACHE_LINE));
        room->bytes = memory_alloc(copy->mem, room->size, room->align);
        copy->failed = !room->bytes;
    }
    return !copy->failed;
}

void staged_copy_commit(staged_copy *copy) {
    ASSERT(!copy->failed && !copy->committing);
    if (copy->room.bytes) {
        byte_block_free(copy->mem, copy->packed);
        *copy->packed = copy->room;
        copy->room.bytes = NULL;
    }
    copy->used = 0;
    copy->committing = true;
}

void staged_copy_abort(staged_copy *copy) {
    byte_block_free(copy->mem, &copy->room);
    while (copy->first) {
        values_drop(copy->mem, copy->first->type, copy->first->values, copy->first->count);
        free_first_staged(copy);
    }
}
