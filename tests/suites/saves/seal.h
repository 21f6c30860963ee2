/* Mends the length and checksum of a save that has been edited, as docs/save-format.md says and with none of the
 * runtime's code. */
#ifndef SEAL_H
#define SEAL_H

#include <stddef.h>
#include <stdint.h>

enum { SEAL_HEADER_SIZE = 24, SEAL_CHECKSUM_SIZE = 4 };

static inline void put_little(unsigned char *at, uint64_t number, size_t size) {
    for (; size != 0; size--, number /= 256) {
        *at++ = (unsigned char)(number % 256);
    }
}

static inline void seal(unsigned char *bytes, size_t size) {
    static uint32_t remainders[256];
    for (uint32_t i = remainders[1] == 0 ? 0 : 256; i < 256; i++) {
        remainders[i] = i;
        for (int bit = 0; bit < 8; bit++) {
            remainders[i] = remainders[i] / 2 ^ remainders[i] % 2 * 0xEDB88320;
        }
    }
    if (size >= SEAL_HEADER_SIZE + SEAL_CHECKSUM_SIZE) {
        put_little(bytes + 16, size, 8);
        uint32_t crc = UINT32_MAX;
        for (size_t i = 0; i < size - SEAL_CHECKSUM_SIZE; i++) {
            crc = crc / 256 ^ remainders[(crc ^ bytes[i]) % 256];
        }
        put_little(bytes + size - SEAL_CHECKSUM_SIZE, ~crc, SEAL_CHECKSUM_SIZE);
    }
}

#endif
