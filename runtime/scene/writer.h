/* Writing JSON, one component to a line. Jansson's own writer has no such layout, and shows an f32 with 17 digits. */
#ifndef WEFT_SCENE_WRITER_H
#define WEFT_SCENE_WRITER_H

#include "selection.h"

typedef struct writer {
    const weft_world *world;
    weft_scene_selection selection;
    weft_bytes out;
    entity_selection exported;
    weft_bytes pools;    /* of pointers to those in use */
    weft_bytes deferred; /* entities whose children are still to be written */
    scratch_arena scratch;
    uint32_t last_id;
    weft_entity entity;  /* being written, for messages; null among the resources */
    const char *subject; /* the same: its component, or the resource, */
    const char *field;   /* and the innermost field */
    weft_status status;
} writer;

INTERNAL void write_value(writer *w, const weft_type *type, const void *value);
/* A declaration's name in quotes. An import's has its module, so that no later declaration can hide it. */
INTERNAL void write_label(writer *w, const weft_label *label);

/* An entity's name, or NULL if it has none or a local one, by which a file could not refer to it. */
INTERNAL const char *global_name(const weft_world *world, weft_entity entity);

#endif
