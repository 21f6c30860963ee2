/* Writing the steps of a frame. Values describe themselves by the names of their fields, so that another schema can
 * read them. A name is spelt out once after each save, and is a number from then on. */
#ifndef WEFT_RECORD_ENCODE_H
#define WEFT_RECORD_ENCODE_H

#include "bytes.h"

enum { NAME_SLOTS = 1024 };

/* Names and labels are known by their addresses, since they lie in constant tables. */
typedef struct name_slot {
    const void *key;
    size_t number;
} name_slot;

typedef struct step_writer {
    weft_bytes steps;
    weft_bytes new_names; /* those that the frame brings */
    const char *project;
    size_t name_count; /* since the last save */
    name_slot slots[NAME_SLOTS];
} step_writer;

INTERNAL void steps_forget_names(step_writer *w);
INTERNAL void steps_put_call(step_writer *w, const weft_call *call);
/* A step that writes the parts of the call's one value that differ from an image. There is none if no state does. */
INTERNAL void steps_put_difference(step_writer *w, const weft_call *call, const unsigned char *image);
/* The start of a step that replaces the state, which the caller follows with a length and that many bytes. */
INTERNAL void steps_put_load(step_writer *w);

#endif
