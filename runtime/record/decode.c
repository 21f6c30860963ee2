#include "decode.h"

#include "format.h"

#include <ctype.h>
#include <stdio.h>

/* Its items follow at `align` bytes from its start. */
typedef struct step_block {
    struct step_block *next;
    size_t size;
    size_t align;
} step_block;

/* The layout of every growable list. */
typedef struct step_list {
    const void *items;
    uint32_t count;
    uint32_t capacity;
} step_list;

void *steps_allocate(step_reader *r, size_t count, size_t size, size_t align) {
    if (r->in.failed || (size != 0 && count > (MAX_CHUNK_SIZE - r->block_bytes) / size)) {
        r->in.failed = true;
        return NULL;
    }
    const weft_allocator *allocator = &r->names.allocator;
    align = align > WEFT_BYTES_ALIGN ? align : WEFT_BYTES_ALIGN;
    step_block *block = allocator->allocate(allocator->user, align + count * size, align);
    if (!block) {
        r->in.failed = r->out_of_memory = true;
        return NULL;
    }
    *block = (step_block){r->blocks, align + count * size, align};
    r->blocks = block;
    r->block_bytes += count * size;
    return (char *)block + align;
}

void *steps_defaults(step_reader *r, const weft_type *type, size_t count) {
    char *values = steps_allocate(r, count, type->size, type->align);
    for (size_t i = 0; values && i < count; i++) {
        weft_value_default(type, values + i * type->size);
    }
    return values;
}

void steps_release(step_reader *r) {
    while (r->blocks) {
        step_block *block = r->blocks;
        r->blocks = block->next;
        r->names.allocator.release(r->names.allocator.user, block, block->size, block->align);
    }
    r->block_bytes = 0;
}

/* ---- Names ---- */

void steps_learn_names(step_reader *r, byte_reader names) {
    while (names.left != 0 && !names.failed) {
        const char *name = bytes_take_text(&names);
        weft_bytes_append(&r->name_offsets, &r->names.count, sizeof r->names.count);
        weft_bytes_append(&r->names, name, strlen(name) + 1);
    }
    r->out_of_memory = r->names.failed || r->name_offsets.failed;
    r->in.failed = r->in.failed || names.failed || r->out_of_memory;
}

const char *steps_take_name(step_reader *r) {
    uint64_t number = bytes_take_number(&r->in);
    r->in.failed = r->in.failed || number > WEFT_BYTES_COUNT(&r->name_offsets, size_t);
    if (number == 0 || r->in.failed) {
        return NULL;
    }
    return r->names.items + WEFT_BYTES_ITEMS(&r->name_offsets, size_t)[number - 1];
}

weft_entity steps_take_entity(step_reader *r) {
    uint32_t index = (uint32_t)bytes_take_number(&r->in);
    return (weft_entity){index, (uint32_t)bytes_take_number(&r->in)};
}

/* ---- Values ---- */

/* Where a value goes. Without a type it goes nowhere. */
typedef struct value_place {
    const weft_type *type;
    char *value;
    const char *name; /* of the innermost field, or NULL */
    unsigned depth;
} value_place;

void steps_lose(const step_reader *r, weft_loss_kind kind, const char *part) {
    char path[RECORD_MESSAGE_SIZE / 2];
    if (!r->in.failed) {
        (void)snprintf(path, sizeof path, "%s%s%s", r->subject, part ? "." : "", part ? part : "");
        r->on_loss(r->user, &(weft_loss){kind, path, 1});
    }
}

static bool place_is(step_reader *r, value_place to, weft_kind kind, weft_kind other) {
    bool suits = to.type && (to.type->kind == kind || to.type->kind == other);
    if (to.type && !suits) {
        steps_lose(r, WEFT_LOSS_RETYPED, to.name);
    }
    return suits;
}

static void place_convert(step_reader *r, value_place to, const weft_type *type, const void *value) {
    if (to.type && !r->in.failed && weft_value_convert(to.type, to.value, type, value) != WEFT_OK) {
        steps_lose(r, WEFT_LOSS_OUT_OF_RANGE, to.name);
    }
}

static void place_text(step_reader *r, value_place to, const char *text) {
    weft_string string = weft_string_of(text);
    place_convert(r, to, &weft_string_type, &string);
}

static void take_flags(step_reader *r, value_place to) {
    uint64_t bits = 0;
    for (const char *name; (name = steps_take_name(r)) != NULL;) {
        const weft_enum_value *flag = weft_enum_find(to.type, name);
        bits |= flag ? (uint64_t)flag->value : 0;
        if (to.type && !flag) {
            steps_lose(r, WEFT_LOSS_REMOVED, name);
        }
    }
    bits |= bytes_take_number(&r->in);
    place_convert(r, to, &weft_u64_type, &bits);
}

/* Whether two names differ only in case and underscores, as "hit_points" and "HitPoints" do. */
static bool names_are_alike(const char *a, const char *b) {
    do {
        a += strspn(a, "_");
        b += strspn(b, "_");
    } while (tolower((unsigned char)*a++) == tolower((unsigned char)*b++) && a[-1] != 0);
    return a[-1] == 0 && b[-1] == 0;
}

/* A prefab's member is named after its component, so it has had that component's earlier names too. */
static const weft_field *find_recorded_field(const step_reader *r, value_place in, const char *name) {
    const weft_field *found = weft_type_field(in.type, name);
    for (size_t i = 0; r->of_prefab && in.depth == 0 && !found && i < in.type->field_count; i++) {
        for (const char *const *was = in.type->fields[i].type->label.was; was && *was; was++) {
            found = names_are_alike(name, *was) ? &in.type->fields[i] : found;
        }
    }
    return found;
}

static void take_into(step_reader *r, value_place to);

static void take_fields(step_reader *r, value_place to) {
    bool suits = place_is(r, to, WEFT_KIND_STRUCT, WEFT_KIND_ARRAY);
    for (const char *name; (name = steps_take_name(r)) != NULL;) {
        const weft_field *field = suits ? find_recorded_field(r, to, name) : NULL;
        const weft_enum_value *index = suits ? weft_enum_find(to.type->index_type, name) : NULL;
        value_place part = {NULL, NULL, name, to.depth + 1};
        if (field && !field->transient) {
            part.type = field->type;
            part.value = to.value + field->offset;
        } else if (index) {
            part.type = to.type->element;
            part.value = to.value + (size_t)index->value * part.type->size;
        } else if (suits) {
            steps_lose(r, WEFT_LOSS_REMOVED, name);
        }
        take_into(r, part);
    }
}

static void take_item(step_reader *r, value_place of, char *items, size_t count, uint64_t index) {
    bool fits = items && index < count;
    if (items && !fits) {
        steps_lose(r, WEFT_LOSS_CUT, of.name);
    }
    take_into(r, (value_place){fits ? of.type->element : NULL,
                               fits ? items + (size_t)index * of.type->element->size : NULL, of.name, of.depth + 1});
}

static void take_items(step_reader *r, value_place to) {
    char *items = place_is(r, to, WEFT_KIND_ARRAY, WEFT_KIND_ARRAY) ? to.value : NULL;
    for (uint64_t after = 0, distance; (distance = bytes_take_number(&r->in)) != 0;) {
        after += distance;
        take_item(r, to, items, items ? to.type->count : 0, after - 1);
    }
}

/* Every item takes a byte, so a count is no larger than what is left. */
static void take_list(step_reader *r, value_place to) {
    uint64_t count = bytes_take_number(&r->in);
    r->in.failed = r->in.failed || count > r->in.left;
    uint32_t kept = (uint32_t)count;
    char *items = NULL;
    if (r->in.failed || !place_is(r, to, WEFT_KIND_LIST, WEFT_KIND_BOUNDED_LIST)) {
        kept = 0;
    } else if (to.type->kind == WEFT_KIND_LIST) {
        items = steps_defaults(r, to.type->element, kept);
        memcpy(to.value, &(step_list){kept != 0 ? items : NULL, items ? kept : 0, 0}, sizeof(step_list));
    } else {
        items = to.value;
        kept = kept < to.type->count ? kept : (uint32_t)to.type->count;
        memcpy(to.value + to.type->length_offset, &kept, sizeof kept);
        for (size_t i = 0; i < kept; i++) {
            weft_value_default(to.type->element, items + i * to.type->element->size);
        }
    }
    for (uint64_t i = 0; i < count && !r->in.failed; i++) {
        take_item(r, to, items, kept, i);
    }
}

static void take_scalar(step_reader *r, value_place to, uint64_t tag) {
    union {
        uint32_t narrow;
        uint64_t wide;
        float f32;
        double f64;
    } as = {0};
    if (tag == TAG_F32) {
        as.narrow = (uint32_t)bytes_take_fixed(&r->in, sizeof as.narrow);
        place_convert(r, to, &weft_f32_type, &as.f32);
    } else if (tag == TAG_F64) {
        as.wide = bytes_take_fixed(&r->in, sizeof as.wide);
        place_convert(r, to, &weft_f64_type, &as.f64);
    } else if (tag == TAG_INTEGER || tag == TAG_NEGATIVE) {
        as.wide = tag == TAG_NEGATIVE ? ~bytes_take_number(&r->in) : bytes_take_number(&r->in);
        place_convert(r, to, tag == TAG_NEGATIVE ? &weft_i64_type : &weft_u64_type, &as.wide);
    } else if (tag == TAG_ENTITY) {
        weft_entity entity = steps_take_entity(r);
        place_convert(r, to, &weft_entity_type, &entity);
    } else if (tag == TAG_FALSE || tag == TAG_TRUE) {
        place_convert(r, to, &weft_bool_type, &(bool){tag == TAG_TRUE});
    } else {
        r->in.failed = r->in.failed || tag != TAG_DEFAULT;
    }
}

static void take_into(step_reader *r, value_place to) {
    r->in.failed = r->in.failed || to.depth > MAX_VALUE_DEPTH;
    uint64_t tag = bytes_take_fixed(&r->in, 1);
    switch (tag) {
    case TAG_FIELDS:
        take_fields(r, to);
        break;
    case TAG_ITEMS:
        take_items(r, to);
        break;
    case TAG_LIST:
        take_list(r, to);
        break;
    case TAG_FLAGS:
        take_flags(r, to);
        break;
    case TAG_TEXT:
        place_text(r, to, bytes_take_text(&r->in));
        break;
    case TAG_NAMED:
        place_text(r, to, steps_take_name(r));
        break;
    default:
        take_scalar(r, to, tag);
    }
}

void steps_take_value(step_reader *r, const weft_type *type, void *value) {
    take_into(r, (value_place){value ? type : NULL, value, NULL, 0});
}
