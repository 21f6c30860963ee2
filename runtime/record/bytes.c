#include "bytes.h"

void bytes_put_fixed(weft_bytes *w, uint64_t number, size_t size) {
    unsigned char *room = weft_bytes_extend(w, size);
    for (size_t i = 0; room && i < size; i++) {
        room[i] = (unsigned char)(number >> (8 * i));
    }
}

void bytes_put_number(weft_bytes *w, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        bytes_put_fixed(w, number | 0x80, 1);
    }
    bytes_put_fixed(w, number, 1);
}

void bytes_put_text(weft_bytes *w, const char *text, size_t length) {
    bytes_put_number(w, length);
    weft_bytes_append(w, text, length);
    bytes_put_fixed(w, 0, 1);
}

const unsigned char *bytes_take(byte_reader *r, uint64_t size) {
    r->failed = r->failed || size > r->left || !r->at;
    if (r->failed) {
        return NULL;
    }
    r->at += size;
    r->left -= (size_t)size;
    return r->at - size;
}

uint64_t bytes_take_fixed(byte_reader *r, size_t size) {
    const unsigned char *bytes = bytes_take(r, size);
    uint64_t number = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        number |= (uint64_t)bytes[i] << (8 * i);
    }
    return number;
}

uint64_t bytes_take_number(byte_reader *r) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = bytes_take_fixed(r, 1);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            return r->failed ? 0 : number;
        }
    }
    r->failed = true;
    return 0;
}

const char *bytes_take_text(byte_reader *r) {
    const unsigned char *text = bytes_take(r, bytes_take_number(r));
    r->failed = bytes_take_fixed(r, 1) != 0 || r->failed;
    return r->failed ? "" : (const char *)text;
}

uint32_t bytes_checksum(const void *bytes, size_t size) {
    const unsigned char *b = bytes;
    uint64_t sum = size;
    for (size_t left = size; left != 0; left -= left < 8 ? left : 8) {
        uint64_t word = 0;
        if (left >= 8) {
            word = (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
                   (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
            b += 8;
        } else {
            word = bytes_take_fixed(&(byte_reader){b, left, false}, left);
        }
        sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
        sum ^= sum >> 32;
    }
    return (uint32_t)sum;
}
