/* The state of one load. A load goes over its document twice. The first pass (validate.c) checks everything and changes
 * nothing. The second (build.c) creates every entity, then reads the same values again and gives them to the world. */
#ifndef WEFT_SCENE_LOADER_H
#define WEFT_SCENE_LOADER_H

#include "declarations.h"

/* One entity of the file, or a child that one inherits. */
typedef struct entity_desc {
    node source; /* it has no value for an inherited child that the file does not override */
    const char *local_name;
    size_t parent;  /* one more than its index; zero for none */
    size_t visitor; /* for the search for cycles */
    const weft_prefab *prefab;
    const weft_pool *pool;
    const void *prefab_value; /* for the child of a prefab: the struct that replaces its own prefab's default */
    weft_entity base;         /* the entity of `templates` that it starts from, or null */
    size_t instance;          /* with a base: the index of the entity that named the template */
    weft_entity entity;       /* null until it is created */
} entity_desc;

typedef struct loader {
    document doc;
    weft_bytes storage; /* of `descs` */
    entity_desc *descs; /* in the order of the file */
    size_t count;
    json_t *names; /* maps an entity's name to its index in `descs` */
    json_t *ids;   /* the same for its id, in decimal */
    declaration_cache declarations;
    scratch_arena values;  /* of one entity, or of the resources */
    weft_entity replaced;  /* a scene that will be gone by the time that this one is built */
    weft_world *reserving; /* the world, once weft_lifecycle_reserve is on */
    bool building;         /* the second pass has begun */

    const weft_world *templates; /* the draft, or else the world's; NULL if there are none */
    weft_world *draft;           /* the world's templates with the file's; once the world has them, its former ones */
    bool changes_templates;
    bool in_template; /* `descs` are the entities of a template, and will be built in the draft */
    size_t inherited; /* the count of inherited children in the whole file */
} loader;

/* Reads and parses a file. Whatever the result, loader_close must follow. */
INTERNAL bool loader_open(loader *l, const weft_world *world, weft_scene_source source, weft_entity replaced);
/* Returns the status of the load. */
INTERNAL weft_status loader_close(loader *l);

/* Keeps the status of a call on the world, and says whether it succeeded. */
INTERNAL bool loader_check(loader *l, weft_status status);

/* Appends an entity of the file, and indexes its name and its id. */
INTERNAL bool loader_add_entity(loader *l, entity_desc desc);
/* Empties the list of entities with its names and ids, since each template has its own. */
INTERNAL void loader_forget_entities(loader *l);
/* The entity of the file with the name or id that `reference` holds, or NULL. */
INTERNAL entity_desc *loader_find_entity(const loader *l, const json_t *reference);
/* Reports a name or id that is not `where` it was looked for. */
INTERNAL bool fail_reference(loader *l, node reference, const char *where);

/* The root of a template that has been defined, or null. */
INTERNAL weft_entity loader_find_template(const loader *l, const char *name);
/* Whether a template has been defined, or will be by the end of this file. */
INTERNAL bool loader_knows_template(const loader *l, const char *name);
/* Reports that `stated` names no template. */
INTERNAL bool fail_template(loader *l, node stated);

#endif
