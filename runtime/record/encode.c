#include "encode.h"

#include "format.h"
#include "image.h"

void steps_forget_names(step_writer *w) {
    memset(w->slots, 0, sizeof w->slots);
    w->name_count = 0;
}

/* Writes a name's number, which counts from 1. Once the slots are crowded, further names are spelt out each time. */
static void put_name_in(step_writer *w, const void *key, const char *module, const char *name) {
    size_t at = (size_t)(((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U) >> 40) % NAME_SLOTS;
    while (w->slots[at].key && w->slots[at].key != key) {
        at = (at + 1) % NAME_SLOTS;
    }
    if (w->slots[at].key) {
        bytes_put_number(&w->steps, w->slots[at].number);
        return;
    }
    bytes_put_number(&w->new_names, (module ? strlen(module) + 1 : 0) + strlen(name));
    if (module) {
        weft_bytes_append(&w->new_names, module, strlen(module));
        bytes_put_fixed(&w->new_names, '.', 1);
    }
    weft_bytes_append(&w->new_names, name, strlen(name) + 1);
    bytes_put_number(&w->steps, ++w->name_count);
    if (w->name_count < (size_t)NAME_SLOTS / 4 * 3) {
        w->slots[at] = (name_slot){key, w->name_count};
    }
}

static void put_name(step_writer *w, const char *name) {
    put_name_in(w, name, NULL, name);
}

/* The project's own declarations go without its name, which may change. */
static void put_label(step_writer *w, const weft_label *label) {
    put_name_in(w, label, strcmp(label->module, w->project) != 0 ? label->module : NULL, label->name);
}

static void put_tag(step_writer *w, value_tag tag) {
    bytes_put_fixed(&w->steps, (uint64_t)tag, 1);
}

static void put_entity(step_writer *w, weft_entity entity) {
    bytes_put_number(&w->steps, entity.index);
    bytes_put_number(&w->steps, entity.generation);
}

/* ---- Values ---- */

static void put_flags(step_writer *w, const weft_type *type, uint64_t bits) {
    put_tag(w, TAG_FLAGS);
    for (size_t i = 0; i < type->value_count; i++) {
        uint64_t flag = (uint64_t)type->values[i].value;
        if (flag != 0 && (bits & flag) == flag) {
            put_name(w, type->values[i].label.name);
            bits &= ~flag;
        }
    }
    bytes_put_number(&w->steps, 0);
    bytes_put_number(&w->steps, bits);
}

static void put_integer(step_writer *w, const weft_type *type, const void *value) {
    uint64_t bits = 0;
    bool negative = weft_value_convert(&weft_u64_type, &bits, type, value) != WEFT_OK;
    if (negative) {
        (void)weft_value_convert(&weft_i64_type, &bits, type, value);
    }
    const char *name = type->kind == WEFT_KIND_ENUM ? weft_enum_name(type, (int64_t)bits) : NULL;
    if (name) {
        put_tag(w, TAG_NAMED);
        put_name(w, name);
    } else if (type->kind == WEFT_KIND_FLAGS && !negative) {
        put_flags(w, type, bits);
    } else {
        put_tag(w, negative ? TAG_NEGATIVE : TAG_INTEGER);
        bytes_put_number(&w->steps, negative ? ~bits : bits);
    }
}

static void put_float(step_writer *w, const weft_type *type, const void *value) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    memcpy(type->size == sizeof narrow ? (void *)&narrow : &wide, value, type->size);
    put_tag(w, type->size == sizeof narrow ? TAG_F32 : TAG_F64);
    bytes_put_fixed(&w->steps, wide | narrow, type->size);
}

static bool put_value(step_writer *w, const weft_type *type, const void *value, const unsigned char *image);

/* Writes one field or item under its name, or else its number, unless it matches its image or holds no state. */
static bool put_part(step_writer *w, const char *name, size_t number, const weft_type *type, const void *value,
                     const unsigned char *image) {
    size_t start = w->steps.count;
    if (name) {
        put_name(w, name);
    } else {
        bytes_put_number(&w->steps, number);
    }
    bool written = put_value(w, type, value, image);
    w->steps.count = written ? w->steps.count : start;
    return written;
}

static bool put_fields(step_writer *w, const weft_type *type, const char *value, const unsigned char *image) {
    bool any = false;
    const unsigned char *next = image;
    put_tag(w, TAG_FIELDS);
    for (const weft_field *f = type->fields; f && f != type->fields + type->field_count; f++) {
        const unsigned char *old = next = image && !type->owns ? image + f->offset : next;
        bool same = image && image_matches(&next, f->type, value + f->offset);
        any = (!same && !f->transient && put_part(w, f->label.name, 0, f->type, value + f->offset, old)) || any;
    }
    bytes_put_number(&w->steps, 0);
    return any || !image;
}

/* Each item has its distance from the one before. Those of an array that an enum indexes have its names instead. */
static bool put_items(step_writer *w, const weft_type *type, const char *value, const unsigned char *image) {
    enum { STRIDE = 64 }; /* a large array has mostly not changed, so this many items are compared at once */
    const weft_type *item = type->element;
    const unsigned char *next = image && type->owns ? image + sizeof(size_t) : image;
    size_t after_last = 0;
    put_tag(w, type->index_type ? TAG_FIELDS : TAG_ITEMS);
    for (size_t i = 0; i < type->count; i++) {
        const unsigned char *old = next;
        const char *now = value + i * item->size;
        if (image && !item->owns && i % STRIDE == 0 && i + STRIDE <= type->count &&
            memcmp(old, now, STRIDE * item->size) == 0) {
            next += STRIDE * item->size;
            i += STRIDE - 1;
        } else if ((!image || !image_matches(&next, item, now)) &&
                   put_part(w, weft_enum_name(type->index_type, (int64_t)i), i + 1 - after_last, item, now, old)) {
            after_last = i + 1;
        }
    }
    bytes_put_number(&w->steps, 0);
    return after_last != 0 || !image;
}

static void put_list(step_writer *w, const weft_type *type, const void *value) {
    weft_items list = weft_value_items(type, value);
    put_tag(w, TAG_LIST);
    bytes_put_number(&w->steps, list.count);
    for (size_t i = 0; i < list.count; i++) {
        put_value(w, type->element, (const char *)list.items + i * type->element->size, NULL);
    }
}

/* With an image, a struct or an array has only the parts that differ. Returns whether what it wrote says anything. */
static bool put_value(step_writer *w, const weft_type *type, const void *value, const unsigned char *image) {
    switch (value && type ? type->kind : WEFT_KIND_OPAQUE) {
    case WEFT_KIND_OPAQUE:
        put_tag(w, TAG_DEFAULT);
        return false;
    case WEFT_KIND_STRUCT:
        return put_fields(w, type, value, image);
    case WEFT_KIND_ARRAY:
        return put_items(w, type, value, image);
    case WEFT_KIND_LIST:
    case WEFT_KIND_BOUNDED_LIST:
        put_list(w, type, value);
        break;
    case WEFT_KIND_STRING:
    case WEFT_KIND_BOUNDED_STRING:
        put_tag(w, TAG_TEXT);
        bytes_put_text(&w->steps, weft_value_items(type, value).items, weft_value_items(type, value).count);
        break;
    case WEFT_KIND_BOOL:
        put_tag(w, *(const unsigned char *)value != 0 ? TAG_TRUE : TAG_FALSE);
        break;
    case WEFT_KIND_ENTITY:
        put_tag(w, TAG_ENTITY);
        put_entity(w, *(const weft_entity *)value);
        break;
    case WEFT_KIND_FLOAT:
        put_float(w, type, value);
        break;
    default:
        put_integer(w, type, value);
    }
    return true;
}

/* ---- Steps ---- */

static void put_step_head(step_writer *w, const weft_call *call) {
    put_name(w, call->verb);
    bool has_entity = call->entity.index != 0 || call->entity.generation != 0;
    unsigned parts = (call->target ? STEP_TARGET : 0U) | (call->param ? STEP_PARAM : 0U) |
                     (has_entity ? STEP_ENTITY : 0U) | (call->count != 1 ? STEP_COUNT : 0U) |
                     (call->values || call->components ? STEP_VALUES : 0U);
    bytes_put_fixed(&w->steps, parts, 1);
    if (call->target) {
        put_label(w, call->target);
    }
    if (call->param) {
        put_name(w, call->param);
    }
    if (has_entity) {
        put_entity(w, call->entity);
    }
    if (call->count != 1) {
        bytes_put_number(&w->steps, call->count);
    }
}

void steps_put_call(step_writer *w, const weft_call *call) {
    put_step_head(w, call);
    for (size_t i = 0; call->components && i < call->count; i++) {
        put_label(w, &call->components[i].component->label);
        put_value(w, call->components[i].component->type, call->components[i].data, NULL);
    }
    for (size_t i = 0; call->values && i < call->count; i++) {
        put_value(w, call->type, (const char *)call->values + i * call->type->size, NULL);
    }
}

void steps_put_difference(step_writer *w, const weft_call *call, const unsigned char *image) {
    size_t start = w->steps.count;
    put_step_head(w, call);
    if (!put_value(w, call->type, call->values, image)) {
        w->steps.count = start;
    }
}

void steps_put_load(step_writer *w) {
    bytes_put_number(&w->steps, 0);
}
