/* Finding the entity fields in a value, or in a whole world. */
#ifndef WEFT_INSPECTOR_REFERENCES_H
#define WEFT_INSPECTOR_REFERENCES_H

#include "internal.h"

/* One step of a path, on the stack of a walk. It is only spelt out for the few fields that matter. */
typedef struct path_step {
    const struct path_step *before; /* NULL for the component or resource */
    const weft_label *label;        /* NULL for an index */
    size_t index;
} path_step;

/* An entity field that is not null. */
typedef struct reference {
    weft_entity holder;              /* null for a resource */
    const weft_component *component; /* NULL for a resource */
    const path_step *path;
    weft_on_death on_death;
    const weft_entity *target;
} reference;

/* A set of entities that fits the fastest cache. It also admits those whose indexes have the same low bits. */
typedef struct entity_sieve {
    uint64_t words[1024];
} entity_sieve;

typedef struct reference_visitor {
    void (*visit)(void *user, const reference *found);
    void *user;
    const entity_sieve *targets; /* the only ones that it cares about, or NULL */
    bool only_fatal;             /* it cares only about fields with `on_death: destroy` */
} reference_visitor;

INTERNAL void sieve_add(entity_sieve *sieve, weft_entity entity);

/* `start` has the holder, the component and the path of the value. */
INTERNAL void references_in_value(const reference_visitor *visitor, reference start, const weft_type *type,
                                  const void *value);
INTERNAL void references_in_world(const reference_visitor *visitor, const weft_world *world);

/* The text of a path, to be freed with free; or NULL. */
INTERNAL char *path_spell(const path_step *path);

#endif
