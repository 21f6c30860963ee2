/* libFuzzer's own mutations seldom change a section's size and its stated length together. This one does. */
#include "suites/saves/seal.h"

#include <string.h>

enum { TAG_SIZE = 4, SECTION_HEAD_SIZE = 12, MOST_GROWTH = 64 };

/* Weak, since a replay links without libFuzzer. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* Where the section that starts at `at` ends, or zero if that is past the end. */
static size_t section_end(const uint8_t *data, size_t size, size_t at) {
    if (at + SECTION_HEAD_SIZE > size) {
        return 0;
    }
    size_t end = at + SECTION_HEAD_SIZE + data[at + TAG_SIZE] + (size_t)data[at + TAG_SIZE + 1] * 256;
    return end <= size ? end : 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    size_t target = seed / 8 % (size + 1);
    size_t at = SEAL_HEADER_SIZE;
    while (section_end(data, size, at) != 0 && section_end(data, size, at) <= target) {
        at = section_end(data, size, at);
    }
    size_t end = section_end(data, size, at);
    if (end == 0 || seed % 8 == 0 || size + MOST_GROWTH > most) {
        return LLVMFuzzerMutate(data, size, most);
    }
    uint8_t *body = data + at + SECTION_HEAD_SIZE;
    size_t length = end - at - SECTION_HEAD_SIZE;
    memmove(body + length + MOST_GROWTH, body + length, size - end);
    size_t mutated = LLVMFuzzerMutate(body, length, length + MOST_GROWTH);
    memmove(body + mutated, body + length + MOST_GROWTH, size - end);
    put_little(data + at + TAG_SIZE, mutated, 8);
    return size - length + mutated;
}
