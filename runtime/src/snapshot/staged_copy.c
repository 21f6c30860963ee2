#include "staged_copy.h"

/* Copies of the values at `source`, which own what they hold until they are moved into place. */
typedef struct set_aside {
    struct set_aside *next;
    const weft_type *type;
    const void *source;
    void *values;
    size_t count;
} set_aside;

static void pack_values(staged_copy *move, const weft_type *type, char *values, size_t count, bool in_use);

/* Gives a string or list a place in the arena. While only measuring, it writes nothing. */
static void pack_growable(staged_copy *move, const weft_type *type, char *value, bool in_use) {
    typed_span run = value_items(type, value);
    size_t terminator = type->kind == WEFT_KIND_STRING ? 1 : 0;
    growable view = {.items = terminator != 0 ? (char *)"" : NULL};
    if (in_use && run.count != 0) {
        size_t size = run.count * run.type->size;
        size_t start = round_up(move->used, run.type->align);
        move->used = start + size + terminator;
        move->room.align = max_size(move->room.align, run.type->align);
        view = (growable){(char *)run.items, (uint32_t)run.count, 0};
        if (move->committing) {
            view.items = memcpy(move->arena->bytes + start, run.items, size);
            memset(view.items + size, 0, terminator);
        }
        pack_values(move, run.type, view.items, run.count, true);
    }
    if (move->committing) {
        memcpy(value, &view, sizeof view);
    }
}

static void pack_values(staged_copy *move, const weft_type *type, char *values, size_t count, bool in_use) {
    for (size_t i = 0; type->owns && i < count; i++) {
        char *value = values + i * type->size;
        if (type->kind == WEFT_KIND_STRUCT) {
            for (size_t f = 0; f < type->field_count; f++) {
                pack_values(move, type->fields[f].type, value + type->fields[f].offset, 1, in_use);
            }
        } else if (type->kind == WEFT_KIND_STRING || type->kind == WEFT_KIND_LIST) {
            pack_growable(move, type, value, in_use);
        } else {
            size_t used = value_items(type, value).count;
            pack_values(move, type->element, value, used, in_use);
            pack_values(move, type->element, value + used * type->element->size, type->count - used, false);
        }
    }
}

static bool set_values_aside(staged_copy *move, const weft_type *type, const void *from, size_t count) {
    set_aside *copy = NEW(move->mem, set_aside, 1);
    void *values = copy ? memory_alloc(move->mem, count * type->size, type->align) : NULL;
    if (!values || !values_copy(move->mem, type, values, from, count)) {
        memory_free(move->mem, values, count * type->size, type->align);
        FREE(move->mem, set_aside, copy, 1);
        return false;
    }
    *copy = (set_aside){NULL, type, from, values, count};
    *(move->last ? &move->last->next : &move->first) = copy;
    move->last = copy;
    return true;
}

static void free_first_aside(staged_copy *move) {
    set_aside *copy = move->first;
    move->first = copy->next;
    memory_free(move->mem, copy->values, copy->count * copy->type->size, copy->type->align);
    FREE(move->mem, set_aside, copy, 1);
}

void staged_copy_values(staged_copy *move, const weft_type *type, void *to, size_t old_count, const void *from,
                        size_t count) {
    bool needs_owner = type->owns && !move->arena && count != 0;
    if (!move->committing) {
        if (move->arena) {
            pack_values(move, type, (char *)from, count, true);
        } else if (needs_owner && !move->failed && !(old_count == count && values_equal(type, to, from, count))) {
            move->failed = !set_values_aside(move, type, from, count);
        }
        return;
    }
    if (needs_owner && !(move->first && move->first->source == from)) {
        return; /* the first pass found them equal */
    }
    values_drop(move->mem, type, to, old_count);
    if (count != 0) {
        memcpy(to, needs_owner ? move->first->values : from, count * type->size);
    }
    if (needs_owner) {
        free_first_aside(move);
    } else if (move->arena) {
        pack_values(move, type, to, count, true);
    }
}

bool staged_copy_reserve(staged_copy *move) {
    arena *room = &move->room;
    if (move->arena && (move->used > move->arena->size || room->align > move->arena->align)) {
        room->size = max_size(move->used + move->used / 2, move->arena->size);
        room->align = max_size(room->align, max_size(move->arena->align, CACHE_LINE));
        room->bytes = memory_alloc(move->mem, room->size, room->align);
        move->failed = !room->bytes;
    }
    return !move->failed;
}

void staged_copy_commit(staged_copy *move) {
    if (move->room.bytes) {
        arena_free(move->mem, move->arena);
        *move->arena = move->room;
        move->room.bytes = NULL;
    }
    move->used = 0;
    move->committing = true;
}

void staged_copy_abort(staged_copy *move) {
    arena_free(move->mem, &move->room);
    while (move->first) {
        values_drop(move->mem, move->first->type, move->first->values, move->first->count);
        free_first_aside(move);
    }
}
