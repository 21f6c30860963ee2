/* Bytes that grow as they are written, and bytes that are being read. Neither reports a failure at each call: each
 * remembers that it has failed, and does nothing from then on. The memory comes straight from the world's allocator, so
 * that a refusal fails the recording and not the game's update. */
#ifndef WEFT_RECORD_BYTES_H
#define WEFT_RECORD_BYTES_H

#include "internal.h"

/* Enough for any field of a value. */
enum { BYTES_ALIGN = 64 };

typedef struct byte_writer {
    weft_allocator allocator;
    unsigned char *items;
    size_t count;
    size_t capacity;
    bool failed;
} byte_writer;

/* Appends `size` bytes for the caller to fill, or returns NULL. */
RECORD_INTERNAL void *bytes_extend(byte_writer *w, size_t size);
RECORD_INTERNAL void bytes_append(byte_writer *w, const void *bytes, size_t size);
/* The low `size` bytes of a number, least first. */
RECORD_INTERNAL void bytes_put_fixed(byte_writer *w, uint64_t number, size_t size);
/* A number in LEB128. */
RECORD_INTERNAL void bytes_put_number(byte_writer *w, uint64_t number);
/* A length, the bytes, and a zero. */
RECORD_INTERNAL void bytes_put_text(byte_writer *w, const char *text, size_t length);
RECORD_INTERNAL void bytes_free(byte_writer *w);

typedef struct byte_reader {
    const unsigned char *at;
    size_t left;
    bool failed;
} byte_reader;

/* These give NULL, zero or "" once the reader has failed. */
RECORD_INTERNAL const unsigned char *bytes_take(byte_reader *r, uint64_t size);
RECORD_INTERNAL uint64_t bytes_take_fixed(byte_reader *r, size_t size);
RECORD_INTERNAL uint64_t bytes_take_number(byte_reader *r);
RECORD_INTERNAL const char *bytes_take_text(byte_reader *r);

/* That of the file format, which takes eight bytes at a time. */
RECORD_INTERNAL uint32_t bytes_checksum(const void *bytes, size_t size);

/* Empties a writer, and forgets its failure. */
static inline void bytes_clear(byte_writer *w) {
    w->count = 0;
    w->failed = false;
}

#endif
