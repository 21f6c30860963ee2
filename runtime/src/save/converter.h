/* A converter takes the saved values of one place, such as "Bag.items[].weight", to the present schema's type, and
 * counts what is lost on the way. It finds its parts when the first value comes, so a save pays only for the types that
 * it uses. codegen/weft/compat.py states the same rules for types alone. */
#ifndef WEFT_SAVE_CONVERTER_H
#define WEFT_SAVE_CONVERTER_H

#include "match.h"
#include "saved.h"

enum { LOSS_KINDS = WEFT_LOSS_DEAD_LINK + 1 };

typedef struct converter {
    const matcher *matcher; /* its archive's arena holds the parts */
    const saved_type *from;
    const weft_type *to;     /* NULL where the schema has no place */
    uint64_t place;          /* a field's offset, an enum value's number, or an item's index */
    struct converter *parts; /* one for each saved member that is matched by name, and then one for any items */
    bool *inherited;         /* by value of the present enum: whether the save has a name for it */
    bool copies_items;       /* they are flat, and their type is unchanged */
    bool names_prefab;       /* as its field does */
    size_t losses[LOSS_KINDS];
} converter;

/* Converts the value at `*bytes`, and moves on past it. `value` holds its default, which stands wherever the save has
 * nothing to give. Fails only for memory; `value` can be dropped even then. */
INTERNAL bool converter_run(memory *mem, converter *c, const unsigned char **bytes, void *value);

/* Whether a type is flat and as it was saved, so that its values need only be copied. */
INTERNAL bool is_flat_and_unchanged(const saved_type *from, const weft_type *to);

/* Copies from `source` to `value` the fields and enum-indexed items that are new since a save, in nested structs and
 * arrays too. It copies bytes, so `value` borrows what they hold. `from` is NULL for a tag. Returns whether there are
 * any. */
INTERNAL bool copy_new_fields(const saved_type *from, const weft_type *to, char *value, const char *source);

/* The converter that has filled one field of the structs that `c` makes, directly or as items, with the saved field.
 * NULL if there is none. */
INTERNAL converter *converter_of_field(converter *c, const weft_field *field, const saved_member **saved);

/* Tells of each loss at or below a converter. `path` holds the converter's own, and has MESSAGE_SIZE bytes. */
INTERNAL void converter_report(const converter *c, char *path, void (*tell)(void *user, const weft_loss *loss),
                               void *user);

#endif
