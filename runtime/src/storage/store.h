/* The store holds a world's entities: their slots, their tables, and each component's sparse set. This file finds,
 * makes and removes tables. Rows come, go and move only through edit.h. */
#ifndef WEFT_STORAGE_STORE_H
#define WEFT_STORAGE_STORE_H

#include "entity_allocator.h"
#include "listeners.h"

/* Lets the queries follow the set of tables. `match` is called for a new table, and for an old one that is about to
 * gain the bitset of the sparse component `coming`. `prune` is called when some tables have lost their id or bitsets.
 */
typedef struct table_observer {
    bool (*match)(void *user, const table *t, const component_store *coming);
    void (*prune)(void *user);
    void *user;
} table_observer;

typedef ARRAY(table *) table_list;

typedef enum bundle_action { BUNDLE_ADD, BUNDLE_OVERWRITE, BUNDLE_SKIP } bundle_action;

/* One component of a bundle: see bundle.h. */
typedef struct bundle_item {
    component_store *component;
    const char *values;   /* one for each entity of the run; NULL for zeros */
    size_t stride;        /* zero if they all get the same */
    bool disabled;        /* for a spawn: the component starts switched off */
    bundle_action action; /* what an edit has decided to do with it */
    bool altered;         /* whether overwriting it changed its shadow */
} bundle_item;

/* A change of structure adds one to the store's version. Changes that some loops survive count in higher bits, so that
 * a cursor has one word to watch, and can tell from the difference what has happened. */
#define VERSION_PARENT ((uint64_t)1 << 32)
#define VERSION_FLAG ((uint64_t)1 << 48)

/* Stores of one plan have the same names if they have the same version. A copy takes the version along. */
typedef struct names_version {
    size_t store; /* the number, within the plan, of the store that made this version */
    uint64_t edit;
} names_version;

typedef struct store {
    entity_allocator entities; /* first: weft_entities points here */
    uint64_t version;
    uint64_t row_moves; /* how often rows have left their places */
    const store_layout *layout;
    memory *mem;
    column_memory blocks;
    component_store *components; /* by id */
    atomic_bool exposed;         /* some component is, or an index has heard of the host's pointers */
    dirty_list exposed_components;
    size_t exposures_ended; /* how often that has ended */
    bool logs_writes;       /* some component has followers */
    dirty_list pointed_at;  /* the components whose log of that name has entries */

    table_list tables;   /* by id; the first is NULL */
    table_list ordered;  /* in the order of queries; the first has no components */
    bool ranked;         /* each table's `rank` is its index in `ordered` */
    table_list *holders; /* by id: the tables that have its columns or its bitset, in the order of queries */
    table_observer observer;
    listener_list listeners;
    /* While the world has observers: hears that the host gets a pointer to a value, or for null to any. */
    void (*lending)(void *user, const weft_component *component, weft_entity entity);
    void *lending_user;
    bool in_transit; /* the entities that come and go now only change their region, so hooks do not hear of them */

    struct name_entry *names; /* see names.h */
    size_t name_capacity;
    names_version names_version;
    names_version last_own_names; /* the last version that an edit in this store made */

    /* Working space, sized for every component, so that an edit needs no memory of its own. */
    bundle_item *bundle_items;
    component_list listed;  /* the components of one row */
    component_list changed; /* those that an edit adds or removes */
    uint32_t *signature;
} store;

/* `st` starts zeroed but for its `observer`. `fixed` is an arena. After a failure, store_free still works. */
INTERNAL bool store_init(store *st, memory *mem, memory *fixed, const store_layout *layout);
INTERNAL void store_free(store *st);
INTERNAL void store_trim(store *st);

/* Creates the slots of reserved handles. It must come between reserving a handle and using it in an edit. */
INTERNAL void store_flush(store *st);
/* A pool may be handed any slot and must not need memory then, so its sparse sets grow along with the slots. */
INTERNAL bool extend_pooled_sparse_sets(store *st);
/* Makes room for `count` more handles, between bodies. */
INTERNAL bool store_reserve_slots(store *st, size_t count, bool pooled);

/* Where the table with these components is, or would be, in a list that is in the order of queries. */
INTERNAL size_t table_list_position(const table_list *list, const uint32_t *ids, size_t count);
/* Finds or makes the table with exactly these table components, given by rising id. */
INTERNAL table *store_table(store *st, const uint32_t *ids, size_t count);
/* The same for the components of `from`, with each table component in `toggled` added if it lacks it, else removed. */
INTERNAL table *store_table_toggled(store *st, table *from, component_list toggled);
/* Gives a table a bitset. A sparse component's comes with the bitsets of its changes. */
INTERNAL bool store_add_bitset(store *st, table *t, uint32_t id);
INTERNAL void store_rank_tables(store *st);

/* Lists a living entity's components in `st->listed`: those of its table, then the sparse ones, each by rising id. */
INTERNAL component_list store_list_components(store *st, weft_entity entity);

static inline bool store_need_bitset(store *st, table *t, uint32_t id) {
    return table_has(t, id) || store_add_bitset(st, t, id);
}

/* The store of a component, or of a prefab's or pool's mark. NULL if it is of another schema. */
static inline component_store *store_find(const store *st, const void *table_of_schema) {
    const component_info *info = layout_find(st->layout, table_of_schema);
    return info ? &st->components[info->id] : NULL;
}

/* A table with more bitsets than this, as when hundreds of prefabs share it, is edited a row at a time. Hints then keep
 * the cost of an edit in step with the entity's own components. */
enum { MANY_BITSETS = 24 };

/* A hint that admits each of the table's bitsets in which one of its entities may be set. */
static inline uint64_t store_hint(const store *st, const table *t, weft_entity entity) {
    const uint64_t *hints = entities_hints(&st->entities);
    return hints ? hints[entity.index] | t->flag_hint : t->bitset_hint;
}

/* Where an entity is. */
typedef struct location {
    table *table; /* NULL if it is not alive */
    size_t row;
} location;

static inline location store_locate(const store *st, weft_entity entity) {
    const weft_slot *slot = entities_find(&st->entities.index, entity);
    if (!slot) {
        return (location){0};
    }
    table *t = st->tables.items[slot->table];
    ASSERT(slot->row < t->count && weft_entity_equal(table_entities(t)[slot->row], entity));
    return (location){t, slot->row};
}

/* A walk over an entity's components by rising id. It only reads, so any thread may make one. */
typedef struct component_walk {
    const store *store;
    location at;
    uint64_t hint;
    size_t column;   /* the place of the next table component among the table's ids */
    uint32_t bitset; /* the id of the next bitset that the hint admits */
} component_walk;

INTERNAL component_walk store_walk_components(const store *st, weft_entity entity);
/* NULL after the last, and for an entity that is not alive. */
INTERNAL const component_store *component_walk_next(component_walk *walk);

static inline bool store_alive(const store *st, weft_entity entity) {
    return entities_find(&st->entities.index, entity) != NULL;
}

static inline bool store_has(const store *st, const component_store *c, weft_entity entity) {
    location at = store_locate(st, entity);
    return at.table && component_in_row(c, at.table, at.row);
}

static inline bool store_has_ghosts(const store *st) {
    return st->layout->ghost_id != 0 && st->components[st->layout->ghost_id].count != 0;
}

static inline bool store_is_ghost(const store *st, weft_entity entity) {
    return store_has_ghosts(st) && store_has(st, &st->components[st->layout->ghost_id], entity);
}

static inline bool store_enabled(const store *st, const component_store *c, weft_entity entity) {
    location at = store_locate(st, entity);
    return at.table && component_enabled_in_row(c, at.table, at.row);
}

/* The value of a living entity that has the component. */
static inline row_ref store_ref(const store *st, const component_store *c, weft_entity entity) {
    location at = store_locate(st, entity);
    return component_ref(c, at.table, at.row);
}

#endif
