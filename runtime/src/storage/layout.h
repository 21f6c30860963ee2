/* The constant half of the store: an id for every component, and the columns that each one has. It is part of the plan,
 * so it is built once, in an arena, and any number of stores share it.
 *
 * Components are numbered in name order. So the order of tables, and with it that of every query, does not depend on
 * the order in which the tables were made. The ids after the components' belong to further bitsets about them. */
#ifndef WEFT_STORAGE_LAYOUT_H
#define WEFT_STORAGE_LAYOUT_H

#include "../base/ptr_map.h"
#include "../types/stored.h"
#include "weft/contract.h"

/* The runtime's own components are all sparse, and come before the schema's. */
enum { INACTIVE_ID, HIERARCHY_ID, NAME_ID, RUNTIME_IDS };

typedef struct hierarchy_node {
    weft_entity parent, first_child, last_child, previous, next;
} hierarchy_node;

#define NAME_IS_LOCAL ((uint32_t)1 << 31)

typedef struct entity_name {
    weft_string text;
    /* The highest number that was given to another entity that asked for this name, plus NAME_IS_LOCAL. Sharing one
     * field keeps the saves and hashes of worlds that have no local names as they are. */
    uint32_t last_number;
} entity_name;

typedef ARRAY(uint32_t) id_list;

/* One column holds a whole component, or with `layout: fields` one field of it. */
typedef struct column_info {
    const weft_type *type;
    uint32_t size;
    uint32_t align;
    uint32_t offset; /* in the component's struct */
    uint32_t id;     /* of the component */
    uint32_t part;   /* its place among the component's columns */
} column_info;

/* A component, the tag that marks the entities of a prefab or a pool, or the scope that a state gives to entities. */
typedef struct component_info {
    const weft_component *component;
    const weft_type *type; /* NULL for a tag */
    uint32_t id;
    uint32_t width;        /* the columns of its value */
    uint32_t column_count; /* twice that if it is shadowed */
    column_info *columns;
    bool sparse;
    bool shadowed;        /* `changed` needs a second copy of each value, as it was last compared */
    bool watched;         /* writes to its values must be reported: it is shadowed, or an index reads it */
    bool looked_up;       /* bodies reach it by handle */
    uint32_t disabled_id; /* the bitset of the rows where a toggled component is off */
    id_list change_ids;   /* the bitsets on which queries learn that it was added or changed */
    id_list required;

    /* For a mark. */
    const weft_prefab *prefab;
    const weft_pool *pool;
    const weft_state *state;
    uint32_t prefab_id; /* the prefab's mark */
    id_list members;    /* in the order of the prefab's table */
} component_info;

typedef enum id_kind { ID_COMPONENT, ID_DISABLED, ID_ADDED, ID_CHANGED, ID_ANY_CHANGED } id_kind;

typedef struct id_info {
    id_kind kind;
    uint32_t component;       /* the id of the component that it is about */
    const weft_label *reader; /* for a bitset of changes: the system, */
    const char *query;        /* and its query */
} id_info;

typedef struct store_layout {
    component_info *components; /* by id */
    size_t component_count;
    uint32_t ghost_id; /* the sparse tag on copies of other regions' entities; zero unless the schema has regions */
    ARRAY(id_info) ids;
    ptr_map by_table; /* from a weft_component, weft_prefab or weft_pool to its component_info */
} store_layout;

/* Queries and bodies declare their needs between these two calls. */
INTERNAL bool layout_init(memory *mem, store_layout *layout, const weft_schema *schema);
INTERNAL bool layout_finish(memory *mem, store_layout *layout);
/* Adds a bitset of changes. Its id is the last in `ids`. */
INTERNAL bool layout_track_changes(memory *mem, store_layout *layout, id_info tracked);

/* The field that is one column of a component with `layout: fields`. NULL if the column is the whole component. */
static inline const weft_field *column_field(const component_info *info, size_t part) {
    return info->component->by_fields ? &info->type->fields[part] : NULL;
}

/* Whether a column is hashed, diffed and saved, as that of a transient field is not. */
static inline bool column_is_state(const component_info *info, size_t part) {
    return !info->component->by_fields || walk_keeps(WALK_STATE, &info->type->fields[part]);
}

/* Whether a prefab, which may be NULL, is `base` or extends it. */
static inline bool prefab_is_a(const weft_prefab *prefab, const weft_prefab *base) {
    bool found = prefab == base;
    for (size_t i = 0; prefab && !found && i < prefab->base_count; i++) {
        found = prefab->bases[i] == base;
    }
    return found;
}

static inline component_info *layout_find(const store_layout *layout, const void *table) {
    return ptr_map_get(&layout->by_table, table);
}

#endif
