/* What every file of the recording library shares. The library is compiled as one unit, weft_record.c, so that its own
 * names stay out of a program's way. Each file still compiles alone, for tools. */
#ifndef WEFT_RECORD_INTERNAL_H
#define WEFT_RECORD_INTERNAL_H

#include "weft.h"
#include "weft/record.h"

#include <string.h>

#ifdef WEFT_RECORD_ONE_UNIT
#define RECORD_INTERNAL static
#else
#define RECORD_INTERNAL
#endif

enum { RECORD_MESSAGE_SIZE = 512 };

/* Whether a verb, which may be NULL, is in a list that ends with NULL. */
static inline bool verb_is_among(const char *verb, const char *const *verbs) {
    while (verb && *verbs && strcmp(verb, *verbs) != 0) {
        verbs++;
    }
    return verb && *verbs;
}

#endif
