/* Reading the values of steps into those of the present schema. Whatever that has no place for is skipped, and leaves
 * the value as it was. Strings are borrowed from the frame's bytes, and lists from the reader. */
#ifndef WEFT_RECORD_DECODE_H
#define WEFT_RECORD_DECODE_H

#include "bytes.h"

typedef struct step_reader {
    byte_reader in;
    weft_bytes names;        /* those since the last save, each with its zero */
    weft_bytes name_offsets; /* a size_t for each */
    struct step_block *blocks;
    size_t block_bytes;
    bool out_of_memory;
    const char *subject; /* the declaration whose value is being read, for the report of a loss */
    bool of_prefab;      /* that value has a member for each component */
    void (*on_loss)(void *user, const weft_loss *loss);
    void *user;
} step_reader;

/* Adds the names that a frame brings. */
INTERNAL void steps_learn_names(step_reader *r, byte_reader names);
/* NULL for the number zero, which ends a list. */
INTERNAL const char *steps_take_name(step_reader *r);
INTERNAL weft_entity steps_take_entity(step_reader *r);
/* Overwrites the parts of `value` that were recorded. With a NULL type it only skips. */
INTERNAL void steps_take_value(step_reader *r, const weft_type *type, void *value);

/* Reports that the schema has no place for the subject, or for its part of this name. */
INTERNAL void steps_lose(const step_reader *r, weft_loss_kind kind, const char *part);

/* Room for `count` items, or for as many default values, until steps_release. NULL fails the reader. */
INTERNAL void *steps_allocate(step_reader *r, size_t count, size_t size, size_t align);
INTERNAL void *steps_defaults(step_reader *r, const weft_type *type, size_t count);
INTERNAL void steps_release(step_reader *r);

#endif
