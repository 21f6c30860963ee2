/* A fact is one thing about a world as it was at some moment, such as a field's value or an entity's parent. It can be
 * read from the world and made true again, which is all that undo and redo need. */
#ifndef WEFT_INSPECTOR_FACTS_H
#define WEFT_INSPECTOR_FACTS_H

#include "internal.h"

typedef enum fact_kind {
    /* These are about `entity`. */
    FACT_ALIVE,     /* `on`; with the prefab in `subject`, and `pool` */
    FACT_COMPONENT, /* whether it has `subject`, the `value`, and whether that is `enabled` */
    FACT_ENABLED,   /* only the last of those, in `on` */
    FACT_SCOPE,     /* the `number` at whose end the state `subject` destroys it, if `on` */
    FACT_PARENT,    /* `parent`, and the sibling that is `next` */
    FACT_NAME,      /* `text`, which is local if `on` */
    FACT_ACTIVE,    /* `on` */
    FACT_VALUE,     /* the `value` at the path `text`; the entity is null unless that starts at a component */
    /* These are about `subject`. */
    FACT_RESOURCE, /* whether it is present, and its `value` */
    FACT_STATE,    /* its `number` */
    FACT_SYSTEM,   /* `on` */
    FACT_SET       /* `on` */
} fact_kind;

typedef struct fact {
    fact_kind kind;
    weft_entity entity;
    const void *subject;
    char *text;
    bool on;
    bool enabled;
    int32_t number;
    weft_entity parent;
    weft_entity next;
    const weft_pool *pool;
    const weft_type *type;
    void *value; /* it owns this, and its growable parts */
} fact;

/* Adds the present fact to an array of them. `about` has its kind, entity and subject, and the path of a value. */
INTERNAL weft_status facts_add(weft_bytes *facts, weft_world *world, fact about);
/* Makes a fact true, unless it is a FACT_ALIVE. */
INTERNAL weft_status fact_restore(const fact *f, weft_world *world);
/* Replaces handles wherever the facts hold them. */
INTERNAL void facts_remap(weft_bytes *facts, weft_entity (*map)(void *user, weft_entity entity), void *user);
INTERNAL void facts_free(weft_bytes *facts, weft_world *world);

/* Whether an entity has a name that need only differ from its siblings'. */
INTERNAL bool is_named_locally(const weft_world *world, weft_entity entity);
/* An entity's components, to be freed with free; or NULL. The list ends with NULL. */
INTERNAL const weft_component **list_components_of(const weft_world *world, weft_entity entity);

#endif
