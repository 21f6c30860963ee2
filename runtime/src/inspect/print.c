/* Values and entities as text. Printing allocates nothing, so it works in a debugger and when memory has run out. */
#include "../world/world.h"
#include "weft/inspect.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

/* Writes to `file`, or else to as much of `buffer` as there is. */
typedef struct printer {
    FILE *file;
    char *buffer;
    size_t size;
    size_t length;
    bool failed;
} printer;

static void print_bytes(printer *p, const char *bytes, size_t count) {
    if (p->file) {
        p->failed = fwrite(bytes, 1, count, p->file) != count || p->failed;
    } else if (p->length < p->size) {
        size_t fitting = min_size(count, p->size - 1 - p->length);
        memcpy(p->buffer + p->length, bytes, fitting);
        p->buffer[p->length + fitting] = 0;
    }
    p->length += count;
}

static void print_text(printer *p, const char *text) {
    print_bytes(p, text, strlen(text));
}

static void print_number(printer *p, const char *format, ...) WEFT_PRINTF(2, 3);

static void print_number(printer *p, const char *format, ...) {
    char text[32];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    print_text(p, text);
}

/* An f32 must also survive a reader that goes by way of a double, as JSON parsers do. */
static bool reads_back_as(const char *text, double real, bool single) {
    double read = strtod(text, NULL);
    return single ? strtof(text, NULL) == (float)real && (float)read == (float)real : read == real;
}

/* Prints more and more digits until the text reads back as the same number. */
static void print_finite(printer *p, double real, bool single) {
    char text[48];
    int digits = single ? FLT_DIG : DBL_DIG;
    do {
        (void)snprintf(text, sizeof text, "%.*g", digits, real);
    } while (!reads_back_as(text, real, single) && digits++ < DBL_DECIMAL_DIG);
    /* What follows the leading digits, unless it is the exponent, is the locale's decimal point. */
    size_t leading = strspn(text, "-0123456789");
    const char *rest = text + leading;
    print_bytes(p, text, leading);
    if (*rest != 'e') {
        print_text(p, *rest != 0 ? "." : ".0");
        rest += strcspn(rest, "0123456789");
    }
    print_text(p, rest);
}

static void print_float(printer *p, const weft_type *type, const void *value) {
    bool single = type->size == sizeof(float);
    double real = value_real(type, value);
    if (fabs(real) <= DBL_MAX) {
        print_finite(p, real, single);
        return;
    }
    uint64_t bits = value_bits(type, value);
    uint64_t quiet = (uint64_t)1 << ((single ? FLT_MANT_DIG : DBL_MANT_DIG) - 2);
    uint64_t fraction = bits & (2 * quiet - 1);
    print_text(p, bits >> (8 * type->size - 1) != 0 ? "-" : "");
    print_text(p, fraction == 0 ? "inf" : "nan");
    if (fraction != 0 && fraction != quiet) {
        print_number(p, "(0x%" PRIx64 ")", fraction);
    }
}

static void print_integer(printer *p, const weft_type *type, int64_t value) {
    const char *name = weft_enum_name(type, value);
    if (name) {
        print_text(p, name);
    } else if (type_is_signed(type)) {
        print_number(p, "%" PRId64, value);
    } else {
        print_number(p, "%" PRIu64, (uint64_t)value);
    }
}

static void print_flags(printer *p, const weft_type *type, int64_t value) {
    int64_t rest = value;
    for (size_t i = 0; i < type->value_count; i++) {
        if ((rest & type->values[i].value) != 0) {
            rest &= ~type->values[i].value;
            print_text(p, type->values[i].label.name);
            print_text(p, rest != 0 ? " | " : "");
        }
    }
    if (rest != 0 || value == 0) {
        print_integer(p, type, rest);
    }
}

static void print_quoted(printer *p, const char *text, size_t length) {
    static const char escaped[] = "\"\\\n\r\t";
    print_text(p, "\"");
    for (size_t i = 0; i < length; i++) {
        const char *escape = memchr(escaped, text[i], sizeof escaped - 1);
        if (escape) {
            print_bytes(p, (const char[]){'\\', "\"\\nrt"[escape - escaped]}, 2);
        } else if ((unsigned char)text[i] < ' ' || text[i] == 0x7F) {
            print_number(p, "\\u%04x", (unsigned)text[i]);
        } else {
            print_bytes(p, &text[i], 1);
        }
    }
    print_text(p, "\"");
}

/* With a world, the entity's name follows. */
static void print_handle(printer *p, const weft_world *world, weft_entity entity) {
    if (weft_entity_is_null(entity)) {
        print_text(p, "null");
        return;
    }
    print_number(p, "%" PRIu32 "v%" PRIu32, entity.index, entity.generation);
    const char *name = world ? weft_entity_name(world, entity) : NULL;
    if (name) {
        print_text(p, " ");
        print_quoted(p, name, strlen(name));
    } else if (world && !weft_entity_alive(world, entity)) {
        print_text(p, " (dead)");
    }
}

static void print_value(printer *p, const weft_world *world, const weft_type *type, const void *value);

/* `columns` is given for a component with `layout: fields`, in place of `value`. */
static void print_fields(printer *p, const weft_world *world, const weft_type *type, const char *value,
                         const component_store *columns, row_ref at) {
    print_text(p, "{");
    FOR_EACH_FIELD(field, type, WALK_ALL) {
        size_t i = (size_t)(field - type->fields);
        print_text(p, i != 0 ? ", " : "");
        print_text(p, field->label.name);
        print_text(p, ": ");
        print_value(p, world, field->type, columns ? component_cell(columns, at, i) : value + field->offset);
    }
    print_text(p, "}");
}

static void print_items(printer *p, const weft_world *world, const weft_type *type, typed_span sequence) {
    if (kind_is_string(type->kind)) {
        print_quoted(p, sequence.items, sequence.count);
        return;
    }
    print_text(p, type->index_type ? "{" : "[");
    for (size_t i = 0; i < sequence.count; i++) {
        print_text(p, i != 0 ? ", " : "");
        if (type->index_type) {
            print_text(p, weft_enum_name(type->index_type, (int64_t)i));
            print_text(p, ": ");
        }
        print_value(p, world, sequence.type, sequence.items + i * sequence.type->size);
    }
    print_text(p, type->index_type ? "}" : "]");
}

static void print_value(printer *p, const weft_world *world, const weft_type *type, const void *value) {
    switch (type->kind) {
    case WEFT_KIND_BOOL:
        print_text(p, value_integer(type, value) != 0 ? "true" : "false");
        break;
    case WEFT_KIND_SIGNED:
    case WEFT_KIND_UNSIGNED:
    case WEFT_KIND_ENUM:
        print_integer(p, type, value_integer(type, value));
        break;
    case WEFT_KIND_FLAGS:
        print_flags(p, type, value_integer(type, value));
        break;
    case WEFT_KIND_FLOAT:
        print_float(p, type, value);
        break;
    case WEFT_KIND_ENTITY:
        print_handle(p, world, *(const weft_entity *)value);
        break;
    case WEFT_KIND_STRUCT:
        print_fields(p, world, type, value, NULL, (row_ref){0});
        break;
    case WEFT_KIND_OPAQUE:
        print_text(p, "<");
        print_text(p, type->label.name);
        print_text(p, ">");
        break;
    default:
        print_items(p, world, type, value_items(type, value));
    }
}

static void print_component(printer *p, const weft_world *world, const component_store *s, weft_entity entity) {
    const weft_label *label = &s->info->component->label;
    print_text(p, "  ");
    if (weft_schema_component(world->plan->schema, label->name) != s->info->component) {
        print_text(p, label->module);
        print_text(p, ".");
    }
    print_text(p, label->name);
    print_text(p, store_enabled(&world->state.store, s, entity) ? "" : " (disabled)");
    if (s->info->type) {
        row_ref at = store_ref(&world->state.store, s, entity);
        print_text(p, ": ");
        print_fields(p, world, s->info->type, component_cell(s, at, 0), s->info->component->by_fields ? s : NULL, at);
    }
    print_text(p, "\n");
}

static void print_entity(printer *p, const weft_world *world, weft_entity entity) {
    const store *st = &world->state.store;
    print_handle(p, world, entity);
    component_walk walk = store_walk_components(st, entity);
    for (const component_store *c; (c = component_walk_next(&walk)) != NULL;) {
        const weft_component *mark = c->info->component;
        if (mark->origin == WEFT_ORIGIN_PREFAB || mark->origin == WEFT_ORIGIN_POOL) {
            print_text(p, mark->origin == WEFT_ORIGIN_POOL ? ", pool " : ", prefab ");
            print_text(p, mark->label.name);
        } else if (c->info->state) {
            print_text(p, ", scope ");
            print_text(p, mark->label.name);
            print_text(p, " == ");
            print_value(p, world, mark->type, component_cell(c, store_ref(st, c, entity), 0));
        }
    }
    print_text(p, store_has(st, &st->components[INACTIVE_ID], entity) ? ", inactive" : "");
    if (!weft_entity_is_null(weft_entity_parent(world, entity))) {
        print_text(p, ", child of ");
        print_handle(p, world, weft_entity_parent(world, entity));
    }
    print_text(p, "\n");
    walk = store_walk_components(st, entity);
    for (const component_store *c; (c = component_walk_next(&walk)) != NULL;) {
        if (c->info->component->origin == WEFT_ORIGIN_SCHEMA) {
            print_component(p, world, c, entity);
        }
    }
}

size_t weft_value_format(char *buffer, size_t size, const weft_type *type, const void *value) {
    printer p = {.buffer = buffer, .size = size};
    print_value(&p, NULL, type, value);
    return p.length;
}

weft_status weft_value_print(FILE *file, const weft_type *type, const void *value) {
    printer p = {.file = file};
    print_value(&p, NULL, type, value);
    return p.failed ? WEFT_IO_ERROR : WEFT_OK;
}

size_t weft_entity_format(char *buffer, size_t size, const weft_world *world, weft_entity entity) {
    printer p = {.buffer = buffer, .size = size};
    print_entity(&p, world, entity);
    return p.length;
}

weft_status weft_entity_print(FILE *file, const weft_world *world, weft_entity entity) {
    printer p = {.file = file};
    print_entity(&p, world, entity);
    return p.failed ? WEFT_IO_ERROR : WEFT_OK;
}
