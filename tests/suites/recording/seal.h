/* Mends the checksums of a recording that has been edited, as docs/recording-format.md says and with none of the
 * library's code. */
#ifndef RECORDING_SEAL_H
#define RECORDING_SEAL_H

#include <stddef.h>
#include <stdint.h>

enum { FILE_HEADER = 12, CHUNK_HEADER = 8, CHUNK_TRAILER = 4, SEGMENT_PREFIX = 20 };

static inline uint64_t read_little(const unsigned char *at, size_t size) {
    return size == 0 ? 0 : *at + 256 * read_little(at + 1, size - 1);
}

static inline void write_little(unsigned char *at, uint64_t number, size_t size) {
    for (; size != 0; size--, number /= 256) {
        *at++ = (unsigned char)(number % 256);
    }
}

static inline uint64_t checksum_of(const unsigned char *bytes, size_t size) {
    uint64_t sum = size;
    for (size_t at = 0; at < size; at += 8) {
        sum = (sum ^ read_little(bytes + at, size - at < 8 ? size - at : 8)) * 0x9E3779B97F4A7C15U;
        sum ^= sum >> 32;
    }
    return sum;
}

/* Where the chunk that starts at `at` ends, or zero if that is past the end. */
static inline size_t chunk_end(const unsigned char *bytes, size_t size, size_t at) {
    uint64_t end = at + CHUNK_HEADER <= size ? at + CHUNK_HEADER + read_little(bytes + at + 1, 4) + CHUNK_TRAILER : 0;
    return end <= size ? (size_t)end : 0;
}

static inline void seal_recording(unsigned char *bytes, size_t size) {
    for (size_t at = FILE_HEADER, end; (end = chunk_end(bytes, size, at)) != 0; at = end) {
        unsigned char *body = bytes + at + CHUNK_HEADER;
        size_t length = end - at - CHUNK_HEADER - CHUNK_TRAILER;
        write_little(bytes + at + 5, checksum_of(bytes + at, 5), 3);
        if (bytes[at] != 'F' && length >= SEGMENT_PREFIX) {
            write_little(body + 16, checksum_of(body, 16), 4);
        }
        write_little(body + length, checksum_of(body, length), CHUNK_TRAILER);
    }
}

#endif
