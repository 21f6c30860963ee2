/* The state of one load. A load goes over its document twice. The first pass (validate.c) checks everything and changes
 * nothing. The second (build.c) creates every entity, then reads the same values again and gives them to the world. */
#ifndef WEFT_SCENE_LOADER_H
#define WEFT_SCENE_LOADER_H

#include "declarations.h"

/* One entity of the file. */
typedef struct entity_desc {
    node source;
    size_t parent;  /* one more than its index; zero for none */
    size_t visitor; /* for the search for cycles */
    const weft_prefab *prefab;
    const weft_pool *pool;
    weft_entity entity; /* null until it is created */
} entity_desc;

typedef struct loader {
    document doc;
    buffer storage;     /* of `descs` */
    entity_desc *descs; /* in the order of the file */
    size_t count;
    json_t *names; /* maps an entity's name to its index in `descs` */
    json_t *ids;   /* the same for its id, in decimal */
    declaration_cache declarations;
    scratch_arena values;  /* of one entity, or of the resources */
    weft_entity replaced;  /* a scene that will be gone by the time that this one is built */
    weft_world *reserving; /* the world, once weft_lifecycle_reserve is on */
    bool building;         /* the second pass has begun */
} loader;

/* Reads and parses a file. Whatever the result, loader_close must follow. */
INTERNAL bool loader_open(loader *l, const weft_world *world, weft_scene_source source, weft_entity replaced);
/* Returns the status of the load. */
INTERNAL weft_status loader_close(loader *l);

/* Keeps the status of a call on the world, and says whether it succeeded. */
INTERNAL bool loader_check(loader *l, weft_status status);

/* Appends an entity of the file, and indexes its name and its id. */
INTERNAL bool loader_add_entity(loader *l, entity_desc desc);
/* The entity of the file with the name or id that `reference` holds, or NULL. */
INTERNAL entity_desc *loader_find_entity(const loader *l, const json_t *reference);
/* Reports a name or id that is not `where` it was looked for. */
INTERNAL bool fail_reference(loader *l, node reference, const char *where);

#endif
