#include "staged_copy.h"

/* Values that own memory are compared and staged in chunks, so that one that differs does not cost a whole column. */
enum { CHUNK_VALUES = 128 };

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
    void *values = memory_alloc(copy->arena, count * type->size, type->align);
    return values && ARRAY_RESERVE(copy->arena, &copy->staged, 1) &&
           values_copy(copy->mem, type, values, from, count) &&
           ARRAY_PUSH(copy->arena, &copy->staged, ((staged_values){type, from, values, count}));
}

static void copy_owned_chunk(staged_copy *copy, const weft_type *type, void *to, size_t old_count, const void *from,
                             size_t count) {
    if (!copy->committing) {
        bool differs = count != 0 && (copy->deferred || old_count != count || !values_equal(type, to, from, count));
        copy->failed = copy->failed || (differs && !stage_values(copy, type, from, count));
        return;
    }
    if (count != 0 && (copy->moved == copy->staged.count || copy->staged.items[copy->moved].source != from)) {
        return; /* the first pass found them equal */
    }
    if (copy->deferred && count != 0 && old_count == count && values_equal(type, to, from, count)) {
        values_drop(copy->mem, type, copy->staged.items[copy->moved++].values, count);
        return;
    }
    (copy->of_events ? values_drop : stored_release)(copy->mem, type, to, old_count);
    if (count != 0) {
        memcpy(to, copy->staged.items[copy->moved++].values, count * type->size);
    }
    if (!copy->of_events) {
        stored_place(copy->mem, type, to, count);
    }
}

void staged_copy_values(staged_copy *copy, const weft_type *type, void *to, size_t old_count, const void *from,
                        size_t count) {
    if (type->owns && !copy->packed) {
        for (size_t first = 0; first < max_size(old_count, count); first += CHUNK_VALUES) {
            size_t old_rest = old_count - min_size(first, old_count);
            size_t rest = count - min_size(first, count);
            copy_owned_chunk(copy, type, (char *)to + first * type->size, min_size(old_rest, CHUNK_VALUES),
                             rest != 0 ? (const char *)from + first * type->size : NULL, min_size(rest, CHUNK_VALUES));
        }
        return;
    }
    if (copy->committing && count != 0) {
        memcpy(to, from, count * type->size);
    }
    values_visit_growables(type, copy->committing ? to : (char *)from, count, pack_growable, copy);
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
    for (size_t i = 0; i < copy->staged.count; i++) {
        const staged_values *staged = &copy->staged.items[i];
        values_drop(copy->mem, staged->type, staged->values, staged->count);
    }
}
