#include "stored.h"

#include <stdio.h>

static void place_growable(void *table, const weft_type *type, char *value, bool in_use) {
    (void)in_use;
    block_record *b = growable_block(table, growable_at(value));
    if (b) {
        b->owner = value;
        b->state = BLOCK_STORED;
    } else {
        growable_put(value, growable_empty_at(type, BLOCK_STORED, value));
    }
}

void stored_place(memory *mem, const weft_type *type, void *values, size_t count) {
    values_visit_growables(type, values, count, place_growable, mem->blocks);
}

static void release_growable(void *table, const weft_type *type, char *value, bool in_use) {
    (void)in_use;
    block_record *b = growable_owned_block(table, growable_at(value), value);
    if (b) {
        block_retire(table, b);
    }
    growable_put(value, growable_empty(type));
}

void stored_release(memory *mem, const weft_type *type, void *values, size_t count) {
    if (type->owns && !mem->blocks->closing) {
        values_visit_growables(type, values, count, release_growable, mem->blocks);
    }
}

/* ---- Overwriting ---- */

/* Two values of one type, of which the visitor gets the parts of the first. */
typedef struct value_pair {
    memory *mem;
    const char *first;
    const char *second;
    bool failed;
} value_pair;

static bool same_items(const memory *mem, const weft_type *type, const char *value, const char *stored) {
    return memcmp(value, stored, sizeof(growable)) == 0 ||
           (growable_at(value).count == growable_at(stored).count && !values_hold_stale(mem, type, value, 1) &&
            values_equal(type, value, stored, 1));
}

static void stage_growable(void *user, const weft_type *type, char *value, bool in_use) {
    value_pair *pair = user;
    const char *stored = pair->second + (value - pair->first);
    const block_record *b = growable_owned_block(pair->mem->blocks, growable_at(stored), stored);
    if (!in_use || pair->failed) {
        growable_put(value, growable_empty(type));
    } else if (b && b->state == BLOCK_STORED && same_items(pair->mem, type, value, stored)) {
        memcpy(value, stored, sizeof(growable));
    } else {
        pair->failed = !values_own(pair->mem, type, value, 1);
    }
}

bool stored_stage(memory *mem, const weft_type *type, void *staged, const void *value, const void *stored) {
    if (value) {
        copy_bytes(staged, value, type->size);
    } else {
        memset(staged, 0, type->size);
        value_write_default_runs(type, 0, type->size, staged);
    }
    value_pair pair = {mem, staged, stored, false};
    values_visit_growables(type, staged, 1, stage_growable, &pair);
    if (pair.failed) {
        values_drop(mem, type, staged, 1);
    }
    return !pair.failed;
}

static void release_unless_shared(void *user, const weft_type *type, char *value, bool in_use) {
    const value_pair *pair = user;
    if (growable_at(value).items != growable_at(pair->second + (value - pair->first)).items) {
        release_growable(pair->mem->blocks, type, value, in_use);
    }
}

void stored_replace(memory *mem, const weft_type *type, void *stored, const void *staged) {
    ASSERT(!values_hold_stale(mem, type, staged, 1)); /* nothing has edited what the two share */
    values_visit_growables(type, stored, 1, release_unless_shared, &(value_pair){mem, stored, staged, false});
    copy_bytes(stored, staged, type->size);
    stored_place(mem, type, stored, 1);
}

void stored_mirror(memory *mem, const weft_type *type, void *stored, const void *value) {
    char *to = stored;
    const char *from = value;
    if (!type->owns) {
        copy_bytes(to, from, type->size);
    } else if (type->kind == WEFT_KIND_STRUCT) {
        FOR_EACH_FIELD(field, type, WALK_ALL) {
            stored_mirror(mem, field->type, to + field->offset, from + field->offset);
        }
    } else if (type->kind == WEFT_KIND_ARRAY || type->kind == WEFT_KIND_BOUNDED_LIST) {
        size_t size = type->element->size;
        for (size_t i = 0, used = value_items(type, from).count; i < used; i++) {
            stored_mirror(mem, type->element, to + i * size, from + i * size);
        }
        memcpy(to + type->count * size, from + type->count * size, type->size - type->count * size); /* the length */
    } else if (!values_equal(type, to, from, 1)) {
        values_drop(mem, type, to, 1);
        values_copy(mem, type, to, from, 1);
        stored_place(mem, type, to, 1);
    }
}

/* ---- Settling ---- */

typedef struct settlement {
    memory *mem;
    const char *value;
    const settle_site *site;
} settlement;

static void report_assignment(const settlement *s, const char *part, const char *what) {
    const settle_site *site = s->site;
    size_t offset = site->offset + (size_t)(part - s->value);
    const char *field_name = "";
    FOR_EACH_FIELD(field, site->whole, WALK_OWNERS) {
        field_name = offset - field->offset < field->type->size ? field->label.name : field_name;
    }
    char holder[48] = "";
    if (!weft_entity_is_null(site->entity)) {
        (void)snprintf(holder, sizeof holder, " of entity %uv%u", (unsigned)site->entity.index,
                       (unsigned)site->entity.generation);
    }
    report_mistake(s->mem->blocks->report,
                   "%s left %s.%s%s with %s, so it is now empty; instead of `=`, use weft_string_set or the list's "
                   "_assign, which copy at once",
                   site->writer ? site->writer : "the host", site->name, field_name, holder, what);
}

/* A lowered count, or an older copy of the owner itself, can leave a string without its final zero. */
static void settle_owner(block_record *b, const weft_type *type, const char *value, growable list) {
    if (b->state != BLOCK_STORED || b->owner != value) {
        b->state = BLOCK_STORED;
        b->owner = value;
    }
    if (type->kind == WEFT_KIND_STRING && list.items[list.count] != 0) {
        list.items[list.count] = 0;
    }
}

static void settle_growable(void *user, const weft_type *type, char *value, bool in_use) {
    const settlement *s = user;
    block_table *table = s->mem->blocks;
    growable list = growable_at(value);
    block_record *owned = growable_owned_block(table, list, value);
    if (owned && (size_t)list.count + (type->kind == WEFT_KIND_STRING ? 1 : 0) <= owned->capacity) {
        settle_owner(owned, type, value, list);
        return;
    }
    if (list.count == 0 && growable_empty_state(list, value) == BLOCK_STORED) {
        return;
    }
    bool wanted = in_use && list.count != 0;
    bool stale = growable_is_stale(table, list);
    if (wanted && !owned && !stale && (list.stamp == WEFT_CONSTANT || growable_is_stamped(list))) {
        values_own(s->mem, type, value, 1);
        stored_place(s->mem, type, value, 1);
        return;
    }
    growable_put(value, growable_empty_at(type, BLOCK_STORED, value));
    if (wanted) {
        report_assignment(s, value,
                          stale ? "a stale copy of a string or list that has since changed or gone"
                                : "text or items that the world does not own");
    }
}

void stored_settle(memory *mem, const weft_type *type, void *value, const settle_site *site) {
    values_visit_growables(type, value, 1, settle_growable, &(settlement){mem, value, site});
}

bool weft_heap_was_edited(weft_heap heap) {
    return atomic_load_explicit(&heap.memory->blocks->edited, memory_order_relaxed);
}

void weft_row_settle(weft_heap heap, const weft_component *component, weft_entity entity, void *value,
                     const char *writer) {
    if (value) {
        const weft_type *type = component->type;
        stored_settle(heap.memory, type, value, &(settle_site){writer, component->label.name, type, 0, entity});
    }
}
