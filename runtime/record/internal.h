/* What every file of the recording library shares. */
#ifndef WEFT_RECORD_INTERNAL_H
#define WEFT_RECORD_INTERNAL_H

#include "weft.h"
#include "weft/private/bytes.h"
#include "weft/private/internal.h"
#include "weft/record.h"

enum { RECORD_MESSAGE_SIZE = 512 };

/* Whether a verb, which may be NULL, is in a list that ends with NULL. */
static inline bool verb_is_among(const char *verb, const char *const *verbs) {
    while (verb && *verbs && strcmp(verb, *verbs) != 0) {
        verbs++;
    }
    return verb && *verbs;
}

#endif
