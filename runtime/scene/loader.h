/* Loading goes over a document twice. The first time it checks everything and changes nothing. The second time, when
 * every entity has its handle, it reads the same values again and gives them to the world. */
#ifndef WEFT_SCENE_LOADER_H
#define WEFT_SCENE_LOADER_H

#include "choices.h"

/* The entity whose children are the loaded scenes has this name. */
#define SHELF_NAME "weft.scenes"

/* One entity of the file. */
typedef struct draft {
    node source;
    size_t parent;  /* one more than its index; zero for none */
    size_t visitor; /* for the search for cycles */
    const weft_prefab *prefab;
    const weft_pool *pool;
    weft_entity entity; /* null until it is made */
} draft;

typedef struct loader {
    document doc;
    buffer storage; /* of `drafts` */
    draft *drafts;  /* in the order of the file */
    size_t count;
    json_t *names; /* from an entity's name to the index of its draft */
    json_t *ids;   /* the same from its id, in decimal */
    arena values;
    weft_entity leaving; /* a scene that will be gone by the time that this one is built */
    bool building;
} loader;

/* What one entity gets. */
typedef struct parts {
    weft_component_value *values;
    size_t value_count;
    const weft_component **removed;
    size_t removed_count;
    const weft_component **disabled;
    size_t disabled_count;
} parts;

/* What becomes of one resource. */
typedef struct setting {
    const weft_resource *resource;
    const void *value; /* NULL removes it */
    void *before;      /* while building: an owning copy of what it held, or NULL */
} setting;

/* Reads and checks a whole file. Whatever the result, loader_close must follow. */
SHARED bool loader_open(loader *l, const weft_world *world, weft_scene_source source, weft_entity leaving);
/* Returns the status of the load. */
SHARED weft_status loader_close(loader *l);
/* Makes room to take back `extra` entities and the file's own. It is the first call that needs the world to itself. */
SHARED bool loader_reserve(loader *l, weft_world *world, size_t extra);
/* Makes all of the entities or none. */
SHARED bool loader_build(loader *l, weft_world *world, weft_entity parent);
/* Keeps the status of a call on the world, and says whether it succeeded. */
SHARED bool loader_try(loader *l, weft_status status);

/* The draft with the name or id that `reference` holds, or NULL. */
SHARED draft *find_draft(const loader *l, const json_t *reference);
/* Reports a name or id that is not `where` it was looked for. */
SHARED bool fail_reference(loader *l, node reference, const char *where);

/* A shallow copy of `start`, or of the type's default, with what `source` states written over it. It lives in `values`,
 * and borrows from there, from the document and from `start`. NULL after a message. */
SHARED void *read_value(loader *l, node source, const weft_type *type, const void *start);

/* These two reset `values`, and then fill it. */
SHARED bool read_parts(loader *l, const draft *d, parts *p);
SHARED bool read_settings(loader *l, setting **settings, size_t *count);

#endif
