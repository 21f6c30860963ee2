#include "flat.h"

size_t flat_size(const weft_type *type) {
    if (kind_is_scalar(type->kind)) {
        return type->kind == WEFT_KIND_BOOL ? 1 : type->size;
    }
    if (kind_is_sequence(type->kind)) {
        return type->kind == WEFT_KIND_ARRAY ? type->count * flat_size(type->element) : 0;
    }
    size_t size = 0;
    FOR_EACH_FIELD(field, type, WALK_STATE) {
        size_t more = flat_size(field->type);
        if (more == 0) {
            return 0;
        }
        size += more;
    }
    return max_size(size, 1); /* no value is empty, so a file's length bounds every count in it */
}

/* A leaf that is not plain bytes on this machine. One that has no fields is saved as a zero. */
static void copy_leaf(bool saving, const weft_type *type, char *value, unsigned char *bytes) {
    if (type->kind == WEFT_KIND_ARRAY) {
        flat_copy_values((flat_copy){saving, value, NULL, bytes, flat_size(type->element), type->count}, type->element);
    } else if (saving && !leaf_is_plain(type)) {
        *bytes = type->kind == WEFT_KIND_BOOL && value_bits(type, value) != 0;
    } else if (saving) {
        little_write(bytes, value_bits(type, value), type->size);
    } else if (type->kind == WEFT_KIND_ENTITY) {
        memcpy(value, &(weft_entity){little_u32(bytes), little_u32(bytes + 4)}, sizeof(weft_entity));
    } else if (kind_is_scalar(type->kind)) {
        value_set_bits(type, value, little_read(bytes, flat_size(type)));
    }
}

static void copy_segment(flat_copy copy, size_t stride, type_segment segment) {
    if (!segment.type && !copy.rows && segment.size == stride && segment.size == copy.saved_size) {
        segment.size *= copy.count; /* the whole column is one stretch on both sides */
        copy.count = 1;
    }
    for (size_t i = 0; i < copy.count; i++) {
        char *value = copy.values + (copy.rows ? copy.rows[i] : i) * stride + segment.offset;
        unsigned char *bytes = copy.bytes + i * copy.saved_size;
        if (segment.type) {
            copy_leaf(copy.saving, segment.type, value, bytes);
        } else if (copy.saving) {
            copy_bytes(bytes, value, segment.size);
        } else {
            copy_bytes(value, bytes, segment.size);
        }
    }
}

/* A save is little-endian, so on such a machine plain bytes go into it as they are. */
size_t flat_copy_values(flat_copy copy, const weft_type *type) {
    const unsigned char *start = copy.bytes;
    type_walk walk;
    for (walk_start(&walk, type, WALK_STATE); walk.type && copy.count != 0;) {
        type_segment segment = walk_take_segment(&walk, machine_is_little_endian());
        copy_segment(copy, type->size, segment);
        copy.bytes += segment.type ? flat_size(segment.type) : segment.size;
    }
    return (size_t)(copy.bytes - start);
}

void flat_copy_component(flat_copy copy, const component_store *c, row_ref first) {
    for (size_t part = 0; part < c->info->width; part++) {
        if (column_is_state(c->info, part)) {
            copy.values = component_cell(c, first, part);
            copy.bytes += flat_copy_values(copy, c->info->columns[part].type);
        }
    }
}
