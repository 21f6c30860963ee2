#include "image.h"

void image_append(weft_bytes *w, const weft_type *type, const void *value) {
    if (!type->owns) {
        weft_bytes_append(w, value, type->size);
        return;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        image_append(w, type->fields[i].type, (const char *)value + type->fields[i].offset);
    }
    if (type->kind == WEFT_KIND_STRUCT) {
        return;
    }
    weft_items list = weft_value_items(type, value);
    weft_bytes_append(w, &list.count, sizeof list.count);
    if (type->kind == WEFT_KIND_STRING || !type->element->owns) {
        weft_bytes_append(w, list.items, list.count * (type->kind == WEFT_KIND_STRING ? 1 : type->element->size));
        return;
    }
    for (size_t i = 0; i < list.count; i++) {
        image_append(w, type->element, (const char *)list.items + i * type->element->size);
    }
}

static bool image_matches_bytes(const unsigned char **image, const void *bytes, size_t size) {
    *image += size;
    return size == 0 || (bytes && memcmp(*image - size, bytes, size) == 0);
}

/* A NULL value matches nothing, which is how the rest of an image is skipped. */
bool image_matches(const unsigned char **image, const weft_type *type, const void *value) {
    if (!type->owns) {
        return image_matches_bytes(image, value, type->size);
    }
    bool same = value != NULL;
    for (size_t i = 0; i < type->field_count; i++) {
        const void *field = same ? (const char *)value + type->fields[i].offset : NULL;
        same = image_matches(image, type->fields[i].type, field) && same;
    }
    if (type->kind == WEFT_KIND_STRUCT) {
        return same;
    }
    size_t count = 0;
    memcpy(&count, *image, sizeof count);
    *image += sizeof count;
    weft_items list = same ? weft_value_items(type, value) : (weft_items){0};
    same = same && list.count == count;
    if (type->kind == WEFT_KIND_STRING || !type->element->owns) {
        size_t size = count * (type->kind == WEFT_KIND_STRING ? 1 : type->element->size);
        return image_matches_bytes(image, same ? list.items : NULL, size) && same;
    }
    for (size_t i = 0; i < count; i++) {
        const void *item = same ? (const char *)list.items + i * type->element->size : NULL;
        same = image_matches(image, type->element, item) && same;
    }
    return same;
}
