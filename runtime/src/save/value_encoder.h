/* Writing numbers, text, types and values in the save format. Once memory has run out, every write does nothing, so a
 * caller checks `failed` only at the end. */
#ifndef WEFT_SAVE_VALUE_ENCODER_H
#define WEFT_SAVE_VALUE_ENCODER_H

#include "../base/ptr_map.h"
#include "flat.h"

typedef ARRAY(unsigned char) save_bytes;

/* It starts zeroed but for `mem` and `out`. */
typedef struct encoder {
    memory *mem;
    save_bytes *out;
    ARRAY(const weft_type *) types; /* each after those that it holds */
    ptr_map numbers;                /* a type to 1 + its index in `types` */
    uint64_t unpacked;              /* at least the memory that the values so far take on any machine */
    bool failed;
} encoder;

/* Frees all but `out`. */
INTERNAL void encoder_free(encoder *e);

/* Adds `size` bytes for the caller to fill, or returns NULL. */
INTERNAL unsigned char *encode_room(encoder *e, size_t size);
INTERNAL void encode_bytes(encoder *e, const void *bytes, size_t size);
INTERNAL void encode_number(encoder *e, uint64_t number, size_t size);
INTERNAL void encode_u32(encoder *e, size_t number);
/* Fills in a number that was not known when its place was written. */
INTERNAL void encode_at(encoder *e, size_t at, uint64_t number, size_t size);
/* NULL is the empty name. */
INTERNAL void encode_name(encoder *e, const char *name);

/* Adds a type, which may be NULL, and those that it holds to the table. Only these have numbers. */
INTERNAL void encoder_add_type(encoder *e, const weft_type *type);
INTERNAL void encode_type_table(encoder *e);
INTERNAL void encode_type_number(encoder *e, const weft_type *type);

INTERNAL void encode_values(encoder *e, const weft_type *type, const char *values, size_t count);
/* Values of a component: those of `rows` in its columns, or the first `count` if that is NULL. */
INTERNAL void encode_component_values(encoder *e, const component_store *c, void *const *columns, const uint32_t *rows,
                                      size_t count);

#endif
