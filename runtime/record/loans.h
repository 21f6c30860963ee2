/* The values that the host has writable pointers to. Nothing tells of a write through a pointer, so each value's image
 * is taken when the host gets its turn, and compared before the host's next call. The differences become steps. */
#ifndef WEFT_RECORD_LOANS_H
#define WEFT_RECORD_LOANS_H

#include "encode.h"

/* A resource, a component of one entity, or with a null entity a component of all. */
typedef struct loan {
    const weft_component *component;
    const weft_resource *resource;
    weft_entity entity;
} loan;

typedef struct loan_set {
    weft_world *world;
    weft_bytes loans;  /* oldest first */
    weft_bytes images; /* for each value: its loan, with its own entity, and then its image */
    weft_bytes value;  /* room for one component */
    bool current;      /* the images are of the host's present turn */
    size_t work;       /* in bytes, since the caller last cleared it */
} loan_set;

INTERNAL void loans_init(loan_set *set, weft_world *world);
INTERNAL void loans_free(loan_set *set);
INTERNAL void loans_add(loan_set *set, loan added);
INTERNAL void loans_take_images(loan_set *set);
/* Writes the steps for what differs from the images, which are then out of date. */
INTERNAL void loans_compare(loan_set *set, step_writer *out);
/* Comes after an update or a structural change, which ends the life of pointers to components. */
INTERNAL void loans_expire(loan_set *set);

static inline bool loans_failed(const loan_set *set) {
    return set->loans.failed || set->images.failed || set->value.failed;
}

#endif
