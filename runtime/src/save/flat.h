/* A type is flat if it holds no string or list, so that all its saved values have one size. Such values go into a save
 * and come out of it by the same copy, which takes each plain stretch of the type for a whole column at a time. */
#ifndef WEFT_SAVE_FLAT_H
#define WEFT_SAVE_FLAT_H

#include "format.h"

/* `count` values in memory and in a save. */
typedef struct flat_copy {
    bool saving;
    char *values;
    const uint32_t *rows; /* which of the values, or NULL for the first `count` */
    unsigned char *bytes;
    size_t saved_size; /* the distance from one saved value to the next */
    size_t count;
} flat_copy;

/* The size of a saved value, or 0 if the type is not flat. */
INTERNAL size_t flat_size(const weft_type *type);
/* Copies in either direction. A load leaves padding and transient fields alone. Returns the saved size of one value. */
INTERNAL size_t flat_copy_values(flat_copy copy, const weft_type *type);
/* The same for the values of a component from `first` on. `copy.values` is not used. */
INTERNAL void flat_copy_component(flat_copy copy, const component_store *c, row_ref first);

#endif
