/* The numbers and texts of the format, as bytes. Neither a writer nor a reader reports a failure at each call: each
 * remembers that it has failed. */
#ifndef WEFT_RECORD_BYTES_H
#define WEFT_RECORD_BYTES_H

#include "internal.h"

/* The low `size` bytes of a number, least first. */
INTERNAL void bytes_put_fixed(weft_bytes *w, uint64_t number, size_t size);
/* A number in LEB128. */
INTERNAL void bytes_put_number(weft_bytes *w, uint64_t number);
/* A length, the bytes, and a zero. */
INTERNAL void bytes_put_text(weft_bytes *w, const char *text, size_t length);

typedef struct byte_reader {
    const unsigned char *at;
    size_t left;
    bool failed;
} byte_reader;

/* These give NULL, zero or "" once the reader has failed. */
INTERNAL const unsigned char *bytes_take(byte_reader *r, uint64_t size);
INTERNAL uint64_t bytes_take_fixed(byte_reader *r, size_t size);
INTERNAL uint64_t bytes_take_number(byte_reader *r);
INTERNAL const char *bytes_take_text(byte_reader *r);

/* That of the file format, which takes eight bytes at a time. */
INTERNAL uint32_t bytes_checksum(const void *bytes, size_t size);

#endif
