/* Growable strings. A world owns the strings inside its values: it copies those passed in and frees its own. */
#ifndef WEFT_TEXT_H
#define WEFT_TEXT_H

#include "base.h"

#include <string.h>

WEFT_BEGIN_C

/* Text that ends with a zero byte. Inside a world `text` is never NULL, and is borrowed until the field's next edit or
 * the next commit. */
typedef struct weft_string {
    const char *text;
    uint32_t length;
    uint32_t capacity; /* zero when the text is the program's; otherwise a stamp of Weft's, and not a size */
} weft_string;

/* Borrows `text`, to pass it in as part of a value. NULL is the empty string. */
WEFT_INLINE weft_string weft_string_of(const char *text) {
    weft_string string = {text ? text : "", text ? (uint32_t)strlen(text) : 0, 0};
    return string;
}

/* Replaces a string with a copy of `text`, which may be a part of it. Editing a copy never changes the original. */
weft_status weft_string_set(weft_heap heap, weft_string *string, const char *text);

/* Adds a copy of `text`, which may be a part of it, to the end of a string. */
weft_status weft_string_append(weft_heap heap, weft_string *string, const char *text);

WEFT_END_C

#endif
