/* Writing numbers, text, types and values in the save format. Once memory has run out, every write does nothing, so a
 * caller checks `failed` only at the end. */
#ifndef WEFT_SAVE_VALUE_ENCODER_H
#define WEFT_SAVE_VALUE_ENCODER_H

#include "../base/ptr_map.h"
#include "../types/value.h"
#include "format.h"

typedef ARRAY(unsigned char) save_bytes;

/* A type in the save's table, and which of the encoder's `segments` its values are made of. */
typedef struct encoded_type {
    const weft_type *type;
    size_t first;
    size_t end;
} encoded_type;

/* It starts zeroed but for `mem` and `out`. */
typedef struct encoder {
    memory *mem;
    save_bytes *out;
    ARRAY(encoded_type) types; /* each after those that it holds */
    ARRAY(type_segment) segments;
    ptr_map numbers; /* a type to 1 + its index in `types` */
    bool failed;
} encoder;

/* Frees all but `out`. */
INTERNAL void encoder_free(encoder *e);

INTERNAL void encode_bytes(encoder *e, const void *bytes, size_t size);
INTERNAL void encode_number(encoder *e, uint64_t number, size_t size);
INTERNAL void encode_u32(encoder *e, size_t number);
/* Fills in a number that was not known when its place was written. */
INTERNAL void encode_at(encoder *e, size_t at, uint64_t number, size_t size);
/* NULL is the empty name. */
INTERNAL void encode_name(encoder *e, const char *name);

/* Adds a type, which may be NULL, and those that it holds to the table. The three below take only such types. */
INTERNAL void encoder_add_type(encoder *e, const weft_type *type);
INTERNAL void encode_type_table(encoder *e);
INTERNAL void encode_type_number(encoder *e, const weft_type *type);
INTERNAL void encode_values(encoder *e, const weft_type *type, const char *values, size_t count);

#endif
