/* The store holds a world's entities: their slots, their tables, each component's storage, and the searches over them.
 *
 * Components are numbered in name order, so the order of tables, and with it that of every query, does not depend on
 * the order in which tables came to be. A store is filled in two stages: first searches and notices are registered,
 * then store_open fixes the layouts and entities may follow. */
#ifndef WEFT_STORE_STORE_H
#define WEFT_STORE_STORE_H

#include "../base/ptr_map.h"
#include "../base/report.h"
#include "entities.h"
#include "search.h"

/* What can happen to an entity. The first ones are the weft_hook values, and concern one component. */
enum { NOTICE_CREATED = WEFT_HOOK_COUNT, NOTICE_DESTROYED };

/* Hears of changes as they are made. It may read the store and overwrite values, but not change its structure. */
typedef struct observer {
    void (*notify)(void *user, unsigned notice, storage *s, weft_entity entity, weft_entity source);
    void *user;
} observer;

/* What an id stands for: a component (for a sparse one, its plane), or a further plane about one. */
typedef enum id_kind { ID_COMPONENT, ID_DISABLED, ID_ADDED, ID_CHANGED, ID_ANY_CHANGED } id_kind;

typedef struct id_meaning {
    id_kind kind;
    storage *about;
    const weft_label *reader; /* for a plane of changes: the system, */
    const char *query;        /* its query, */
    ARRAY(table *) holders;   /* and the tables that have it */
} id_meaning;

/* A prefab or a pool, with its components looked up. */
typedef struct blueprint {
    const weft_prefab *prefab;
    const weft_pool *pool;
    storage *mark;
    storage *pool_mark;
    ARRAY(storage *) members;
    table *home;     /* NULL until it is needed, and after a trim */
    bool plain;      /* spawning it is nothing but moving bytes and bits */
    size_t promised; /* queued acquires */
} blueprint;

typedef struct name_entry {
    uint32_t hash;
    uint32_t index; /* of the entity; 0 in an empty entry */
} name_entry;

/* A change of structure adds one to the store's version. Changes that some loops survive count in higher bits, so that
 * a cursor has one word to watch, and can tell from the difference what has happened. */
#define VERSION_LINK ((uint64_t)1 << 32)
#define VERSION_FLAG ((uint64_t)1 << 48)

typedef struct store {
    entity_slots entities; /* first: weft_entities points here */
    uint64_t version;      /* counts the changes that concern a cursor */
    memory *mem;
    reporter *report;
    depot blocks;
    observer observer;
    uint32_t notices; /* all that anybody wants to hear of */

    ARRAY(table *) tables;  /* by id; the first is NULL */
    ARRAY(table *) ordered; /* in the order of queries; the first has no components */
    bool ranked;            /* each table's `rank` is its index in `ordered` */

    storage *storages; /* by id */
    size_t storage_count;
    ARRAY(id_meaning) ids;
    storage *inactive;
    storage *family;
    storage *name;
    ARRAY(blueprint) blueprints;
    ARRAY(weft_query_state *) searches;
    ptr_map known;       /* weft_component to storage */
    ptr_map recipes;     /* weft_prefab and weft_pool to blueprint */
    atomic_bool exposed; /* some storage is */

    name_entry *names; /* an index of the Name components */
    size_t name_capacity;

    /* Working space for one edit, sized for every component so that an edit needs no memory of its own. */
    ARRAY(storage *) staged;
    bool stage_failed;
    ARRAY(storage *) listed;
    ARRAY(uint32_t) signature;
    ARRAY(const layout *) layouts;
} store;

/* The runtime's own components are all sparse, and are numbered before the schema's. */
enum { INACTIVE_ID, FAMILY_ID, NAME_ID, RUNTIME_IDS };

typedef struct family {
    weft_entity parent, first_child, last_child, previous, next;
} family;

typedef struct entity_name {
    weft_string text;
    uint32_t last_number; /* the last that was given to a namesake */
} entity_name;

/* `st` starts zeroed. After a failure of this or of store_open, store_free still works. */
INTERNAL bool store_init(store *st, memory *mem, reporter *report, const weft_schema *schema);
/* `reader` is the system, if it is one's. */
INTERNAL weft_query_state *store_add_search(store *st, const weft_query *query, const weft_label *reader);
INTERNAL bool store_open(store *st);
INTERNAL void store_free(store *st);

/* Where in `ordered` the table with these components is, or would be. */
INTERNAL size_t store_position(const store *st, const uint32_t *ids, size_t count);
/* Finds or makes the table with exactly these table components, given by rising id. */
INTERNAL table *store_table(store *st, const uint32_t *ids, size_t count);
/* The same for the components of `from`, with those in `st->signature` added if it lacks them and removed if not. */
INTERNAL table *store_table_flipped(store *st, table *from);
/* Gives a table a plane, along with the planes that watch it, and shows it to the searches that need that plane. */
INTERNAL bool store_add_plane(store *st, table *t, uint32_t id);
INTERNAL void store_rank_tables(store *st);
INTERNAL void store_trim(store *st);

/* Lists the components of a row in `st->listed`: those of the table, then the sparse ones, each by rising id. */
INTERNAL void store_list_row(store *st, const table *t, size_t row);

static inline bool store_need_plane(store *st, table *t, uint32_t id) {
    return t->place[id] != 0 || store_add_plane(st, t, id);
}

static inline storage *store_storage(const store *st, const weft_component *component) {
    return ptr_map_get(&st->known, component);
}

static inline weft_slot *store_slot(const store *st, weft_entity entity) {
    return entities_find(&st->entities.directory, entity);
}

static inline table *slot_table(const store *st, const weft_slot *slot) {
    return st->tables.items[slot->table];
}

static inline bool store_has(const store *st, const storage *s, weft_entity entity) {
    const weft_slot *slot = store_slot(st, entity);
    return slot && storage_in_row(s, slot_table(st, slot), slot->row);
}

static inline bool store_enabled(const store *st, const storage *s, weft_entity entity) {
    const weft_slot *slot = store_slot(st, entity);
    return slot && storage_on_in_row(s, slot_table(st, slot), slot->row);
}

/* The value of a living entity that has the component. */
static inline spot store_spot(const store *st, const storage *s, weft_entity entity) {
    const weft_slot *slot = &st->entities.directory.slots[entity.index];
    return storage_spot(s, slot_table(st, slot), slot->row);
}

/* The value of a component with `layout: struct`, or NULL. */
static inline void *store_value(const store *st, const storage *s, weft_entity entity) {
    return store_has(st, s, entity) ? spot_cell(s, store_spot(st, s, entity), 0) : NULL;
}

/* `s` is NULL for a notice about a whole entity. */
static inline void store_want_notice(store *st, storage *s, unsigned notice) {
    st->notices |= 1U << notice;
    if (s) {
        s->notices |= 1U << notice;
    }
}

static inline void store_notify(store *st, unsigned notice, storage *s, weft_entity entity, weft_entity source) {
    if (((s ? s->notices : st->notices) >> notice & 1) != 0) {
        st->observer.notify(st->observer.user, notice, s, entity, source);
    }
}

#endif
