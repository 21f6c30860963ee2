#include "writer.h"

#include "declarations.h"

#include <float.h>
#include <math.h>

static void fail_value(writer *w, const char *cause) {
    char owner[100] = "the resource";
    if (!weft_entity_is_null(w->entity)) {
        weft_entity_format(owner, sizeof owner, w->world, w->entity);
        owner[strcspn(owner, ",\n")] = 0;
    }
    if (w->status == WEFT_OK) {
        w->status = weft_world_fail(w->world, WEFT_BAD_VALUE, "cannot export %s: %s%s%s %s", owner, w->subject,
                                    w->field ? "." : "", w->field ? w->field : "", cause);
    }
}

/* The runtime prints numbers, bools and strings as JSON spells them. */
static void write_printed(writer *w, const weft_type *type, const void *value, bool in_quotes) {
    char text[64];
    size_t length = weft_value_format(text, sizeof text, type, value);
    weft_bytes_append_text(&w->out, in_quotes ? "\"" : "");
    char *room = weft_bytes_extend(&w->out, length + 1);
    if (room && length < sizeof text) {
        memcpy(room, text, length);
    } else if (room) {
        weft_value_format(room, length + 1, type, value);
    }
    w->out.count -= room != NULL; /* the zero */
    weft_bytes_append_text(&w->out, in_quotes ? "\"" : "");
}

/* Quotes keep what JSON has no number for, and what a tool that reads doubles would round. */
static void write_number(writer *w, const weft_type *type, const void *value) {
    double real = 0;
    weft_value_convert(&weft_f64_type, &real, type, value);
    write_printed(w, type, value, type->kind == WEFT_KIND_FLOAT ? !(fabs(real) <= DBL_MAX) : fabs(real) >= 0x1p53);
}

/* Jansson checks the UTF-8 of what was printed. Its error code tells bad text from a refused allocation. */
static void write_string(writer *w, const weft_type *type, const void *value) {
    weft_items bytes = weft_value_items(type, value);
    size_t start = w->out.count;
    write_printed(w, type, value, false);
    json_error_t error = {0};
    json_t *checked = weft_bytes_text(&w->out) ? json_pack_ex(&error, 0, "s", w->out.items + start) : NULL;
    bool has_zero = bytes.count != 0 && memchr(bytes.items, 0, bytes.count);
    if (has_zero || json_error_code(&error) == json_error_invalid_utf8) {
        fail_value(w, "is not UTF-8 text, which is all that JSON holds");
    }
    w->out.failed = w->out.failed || !checked;
    json_decref(checked);
}

static void write_enum(writer *w, const weft_type *type, const void *value) {
    weft_string name;
    if (weft_value_convert(&weft_string_type, &name, type, value) == WEFT_OK) {
        write_printed(w, &weft_string_type, &name, false);
    } else {
        write_number(w, type->element, value);
    }
}

static void write_flags(writer *w, const weft_type *type, const unsigned char *value) {
    const char *separator = "";
    weft_bytes_append_text(&w->out, "[");
    for (size_t bit = 0; bit < 8 * type->size; bit++) {
        _Alignas(uint64_t) unsigned char flag[sizeof(uint64_t)] = {0};
        flag[bit / 8] = (unsigned char)(value[bit / 8] & 1U << bit % 8);
        if (flag[bit / 8] != 0) {
            weft_bytes_append_text(&w->out, separator);
            write_enum(w, type, flag);
            separator = ", ";
        }
    }
    weft_bytes_append_text(&w->out, "]");
}

const char *global_name(const weft_world *world, weft_entity entity) {
    const char *name = weft_entity_name(world, entity);
    return weft_entity_equal(weft_entity_find(world, name), entity) ? name : NULL;
}

static void write_reference(writer *w, weft_entity target) {
    weft_string name = weft_string_of(global_name(w->world, target));
    exported_entity *listed = find_exported(&w->exported, target);
    if (name.length != 0) {
        write_string(w, &weft_string_type, &name);
    } else if (listed) {
        listed->id = listed->id != 0 ? listed->id : ++w->last_id;
        write_number(w, &weft_u32_type, &listed->id);
    } else if (w->selection.cut_dangling || !weft_entity_alive(w->world, target)) {
        weft_bytes_append_text(&w->out, "null");
    } else {
        fail_value(w, "refers to an unnamed entity that is not exported; name that one, or set cut_dangling");
    }
}

static bool is_opaque(const weft_type *type) {
    return type->kind == WEFT_KIND_OPAQUE || (type->element && is_opaque(type->element));
}

static void write_struct(writer *w, const weft_type *type, const char *value) {
    const char *opening = "\"";
    const char *outer = w->field;
    weft_bytes_append_text(&w->out, "{");
    for (size_t i = 0; i < type->field_count; i++) {
        const weft_field *field = &type->fields[i];
        if (!field->transient && !is_opaque(field->type)) {
            weft_bytes_append_text(&w->out, opening);
            weft_bytes_append_text(&w->out, field->label.name);
            weft_bytes_append_text(&w->out, "\": ");
            w->field = field->label.name;
            write_value(w, field->type, value + field->offset);
            opening = ", \"";
        }
    }
    weft_bytes_append_text(&w->out, "}");
    w->field = outer;
}

/* An array that an enum indexes becomes an object, with the enum's names as its keys. */
static void write_items(writer *w, const weft_type *index_type, weft_items run) {
    weft_bytes_append_text(&w->out, index_type ? "{" : "[");
    for (size_t i = 0; i < run.count; i++) {
        weft_bytes_append_text(&w->out, i != 0 ? ", " : "");
        if (index_type) {
            weft_bytes_append_text(&w->out, "\"");
            weft_bytes_append_text(&w->out, weft_enum_name(index_type, (int64_t)i));
            weft_bytes_append_text(&w->out, "\": ");
        }
        write_value(w, run.type, (const char *)run.items + i * run.type->size);
    }
    weft_bytes_append_text(&w->out, index_type ? "}" : "]");
}

void write_value(writer *w, const weft_type *type, const void *value) {
    switch (type->kind) {
    case WEFT_KIND_BOOL:
        write_printed(w, type, value, false);
        break;
    case WEFT_KIND_SIGNED:
    case WEFT_KIND_UNSIGNED:
    case WEFT_KIND_FLOAT:
        write_number(w, type, value);
        break;
    case WEFT_KIND_ENTITY:
        write_reference(w, *(const weft_entity *)value);
        break;
    case WEFT_KIND_ENUM:
        write_enum(w, type, value);
        break;
    case WEFT_KIND_FLAGS:
        write_flags(w, type, value);
        break;
    case WEFT_KIND_STRUCT:
        write_struct(w, type, value);
        break;
    case WEFT_KIND_STRING:
    case WEFT_KIND_BOUNDED_STRING:
        write_string(w, type, value);
        break;
    default:
        write_items(w, type->index_type, weft_value_items(type, value));
    }
}

void write_label(writer *w, const weft_label *label) {
    const char *module = module_to_name(weft_world_schema(w->world), label);
    weft_bytes_append_text(&w->out, "\"");
    weft_bytes_append_text(&w->out, module ? module : "");
    weft_bytes_append_text(&w->out, module ? "." : "");
    weft_bytes_append_text(&w->out, label->name);
    weft_bytes_append_text(&w->out, "\"");
}
