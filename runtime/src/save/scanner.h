/* Reading the bytes of a save that nothing has checked yet. A scanner keeps its first fault, and after that every read
 * gives zero, so loops end and no caller need check each read. */
#ifndef WEFT_SAVE_SCANNER_H
#define WEFT_SAVE_SCANNER_H

#include "format.h"
#include "weft/save.h"

typedef struct scanner {
    memory *arena;
    weft_archive *archive; /* the one being opened */
    const unsigned char *at;
    size_t left; /* bytes, up to the end of the section */
    const char *fault;
} scanner;

/* The least room that each takes in a file. */
enum { LEAST_TEXT = 5, LEAST_TYPE = 1 + LEAST_TEXT, LEAST_READER = 1 + 3 * LEAST_TEXT + 4 };

static inline bool scan_require(scanner *s, bool condition, const char *fault) {
    if (!condition && !s->fault) {
        s->fault = fault;
    }
    return !s->fault;
}

static inline void *scan_allocated(scanner *s, void *block) {
    scan_require(s, block != NULL, "no memory");
    return block;
}

static inline const unsigned char *scan_take(scanner *s, uint64_t size) {
    if (!scan_require(s, size <= s->left, "a section ends too soon")) {
        return NULL;
    }
    s->at += size;
    s->left -= (size_t)size;
    return s->at - size;
}

static inline uint64_t scan_number(scanner *s, size_t size) {
    const unsigned char *bytes = scan_take(s, size);
    return bytes ? little_read(bytes, size) : 0;
}

static inline uint32_t scan_u32(scanner *s) {
    return (uint32_t)scan_number(s, 4);
}

/* A count of things of at least `least` bytes each, which the rest of the section must be able to hold. */
static inline uint32_t scan_count(scanner *s, size_t least) {
    uint32_t count = scan_u32(s);
    return scan_require(s, count <= s->left / least, "a count passes its section's end") ? count : 0;
}

static inline const char *scan_text(scanner *s) {
    uint32_t length = scan_count(s, 1);
    const unsigned char *text = scan_take(s, (uint64_t)length + 1);
    return scan_require(s, text && text[length] == 0, "a string has no end") ? (const char *)text : "";
}

/* Names go into messages, so they hold nothing that a terminal would act on. */
static inline const char *scan_name(scanner *s) {
    const char *name = scan_text(s);
    for (const unsigned char *c = (const unsigned char *)name; !s->fault && c + 1 < s->at; c++) {
        scan_require(s, *c > ' ' && *c <= '~', "a name is not plain ASCII");
    }
    return s->fault ? "" : name;
}

#endif
