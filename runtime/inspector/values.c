#include "values.h"

/* So many bytes of a string count as one item. */
enum { BYTES_PER_ITEM = 32 };

void json_push(json_t **array, json_t *item) {
    if (json_array_append_new(*array, item) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

void json_put(json_t **object, const char *key, json_t *member) {
    if (json_object_set_new(*object, key, member) != 0) {
        json_decref(*object);
        *object = NULL;
    }
}

/* ---- Text ---- */

/* The length of the UTF-8 character that starts the bytes, or zero if none does. Jansson is the judge. */
static size_t character_length(const char *bytes, size_t size) {
    unsigned char lead = (unsigned char)bytes[0];
    if (lead < 0x80) {
        return 1;
    }
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    json_t *character = length <= size ? json_stringn(bytes, length) : NULL;
    json_decref(character);
    return character ? length : 0;
}

static json_t *mended_text_json(const char *bytes, size_t size) {
    weft_bytes mended = {0};
    bool ok = true;
    for (size_t at = 0; ok && at < size;) {
        size_t length = character_length(bytes + at, size - at);
        ok = length != 0 ? weft_bytes_append(&mended, bytes + at, length)
                         : weft_bytes_append(&mended, "\xEF\xBF\xBD", 3);
        at += length != 0 ? length : 1;
    }
    json_t *text = ok ? json_stringn(mended.items, mended.count) : NULL;
    weft_bytes_free(&mended);
    return text;
}

json_t *text_json(const char *text) {
    json_t *valid = text ? json_string(text) : json_null();
    return valid ? valid : mended_text_json(text, strlen(text));
}

static json_t *hex_json(const char *bytes, size_t size) {
    char *digits = malloc(2 * size + 1);
    for (size_t i = 0; digits && i < size; i++) {
        (void)snprintf(digits + 2 * i, 3, "%02x", (unsigned char)bytes[i]);
    }
    json_t *hex = json_stringn(digits, 2 * size);
    free(digits);
    return hex;
}

static json_t *string_json(weft_items text) {
    json_t *valid = json_stringn(text.count != 0 ? text.items : "", text.count);
    return valid ? valid
                 : json_pack("{soso}", "text", mended_text_json(text.items, text.count), "hex",
                             hex_json(text.items, text.count));
}

json_t *label_json(const weft_label *label) {
    return label ? json_sprintf("%s.%s", label->module, label->name) : json_null();
}

json_t *system_name_json(const weft_world *world, const char *name) {
    weft_label found = {0};
    size_t count = 0;
    for (size_t i = 0; name && weft_system_at(world, i); i++) {
        weft_label label = weft_system_label(weft_system_at(world, i));
        if (strcmp(label.name, name) == 0) {
            found = label;
            count++;
        }
    }
    return count == 1 ? label_json(&found) : text_json(name);
}

json_t *current_schedule_json(const weft_world *world) {
    weft_label label = weft_schedule_label(weft_schedule_current(world));
    const weft_schema *schema = weft_world_schema(world);
    const char *project = schema->modules[schema->module_count - 1]->name;
    return label.name && strcmp(label.module, project) != 0 ? label_json(&label) : text_json(label.name);
}

json_t *entity_json(weft_entity entity) {
    return weft_entity_is_null(entity) ? json_null()
                                       : json_sprintf("%" PRIu32 "v%" PRIu32, entity.index, entity.generation);
}

json_t *count_json(uint64_t count) {
    return json_integer((json_int_t)count);
}

/* ---- Numbers ---- */

static json_t *digits_json(const weft_type *type, const void *value) {
    char text[48];
    size_t length = weft_value_format(text, sizeof text, type, value);
    if (strstr(text, "nan")) {
        return json_string("nan");
    }
    return json_stringn(text, length > 2 && strcmp(text + length - 2, ".0") == 0 ? length - 2 : length);
}

static json_t *integer_json(const weft_type *type, const void *value) {
    int64_t number = 0;
    weft_value_convert(&weft_i64_type, &number, type, value);
    return type->size < sizeof number ? json_integer(number) : digits_json(type, value);
}

/* The bits of an enum or flags, as those of a weft_enum_value. */
static int64_t enum_bits(const weft_type *type, const void *value) {
    int64_t bits = 0;
    if (weft_value_convert(&weft_i64_type, &bits, type->element, value) != WEFT_OK) {
        memcpy(&bits, value, sizeof bits);
    }
    return bits;
}

static json_t *enum_json(const weft_type *type, const void *value) {
    const char *name = weft_enum_name(type, enum_bits(type, value));
    return name ? json_string(name) : digits_json(type->element, value);
}

static json_t *flags_json(const weft_type *type, const void *value) {
    json_t *names = json_array();
    int64_t rest = enum_bits(type, value);
    for (size_t i = 0; i < type->value_count; i++) {
        if ((rest & type->values[i].value) != 0) {
            rest &= ~type->values[i].value;
            json_push(&names, json_string(type->values[i].label.name));
        }
    }
    if (rest != 0) {
        json_push(&names,
                  digits_json(type->element->kind == WEFT_KIND_SIGNED ? &weft_i64_type : &weft_u64_type, &rest));
    }
    return names;
}

bool type_is_plottable(const weft_type *type) {
    return type->kind == WEFT_KIND_BOOL || type->kind == WEFT_KIND_SIGNED || type->kind == WEFT_KIND_UNSIGNED ||
           type->kind == WEFT_KIND_FLOAT || type->kind == WEFT_KIND_ENUM || type->kind == WEFT_KIND_FLAGS;
}

/* A map asks this three times for each of a million entities, which weft_value_convert is too general for. */
double value_as_double(const weft_type *type, const void *value) {
    const weft_type *stored = type->element ? type->element : type;
    bool has_sign = stored->kind == WEFT_KIND_SIGNED;
    if (stored->kind == WEFT_KIND_FLOAT) {
        return stored->size == sizeof(float) ? (double)*(const float *)value : *(const double *)value;
    }
    switch (stored->size) {
    case 1:
        return has_sign ? (double)*(const int8_t *)value : (double)*(const uint8_t *)value;
    case 2:
        return has_sign ? (double)*(const int16_t *)value : (double)*(const uint16_t *)value;
    case 4:
        return has_sign ? (double)*(const int32_t *)value : (double)*(const uint32_t *)value;
    default:
        return has_sign ? (double)*(const int64_t *)value : (double)*(const uint64_t *)value;
    }
}

/* ---- Any value ---- */

/* It stops counting once it is past the limit. */
static size_t count_items(const weft_type *type, const char *value) {
    weft_items list = weft_value_items(type, value);
    if (type->kind == WEFT_KIND_STRING || type->kind == WEFT_KIND_BOUNDED_STRING) {
        return 1 + list.count / BYTES_PER_ITEM;
    }
    if (list.count > MAX_VALUE_ITEMS) {
        return list.count;
    }
    size_t count = 0;
    for (size_t i = 0; i < list.count && count <= MAX_VALUE_ITEMS; i++) {
        count += count_items(list.type, (const char *)list.items + i * list.type->size);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        count += count_items(type->fields[i].type, value + type->fields[i].offset);
    }
    return count != 0 ? count : 1;
}

bool value_is_too_large(const weft_type *type, const void *value) {
    return count_items(type, value) > MAX_VALUE_ITEMS;
}

static json_t *struct_json(const weft_type *type, const char *value) {
    json_t *object = json_object();
    for (size_t i = 0; i < type->field_count; i++) {
        const weft_field *field = &type->fields[i];
        json_put(&object, field->label.name, value_json(field->type, value + field->offset));
    }
    return object;
}

static json_t *items_json(weft_items list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list.count; i++) {
        json_push(&array, value_json(list.type, (const char *)list.items + i * list.type->size));
    }
    return array;
}

json_t *value_json(const weft_type *type, const void *value) {
    switch (type ? type->kind : WEFT_KIND_OPAQUE) {
    case WEFT_KIND_BOOL:
        return json_boolean(*(const unsigned char *)value != 0);
    case WEFT_KIND_SIGNED:
    case WEFT_KIND_UNSIGNED:
        return integer_json(type, value);
    case WEFT_KIND_FLOAT:
        return digits_json(type, value);
    case WEFT_KIND_ENTITY:
        return entity_json(*(const weft_entity *)value);
    case WEFT_KIND_ENUM:
        return enum_json(type, value);
    case WEFT_KIND_FLAGS:
        return flags_json(type, value);
    case WEFT_KIND_STRUCT:
        return struct_json(type, value);
    case WEFT_KIND_STRING:
    case WEFT_KIND_BOUNDED_STRING:
        return string_json(weft_value_items(type, value));
    case WEFT_KIND_OPAQUE:
        return json_null();
    default:
        return items_json(weft_value_items(type, value));
    }
}

void json_put_value(json_t **object, const weft_type *type, const void *value) {
    if (type && value && value_is_too_large(type, value)) {
        json_put(object, "too_large", json_true());
    } else {
        json_put(object, "value", value_json(value ? type : NULL, value));
    }
}

void *value_room(const weft_type *type) {
    size_t align = type->align > _Alignof(max_align_t) ? type->align : _Alignof(max_align_t);
    void *room = aligned_alloc(align, (type->size / align + 1) * align);
    return room ? memset(room, 0, type->size) : NULL;
}
