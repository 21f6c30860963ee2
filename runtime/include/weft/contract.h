/* The contract between the runtime and generated code. Programs use nothing here directly: it may change with any
 * release, and WEFT_CONTRACT changes with it. Only the name `weft_cursor` is kept, for loops that call a query's
 * _begin and _next by hand. Generated code holds no ids: a table's address is its identity. */
#ifndef WEFT_CONTRACT_H
#define WEFT_CONTRACT_H

#include "../weft.h"

#include <string.h>

/* Every generated header refuses to compile against another value. */
#define WEFT_CONTRACT 2

/* Qt defines this member's name as a macro. */
WEFT_PUSH_MACRO("slots")
#undef slots

WEFT_BEGIN_C

/* ---- Queries ---- */

typedef enum weft_role {
    WEFT_ROLE_READ,
    WEFT_ROLE_WRITE,
    WEFT_ROLE_OPTIONAL,
    WEFT_ROLE_OPTIONAL_WRITE,
    WEFT_ROLE_WITH,
    WEFT_ROLE_WITHOUT,
    WEFT_ROLE_ADDED, /* this and the next two imply WITH */
    WEFT_ROLE_CHANGED,
    WEFT_ROLE_ANY_CHANGED
} weft_role;

/* Which side of a flag a query sees: active or enabled, the opposite, or both. */
typedef enum weft_flag_filter { WEFT_MATCH_ON, WEFT_MATCH_OFF, WEFT_MATCH_ALL } weft_flag_filter;

typedef struct weft_term {
    const weft_component *component; /* or a prefab's or pool's mark */
    weft_role role;
} weft_term;

/* One field of `order_by`. */
typedef struct weft_order_key {
    size_t term;
    size_t column; /* among those of the term */
    size_t offset; /* in the component's struct */
    const weft_type *type;
    bool descending;
} weft_order_key;

struct weft_query {
    const char *name; /* unique within its body: "each", "towers", "camera.targets" */
    const weft_term *terms;
    size_t term_count;
    weft_flag_filter entities;
    weft_flag_filter components;
    bool parents_first;
    bool derived; /* a prefab's mark also stands for those of the prefabs that extend it */
    const weft_order_key *order;
    size_t order_count;
};

/* A query bound to a world, with the tables that it matches. */
typedef struct weft_query_state weft_query_state;

/* Where a sparse component's values are: in row `rows[entity.index] - 1` of its columns, if that entry is not zero. */
typedef struct weft_sparse {
    uint32_t *rows;
    uint32_t extent;
    void *const *columns;
} weft_sparse;

/* One term's place in one table. bindings[0] holds the entities and bindings[1 + t] term t. `columns` has one entry per
 * field with `layout: fields` and one otherwise; it is NULL for a tag, and for an optional term that the table lacks.
 */
typedef struct weft_binding {
    void *const *columns;
    const void *owner;
} weft_binding;

WEFT_INLINE const weft_entity *weft_bound_entities(const weft_binding *bindings) {
    return (const weft_entity *)bindings[0].columns[0];
}

/* The row in the columns of a sparse term, for an entity that has it. A table term's row is the entity's own. */
WEFT_INLINE size_t weft_sparse_row(weft_binding binding, weft_entity entity) {
    return ((const weft_sparse *)binding.owner)->rows[entity.index] - 1;
}

/* Tests of one row, for any storage. `slot` is an index into `bindings`. */
bool weft_row_has(const weft_binding *bindings, size_t slot, size_t row);
bool weft_row_enabled(const weft_binding *bindings, size_t slot, size_t row); /* has it, and it is on */
bool weft_row_active(const weft_binding *bindings, size_t row);

/* A place in a query. It holds no lock, so a loop may be left by any route. */
typedef struct weft_cursor {
    const weft_query_state *state; /* NULL for a cursor that yields nothing */
    const weft_binding *bindings;
    const uint64_t *version; /* the store's count of row moves, which must stay `seen` */
    uint64_t seen;
    uint64_t bits; /* rows still to yield, counted from `base` */
    size_t base;
    size_t match;     /* with order_by: the version of the order, */
    size_t next_row;  /* and the place in it */
    weft_entity root; /* with parents_first: the tree being walked, */
    weft_entity node; /* and the place in it */
    bool in_trees;
} weft_cursor;

const weft_query_state *weft_world_query_state(const weft_world *world,
                                               const weft_query *query); /* NULL after a mistake */
weft_cursor weft_query_begin(const weft_query_state *q);
size_t weft_query_count(const weft_query_state *q);
weft_status weft_query_sort(const weft_query_state *q);
/* The bindings and row of one entity, or NULL if the query does not match it. */
const weft_binding *weft_query_find(const weft_query_state *q, weft_entity entity, size_t *row);
bool weft_cursor_refill(weft_cursor *cursor);

/* The next row, to be read through `cursor->bindings`. */
WEFT_INLINE bool weft_cursor_next(weft_cursor *cursor, size_t *row) {
    if (!WEFT_LIKELY(cursor->bits != 0 && *cursor->version == cursor->seen)) {
        weft_cursor refilled = *cursor; /* the copy escapes, so the cursor itself can stay in registers */
        bool found = weft_cursor_refill(&refilled);
        *cursor = refilled;
        if (!found) {
            return false;
        }
    }
    *row = cursor->base + weft_lowest_bit(cursor->bits);
    cursor->bits &= cursor->bits - 1;
    return true;
}

/* The next run of rows. It is one row long if a term's values are sparse, or an optional term is sparse or toggled. */
bool weft_cursor_next_batch(weft_cursor *cursor, size_t *first, size_t *count);

/* ---- Indexes ---- */

/* An index bound to a world. It is brought up to date before a body that has it begins. */
typedef struct weft_index_state weft_index_state;

/* For an index by value. `key` is as for weft_index_find. */
weft_entity_span weft_index_lookup(const weft_index_state *state, const void *const *key);

/* ---- Searching an index by place ----
 * Its entries are sorted by cell, so a row of cells along x is one run of entries. A search walks the rows of a box of
 * cells, and measures each run in batches of WEFT_LANES. `wide` and `axes` are constants in generated code. */

/* How one axis is cut into cells. runtime/src/index/cells.h has the rest. */
typedef struct weft_axis {
    double scale;      /* cells per unit of length */
    double origin;     /* the cell that is stored first */
    double inner_from; /* between these two places, a search meets no fold */
    double inner_to;   /* and no edge of the period */
    uint32_t count;
} weft_axis;

/* What a search reads. The state of an index by place starts with a pointer to one. */
typedef struct weft_grid {
    weft_axis axes[3];
    uint32_t *starts;     /* cell c holds the entries from starts[c] up to starts[c + 1] */
    void *coordinates[3]; /* floats if every field is an f32, and otherwise doubles, which is called `wide` */
    /* The entities, then each copied component: whole, and with `layout: fields` once more, a column for each field. */
    void **columns;
    uint64_t version; /* it changes whenever the entries do */
} weft_grid;

/* Cells that pass no fold: the first, and how many there are along each axis. */
typedef struct weft_box {
    uint32_t cell;
    uint32_t counts[3];
} weft_box;

/* WEFT_EACH_WITHIN measures as many lanes at once as a word has bits. */
enum { WEFT_MEASURED_LANES = 64 };

#define WEFT_SEARCH_LANES(real)                                                                                        \
    struct {                                                                                                           \
        WEFT_ALIGNAS(32) real offset[3][WEFT_MEASURED_LANES];                                                          \
        real distance2[WEFT_MEASURED_LANES];                                                                           \
        real wrapped[3][WEFT_LANES];                                                                                   \
    }

/* The part of a search that is in memory. The runtime plans it here if it may meet a fold or the edge of a period. */
typedef struct weft_search {
    union {
        WEFT_SEARCH_LANES(float) narrow;
        WEFT_SEARCH_LANES(double) wide;
    } lanes;
    uint32_t entry_base[WEFT_MEASURED_LANES / WEFT_LANES]; /* by batch: what to add to a lane to get its entry */
    weft_box boxes[8];
    size_t box_count;
    double point[3];
    double period[3];
    double centre[3]; /* the point, or zero if it `wraps` */
    double limit;
    bool wraps;
} weft_search;

/* The part that can stay in registers. */
typedef struct weft_walk {
    const weft_grid *grid;
    uint64_t seen;   /* the grid's version, which must not change */
    float narrow[4]; /* the centre, and the square of the radius */
    double wide[4];  /* the same */
    bool wraps;      /* offsets are taken from the search's `point` first */
    size_t boxes_left;
    weft_box box;       /* its `cell` starts the next plane, and it counts the planes that are left */
    uint32_t row;       /* the first cell of the next row, */
    uint32_t rows_left; /* in this plane */
    uint32_t at;        /* what is left of this run */
    uint32_t end;
    uint64_t hits; /* lanes that WEFT_EACH_WITHIN has still to yield */
} weft_walk;

/* Brings an index by place up to date for the host. After a failure, a search of the view finds nothing. */
weft_status weft_index_view(weft_world *world, const weft_index *index, const weft_index_state **view);
void weft_search_plan(weft_search *search, const weft_grid *searched, double radius, double x, double y, double z);
/* Reports that the host has rebuilt an index under a search. */
void weft_search_interrupted(const weft_grid *searched);
size_t weft_search_nearest(const weft_index_state *state, weft_neighbour *out, size_t most, double radius, double x,
                           double y, double z);

/* How far along an axis an entry can be, if the rounded square of its distance is at most that of the radius. */
WEFT_INLINE double weft_search_reach(double radius, bool wide) {
    return radius * (1 + 1e-6) + (wide ? 1e-150 : 1e-18);
}

/* Adds an axis to a box, unless the search may meet a fold or an edge along it. */
WEFT_INLINE bool weft_box_span(weft_box *box, const weft_grid *searched, int axis, double x, double reach) {
    const weft_axis *along = &searched->axes[axis];
    double cells = reach * along->scale + 1e-5; /* that covers rounding, even where a host's compiler fuses */
    double from = x * along->scale - (along->origin + cells);
    double to = x * along->scale - (along->origin - cells);
    if (!WEFT_LIKELY(from >= along->inner_from && to < along->inner_to)) {
        return false;
    }
    box->cell = box->cell * along->count + (uint32_t)(int32_t)from;
    box->counts[axis] = (uint32_t)((int32_t)to - (int32_t)from + 1);
    return true;
}

WEFT_INLINE void weft_walk_enter_plane(weft_walk *walk) {
    walk->row = walk->box.cell;
    walk->rows_left = walk->box.counts[1];
    walk->box.cell += walk->grid->axes[0].count * walk->grid->axes[1].count;
    walk->box.counts[2]--;
}

WEFT_INLINE void weft_walk_aim(weft_walk *walk, bool wide, double x, double y, double z, double limit) {
    if (wide) {
        walk->wide[0] = x, walk->wide[1] = y, walk->wide[2] = z, walk->wide[3] = limit;
    } else {
        walk->narrow[0] = (float)x, walk->narrow[1] = (float)y, walk->narrow[2] = (float)z;
        walk->narrow[3] = (float)limit;
    }
}

WEFT_INLINE weft_walk weft_walk_begin(weft_search *search, const weft_index_state *state, bool wide, int axes,
                                      double radius, double x, double y, double z) {
    weft_walk walk = {NULL, 0, {0, 0, 0, 0}, {0, 0, 0, 0}, false, 0, {0, {0, 0, 0}}, 0, 0, 0, 0, 0};
    walk.grid = *(const weft_grid *const *)(const void *)state;
    walk.seen = walk.grid->version;
    weft_box box = {0, {0, 0, 1}};
    double reach = weft_search_reach(radius, wide);
    if (WEFT_LIKELY(radius >= 0 && radius < 1e18 && (axes == 2 || weft_box_span(&box, walk.grid, 2, z, reach)) &&
                    weft_box_span(&box, walk.grid, 1, y, reach) && weft_box_span(&box, walk.grid, 0, x, reach))) {
        walk.box = box;
        weft_walk_enter_plane(&walk);
        weft_walk_aim(&walk, wide, x, y, z, radius * radius);
    } else {
        weft_search_plan(search, walk.grid, radius, x, y, z);
        walk.boxes_left = search->box_count;
        walk.wraps = search->wraps;
        weft_walk_aim(&walk, wide, search->centre[0], search->centre[1], search->centre[2], search->limit);
    }
    return walk;
}

WEFT_INLINE bool weft_walk_is_intact(const weft_walk *walk) {
    if (WEFT_LIKELY(walk->grid->version == walk->seen)) {
        return true;
    }
    weft_search_interrupted(walk->grid);
    return false;
}

/* Moves on to the next run that has entries, if this one is used up. False if there is none. */
WEFT_INLINE bool weft_walk_find_run(const weft_search *search, weft_walk *walk, int axes) {
    while (walk->at >= walk->end) {
        if (walk->rows_left == 0) {
            if (axes == 2 || walk->box.counts[2] == 0) {
                if (WEFT_LIKELY(walk->boxes_left == 0)) {
                    return false;
                }
                walk->box = search->boxes[--walk->boxes_left];
            }
            weft_walk_enter_plane(walk);
        }
        walk->at = walk->grid->starts[walk->row];
        walk->end = walk->grid->starts[walk->row + walk->box.counts[0]];
        walk->row += walk->grid->axes[0].count;
        walk->rows_left--;
    }
    return true;
}

/* Defines three functions. `wrap` takes a batch's offsets along an axis by the shortest way. `measure` fills in the
 * next batch of the run, and returns its first entry; unless it is `for_batch`, `within` gets masks and no lane is
 * cleared. No branch in them depends on an entry, so that the compiler can use vectors. `next` finds the lane of the
 * next hit, and its entry. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `real` is a type */
#define WEFT_DEFINE_WALK(real, kind)                                                                                   \
    WEFT_INLINE const real *weft_walk_wrap_##kind(weft_search *search, int axis, const real *coordinates) {            \
        real *offsets = search->lanes.kind.wrapped[axis];                                                              \
        const real point = (real)search->point[axis];                                                                  \
        const real period = (real)search->period[axis];                                                                \
        WEFT_NO_ALIASING WEFT_EACH_LANE(i) {                                                                           \
            real offset = coordinates[i] - point;                                                                      \
            offsets[i] = offset - period * (real)((offset + offset > period) - (offset + offset < -period));           \
        }                                                                                                              \
        return offsets;                                                                                                \
    }                                                                                                                  \
                                                                                                                       \
    WEFT_INLINE uint32_t weft_walk_measure_##kind(weft_search *search, weft_walk *walk, int axes, bool for_batch,      \
                                                  real *WEFT_RESTRICT x, real *WEFT_RESTRICT y, real *WEFT_RESTRICT z, \
                                                  real *WEFT_RESTRICT distance2, int32_t *WEFT_RESTRICT within) {      \
        const uint32_t at = walk->at;                                                                                  \
        const int32_t count = (int32_t)(walk->end - at);                                                               \
        const real *xs = (const real *)walk->grid->coordinates[0] + at;                                                \
        const real *ys = (const real *)walk->grid->coordinates[1] + at;                                                \
        const real *zs = (const real *)walk->grid->coordinates[axes - 1] + at;                                         \
        if (!WEFT_LIKELY(!walk->wraps)) {                                                                              \
            xs = weft_walk_wrap_##kind(search, 0, xs);                                                                 \
            ys = weft_walk_wrap_##kind(search, 1, ys);                                                                 \
            zs = axes == 3 ? weft_walk_wrap_##kind(search, 2, zs) : ys;                                                \
        }                                                                                                              \
        const real centre[3] = {walk->kind[0], walk->kind[1], walk->kind[2]};                                          \
        const real limit = walk->kind[3];                                                                              \
        WEFT_NO_ALIASING WEFT_EACH_LANE(i) {                                                                           \
            real dx = xs[i] - centre[0];                                                                               \
            real dy = ys[i] - centre[1];                                                                               \
            real dz = zs[i] - centre[2];                                                                               \
            real flat = dx * dx + dy * dy;                                                                             \
            real square = axes == 3 ? flat + dz * dz : flat;                                                           \
            int32_t found = (square <= limit) & (i < count);                                                           \
            x[i] = found || !for_batch ? dx : 0;                                                                       \
            y[i] = found || !for_batch ? dy : 0;                                                                       \
            if (axes == 3) {                                                                                           \
                z[i] = found || !for_batch ? dz : 0;                                                                   \
            }                                                                                                          \
            distance2[i] = found || !for_batch ? square : 0;                                                           \
            within[i] = for_batch ? found : -found;                                                                    \
        }                                                                                                              \
        walk->at += WEFT_LANES;                                                                                        \
        return at;                                                                                                     \
    }                                                                                                                  \
                                                                                                                       \
    WEFT_INLINE bool weft_walk_next_##kind(weft_search *search, weft_walk *walk, int axes, size_t *lane, size_t *at) { \
        if (!weft_walk_is_intact(walk)) {                                                                              \
            return false;                                                                                              \
        }                                                                                                              \
        while (walk->hits == 0) {                                                                                      \
            if (!weft_walk_find_run(search, walk, axes)) {                                                             \
                return false;                                                                                          \
            }                                                                                                          \
            size_t first = 0;                                                                                          \
            do {                                                                                                       \
                real(*offset)[WEFT_MEASURED_LANES] = search->lanes.kind.offset;                                        \
                int32_t within[WEFT_LANES];                                                                            \
                search->entry_base[first / WEFT_LANES] =                                                               \
                    weft_walk_measure_##kind(search, walk, axes, false, offset[0] + first, offset[1] + first,          \
                                             offset[2] + first, search->lanes.kind.distance2 + first, within) -        \
                    (uint32_t)first;                                                                                   \
                walk->hits |= (weft_sign_bits(within) | weft_sign_bits(within + 8) << 8) << first;                     \
                first += WEFT_LANES;                                                                                   \
            } while (first < WEFT_MEASURED_LANES && weft_walk_find_run(search, walk, axes));                           \
        }                                                                                                              \
        *lane = weft_lowest_bit(walk->hits);                                                                           \
        *at = (uint32_t)(search->entry_base[*lane / WEFT_LANES] + *lane);                                              \
        walk->hits &= walk->hits - 1;                                                                                  \
        return true;                                                                                                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

WEFT_DEFINE_WALK(float, narrow)
WEFT_DEFINE_WALK(double, wide)

/* ---- Accessors: lookups, commands and events ---- */

/* Where an entity is. Table 0 holds nothing: a slot that is free, or reserved for a queued spawn, points there. */
typedef struct weft_slot {
    uint32_t generation;
    uint32_t table;
    uint32_t row;
} weft_slot;

/* The table and the generation as one word, so that one comparison checks both. */
WEFT_INLINE uint64_t weft_slot_key(const weft_slot *slot) {
    return (uint64_t)slot->table << 32 | slot->generation;
}

typedef struct weft_entity_index {
    weft_slot *slots;
    size_t count;
} weft_entity_index;

WEFT_INLINE bool weft_slot_is_alive(weft_entities entities, weft_entity entity) {
    const weft_slot *slots = entities.index->slots;
    return WEFT_LIKELY(entity.index < entities.index->count) && slots[entity.index].generation == entity.generation &&
           slots[entity.index].table != 0;
}

/* Bodies ask this of every row, so they make no call. The function is still there, for code that takes its address. */
#define weft_alive(...) weft_slot_is_alive(__VA_ARGS__)

/* Room for more commands or events. */
typedef struct weft_stream {
    char *cursor;
    char *limit;
} weft_stream;

/* Every command. runtime/src/commands/command_table.c says what each takes and does. */
typedef enum weft_command {
    WEFT_COMMAND_SPAWN,
    WEFT_COMMAND_SPAWN_LATE,
    WEFT_COMMAND_ACQUIRE,
    WEFT_COMMAND_CREATE,
    WEFT_COMMAND_CLONE,
    WEFT_COMMAND_CLONE_TREE,
    WEFT_COMMAND_RESERVE,
    WEFT_COMMAND_DESTROY,
    WEFT_COMMAND_RELEASE,
    WEFT_COMMAND_ADD,
    WEFT_COMMAND_ADD_IF_ABSENT,
    WEFT_COMMAND_REMOVE,
    WEFT_COMMAND_ADD_PREFAB,
    WEFT_COMMAND_ADD_PREFAB_IF_ABSENT,
    WEFT_COMMAND_REMOVE_PREFAB,
    WEFT_COMMAND_CLEAR,
    WEFT_COMMAND_ENABLE,
    WEFT_COMMAND_DISABLE,
    WEFT_COMMAND_ACTIVATE,
    WEFT_COMMAND_DEACTIVATE,
    WEFT_COMMAND_RENAME,
    WEFT_COMMAND_RENAME_LOCAL,
    WEFT_COMMAND_REPARENT,
    WEFT_COMMAND_INSERT_RESOURCE,
    WEFT_COMMAND_INSERT_RESOURCE_IF_ABSENT,
    WEFT_COMMAND_REMOVE_RESOURCE,
    WEFT_COMMAND_ENTER,
    WEFT_COMMAND_CLEAR_EVENTS,
    WEFT_COMMAND_CLEAR_WORLD,
    WEFT_COMMAND_TRIM,
    WEFT_COMMAND_CALL,
    WEFT_COMMAND_CUSTOM,
    WEFT_COMMAND_EXIT,
    WEFT_COMMAND_SPAWN_TEMPLATE,
    WEFT_COMMAND_COUNT
} weft_command;

/* Commands in a row that differ only in entity and value make a run, so what they share is written once, and a commit
 * can take them in bulk. `count` records follow it, each an entity and then its value, padded to eight bytes. */
typedef struct weft_command_run {
    WEFT_ALIGNAS(8) weft_accessor *accessor;
    weft_command command;
    uint32_t record_size;
    size_t count;
} weft_command_run;

typedef struct weft_commands {
    weft_stream room;
    weft_command_run *last;
} weft_commands;

enum { WEFT_MAIN_COLUMNS = 4 };

/* The table that holds nearly all of a component's values, as it stands while a system runs. A lookup there need not
 * wait for the slot to say where the columns are. */
typedef struct weft_main_table {
    weft_entity_index index; /* a copy; it is empty in a hook or an exclusive system */
    uint64_t id;             /* in the upper half; all ones if there is no such table */
    void *columns[WEFT_MAIN_COLUMNS];
} weft_main_table;

struct weft_accessor {
    const weft_entity_index *index;      /* this and the next three are for lookups and stores */
    void *const *const *const *by_table; /* (*by_table)[table]: a table component's columns there, or NULL */
    const weft_sparse *sparse;
    weft_main_table main_table;
    weft_stream *events;
    weft_commands *commands;
    bool plain; /* a value can be copied in as bytes: nothing in it is growable, and no store is watched */
};

/* The columns and row of an entity's table component, or NULL. */
WEFT_INLINE void *const *weft_accessor_find(const weft_accessor *accessor, weft_entity entity, size_t *row) {
    weft_entity_index index = accessor->main_table.index; /* read under no condition, so a loop can keep them */
    uint64_t in_main_table = accessor->main_table.id | entity.generation;
    const weft_slot *slot;
    if (WEFT_LIKELY(entity.index < index.count)) {
        slot = &index.slots[entity.index];
        if (WEFT_LIKELY(weft_slot_key(slot) == in_main_table)) {
            *row = slot->row;
            return accessor->main_table.columns;
        }
    } else { /* slot 0 is in table 0 */
        slot = &accessor->index->slots[entity.index < accessor->index->count ? entity.index : 0];
    }
    *row = slot->row;
    return slot->generation == entity.generation ? (*accessor->by_table)[slot->table] : NULL;
}

/* The same for a sparse component with fields. */
WEFT_INLINE void *const *weft_accessor_find_sparse(const weft_accessor *accessor, weft_entity entity, size_t *row) {
    const weft_sparse *sparse = accessor->sparse;
    if (entity.index >= sparse->extent || sparse->rows[entity.index] == 0 ||
        accessor->index->slots[entity.index].generation != entity.generation) {
        return NULL;
    }
    *row = sparse->rows[entity.index] - 1;
    return sparse->columns;
}

bool weft_accessor_has(const weft_accessor *shared, weft_entity entity);
bool weft_accessor_enabled(const weft_accessor *shared, weft_entity entity);
/* Overwrites a component that the entity has. A `plain` accessor may write through weft_accessor_find instead. */
bool weft_accessor_store(weft_accessor *shared, weft_entity entity, const void *value);
/* Says that the body may write such a component in place. A `plain` accessor need not be told. */
void weft_accessor_note_write(weft_accessor *shared, weft_entity entity);

WEFT_INLINE size_t weft_record_size(size_t value_size) {
    return sizeof(weft_entity) + ((value_size + 7) & ~(size_t)7);
}

/* Whether there is room for a command with a value of `size` bytes, even if it starts a run. */
WEFT_INLINE bool weft_accessor_has_room(const weft_accessor *accessor, size_t size) {
    const weft_stream *room = &accessor->commands->room;
    return (size_t)(room->limit - room->cursor) >= sizeof(weft_command_run) + weft_record_size(size);
}

/* Adds a command in such room, and returns its record for the caller to fill. */
WEFT_INLINE weft_entity *weft_accessor_append(weft_accessor *accessor, weft_command command, size_t size) {
    weft_commands *commands = accessor->commands;
    weft_command_run *run = commands->last;
    char *record = commands->room.cursor;
    uint32_t record_size = (uint32_t)weft_record_size(size);
    if (WEFT_LIKELY(run->accessor == accessor && run->command == command && run->record_size == record_size)) {
        run->count++;
    } else {
        run = commands->last = (weft_command_run *)(void *)record;
        run->accessor = accessor;
        run->command = command;
        run->record_size = record_size;
        run->count = 1;
        record += sizeof *run;
    }
    commands->room.cursor = record + weft_record_size(size);
    return (weft_entity *)(void *)record;
}

/* The inline functions below pass no value to a function of the runtime's, so a value can go from registers straight to
 * its place. These make room for `count` commands or events, and copy what a value that was just placed only borrows.
 */
bool weft_accessor_make_room(weft_accessor *shared, size_t size, size_t count);
weft_status weft_accessor_own(weft_accessor *shared, void *value);

/* Queues a command. With no value, pass NULL and 0; with no entity, the null one. */
WEFT_INLINE weft_status weft_accessor_queue(weft_accessor *accessor, weft_command command, weft_entity entity,
                                            const void *value, size_t size) {
    if (!WEFT_LIKELY(weft_accessor_has_room(accessor, size)) && !weft_accessor_make_room(accessor, size, 1)) {
        return WEFT_NO_MEMORY;
    }
    weft_entity *record = weft_accessor_append(accessor, command, size);
    *record = entity;
    if (size == 0) {
        return WEFT_OK;
    }
    memcpy(record + 1, value, size);
    return WEFT_LIKELY(accessor->plain) || command == WEFT_COMMAND_RESERVE ? WEFT_OK
                                                                           : weft_accessor_own(accessor, record + 1);
}

WEFT_INLINE weft_status weft_accessor_destroy(weft_destroy_handle destroy, weft_entity entity) {
    return weft_accessor_queue(destroy.accessor, WEFT_COMMAND_DESTROY, entity, NULL, 0);
}

/* Like weft_alive, it makes no call. */
#define weft_queue_destroy(...) weft_accessor_destroy(__VA_ARGS__)

/* Reserves a handle for the spawn command that was just added, or takes the command back and returns null. */
weft_entity weft_accessor_reserve_entity(weft_accessor *shared, weft_entity *record);

WEFT_BEGIN_RAW_COPY

/* A prefab's value has usually just been put together, field by field. Wide loads of it would wait for those stores to
 * reach the cache, while words come straight from them, or let the compiler keep the value in registers. */
WEFT_INLINE void weft_copy_fresh(char *to, const char *from, size_t size) {
    size_t words = size <= 64 ? size / 4 : 0;
    for (size_t i = 0; i < words; i++) {
        memcpy(to + 4 * i, from + 4 * i, 4);
    }
    memcpy(to + 4 * words, from + 4 * words, size - 4 * words);
}

WEFT_END_RAW_COPY

/* Queues a command that makes an entity, and returns its handle. A NULL value is the prefab's default. */
WEFT_INLINE weft_entity weft_accessor_spawn(weft_accessor *accessor, weft_command command, const void *value,
                                            size_t size) {
    if (!WEFT_LIKELY(weft_accessor_has_room(accessor, value ? size : 0)) &&
        !weft_accessor_make_room(accessor, value ? size : 0, 1)) {
        return weft_entity_null();
    }
    weft_entity *record = weft_accessor_append(accessor, command, value ? size : 0);
    if (value) {
        weft_copy_fresh((char *)(record + 1), (const char *)value, size);
    }
    return weft_accessor_reserve_entity(accessor, record);
}

/* Queues a spawn that gets its handle at the commit. A NULL value is the prefab's default. */
WEFT_INLINE weft_status weft_accessor_spawn_late(weft_accessor *accessor, const void *value, size_t size) {
    if (!WEFT_LIKELY(weft_accessor_has_room(accessor, value ? size : 0)) &&
        !weft_accessor_make_room(accessor, value ? size : 0, 1)) {
        return WEFT_NO_MEMORY;
    }
    weft_entity *record = weft_accessor_append(accessor, WEFT_COMMAND_SPAWN_LATE, value ? size : 0);
    *record = weft_entity_null();
    if (!value) {
        return WEFT_OK;
    }
    weft_copy_fresh((char *)(record + 1), (const char *)value, size);
    return WEFT_LIKELY(accessor->plain) ? WEFT_OK : weft_accessor_own(accessor, record + 1);
}

weft_status weft_accessor_spawn_many(weft_accessor *shared, const void *values, size_t count, weft_entity *out);
size_t weft_accessor_available(const weft_accessor *shared); /* on an acquire accessor: less what is already queued */

weft_status weft_accessor_emit_many(weft_accessor *shared, const void *items, size_t count);

WEFT_INLINE weft_status weft_accessor_emit(weft_accessor *accessor, const void *value, size_t size) {
    weft_stream *stream = accessor->events;
    if (!WEFT_LIKELY(stream->cursor != stream->limit) && !weft_accessor_make_room(accessor, size, 1)) {
        return WEFT_NO_MEMORY;
    }
    char *at = stream->cursor;
    stream->cursor = at + size;
    memcpy(at, value, size);
    return WEFT_LIKELY(accessor->plain) ? WEFT_OK : weft_accessor_own(accessor, at);
}

/* ---- Reductions and scratch memory ---- */

typedef union weft_number {
    uint64_t u64;
    uint32_t u32;
    uint16_t u16;
    uint8_t u8;
    int64_t i64;
    int32_t i32;
    int16_t i16;
    int8_t i8;
    double f64;
    float f32;
} weft_number;

/* A value on its way into the number at `to`. */
typedef struct weft_contribution {
    void *to;
    weft_number value;
} weft_contribution;

/* One entry of a system's `reduce`. */
typedef struct weft_reduction {
    const char *path;              /* "Wound.taken" */
    const weft_resource *resource; /* NULL for a component, whose WEFT_ACCESS_STORE line comes just before */
    void (*fold)(const weft_contribution *items, size_t count);
    weft_number identity; /* folding it in changes nothing */
    size_t size;          /* of one number */
    size_t partial_count; /* the numbers in a small field of a resource, of which each job has a copy; or zero */
    size_t offset;        /* of that field */
    bool ordered;         /* it sums floats, so the order of contributions shows */
    bool observed;        /* the system also reaches the component or the resource in another way */
} weft_reduction;

/* Where one job's contributions go. runtime/src/commands/reducer.h says how they are folded. A loop over rows works on
 * a copy, whose cursor can stay in a register, and puts the cursor back at its end. */
typedef struct weft_reducer {
    struct weft_reducer *original;
    weft_contribution *cursor; /* in the batch that is being filled */
    weft_contribution *limit;
    void *resource; /* NULL while it is absent */
    void *partial;  /* the copy of a small field */
    bool watched;   /* the component's accessor must hear of each entity that gets one */
} weft_reducer;

/* Takes the batch up to `cursor`, and returns the start of the next. */
weft_contribution *weft_reducer_drain(weft_reducer *original, const weft_contribution *cursor);
/* Reports the mistake of an index that is past the end. */
void weft_reducer_refuse_index(const weft_reducer *original, size_t index, size_t count);

/* Adds a contribution to the batch, and returns its value for the caller to fill in. */
WEFT_INLINE weft_number *weft_reducer_append(weft_reducer *reducer, void *to) {
    if (!WEFT_LIKELY(reducer->cursor != reducer->limit)) {
        reducer->cursor = weft_reducer_drain(reducer->original, reducer->cursor);
    }
    weft_contribution *item = reducer->cursor++;
    item->to = to;
    WEFT_PREFETCH(to);
    return &item->value;
}

/* Whether `a` takes the place of `b` as the lesser: it is a number, and either b is none or a is below it, as -0 is
 * below +0. */
WEFT_INLINE bool weft_is_lesser(double a, double b) {
    if (a < b || a > b) {
        return a < b;
    }
    uint64_t bits = 0;
    memcpy(&bits, &a, sizeof bits);
    bool is_number = bits << 1 <= UINT64_C(0xFFE0000000000000);
    return a <= b ? bits >> 63 != 0 : is_number;
}

/* `used` is set to zero before each run, and by generated code before each row. */
typedef struct weft_scratch_space {
    size_t used;
} weft_scratch_space;

/* ---- Growable lists and subscriptions ---- */

/* Replaces `removed` items at `index` of a growable list with copies of `count` items, which may lie in the list.
 * NULL `items` are zeros. `list` is any growable list. WEFT_NOT_FOUND if the items to remove are not all
 * there. */
weft_status weft_list_splice(weft_heap heap, const weft_type *element, void *list, size_t index, size_t removed,
                             const void *items, size_t count);

/* The items of a list, to change in place. A copy first gets items of its own; NULL if that fails. */
void *weft_list_edit(weft_heap heap, const weft_type *element, void *value);

/* Gives a component that `writer` may have assigned to its own copies of what it shares. `value` may be NULL. */
void weft_row_settle(weft_heap heap, const weft_component *component, weft_entity entity, void *value,
                     const char *writer);

/* A row needs no settling if its strings and lists have the bytes that they had before the body, unless the body may
 * have edited one and then assigned an earlier copy to it. */
bool weft_heap_was_edited(weft_heap heap);

/* The bytes of a string or list in a value, which may be NULL. */
WEFT_INLINE weft_string weft_growable_at(const void *value, size_t offset) {
    weft_string bytes = {NULL, 0, 0};
    if (value) {
        memcpy(&bytes, (const char *)value + offset, sizeof bytes);
    }
    return bytes;
}

WEFT_INLINE bool weft_growable_differs(weft_string earlier, const void *value, size_t offset) {
    weft_string now = weft_growable_at(value, offset);
    return now.text != earlier.text || now.length != earlier.length || now.capacity != earlier.capacity;
}

/* The `capacity` of a default's string or list, whose items last as long as the program. */
enum { WEFT_CONSTANT = 1 };

/* A large type has no `initial`. Its default is zeros, over which its runs are written in order. A run copies `value`
 * to its offset, unless that is NULL, and then repeats the `size` bytes there until there are `count` of them. */
typedef struct weft_default_run {
    size_t offset;
    size_t size;
    size_t count;
    const void *value;
} weft_default_run;

/* A subscriber's function has the type that its resource gives it, so a generated relay casts it back and calls it. */
typedef void (*weft_callback)(void);
typedef void (*weft_relay)(weft_callback callback, void *user, const void *before, const void *after);

/* `field` is a path such as "audio.volume", or NULL for the whole resource. An absent value is passed as NULL. */
weft_subscription weft_subscribe(weft_world *world, const weft_resource *resource, const char *field, weft_relay relay,
                                 weft_callback callback, void *user);

/* ---- Bodies and their access tables ---- */

/* What the runtime puts at an offset in a context, and the type of the line's `target`. A handle is a struct of one
 * pointer; a span is {const T *items; size_t count}. */
typedef enum weft_access_kind {
    /* These are filled in once. */
    WEFT_ACCESS_ENTITIES, /* weft_entities */
    WEFT_ACCESS_HEAP,     /* weft_heap */
    WEFT_ACCESS_TASKS,    /* weft_tasks */
    WEFT_ACCESS_WORLD,    /* weft_world *, for an exclusive system; const, for a `load` or `unload` hook */
    WEFT_ACCESS_VIEW,     /* weft_view * */
    WEFT_ACCESS_LOCAL,    /* a pointer; weft_type */
    WEFT_ACCESS_QUERY,    /* a handle to a const weft_query_state; weft_query */
    WEFT_ACCESS_INDEX,    /* a handle to a const weft_index_state; weft_index */

    /* These are filled in before each run. */
    WEFT_ACCESS_TIME,           /* weft_time */
    WEFT_ACCESS_SCHEDULE,       /* const weft_schedule * */
    WEFT_ACCESS_READ_RESOURCE,  /* a pointer, NULL while absent; weft_resource */
    WEFT_ACCESS_WRITE_RESOURCE, /* the same */
    WEFT_ACCESS_STATE,          /* its value; weft_state */
    WEFT_ACCESS_ENTERED,        /* weft_entity_span; the weft_query of `each` or of an earlier line */
    WEFT_ACCESS_LEFT,           /* the same, right after the ENTERED line */
    WEFT_ACCESS_COMPUTED,       /* a param, after the lines of its members; weft_computation */
    WEFT_ACCESS_EVENTS,         /* a span; the target that the line's `events` takes */

    /* Each job has its own of these. */
    WEFT_ACCESS_SCRATCH, /* weft_scratch */
    WEFT_ACCESS_REDUCE,  /* a pointer to a weft_reducer; weft_reduction */

    /* These are handles to a weft_accessor. */
    WEFT_ACCESS_LOOKUP, /* weft_component */
    WEFT_ACCESS_STORE,  /* weft_component */
    WEFT_ACCESS_EMIT,   /* weft_event */
    WEFT_ACCESS_COMMAND /* the target that the line's `command` takes */
} weft_access_kind;

/* What a queue of events carries, and the type of its target. All but the first are lifecycle events, of entities. */
typedef enum weft_event_kind {
    WEFT_EVENTS_DECLARED,        /* weft_event */
    WEFT_EVENTS_CREATED,         /* no target */
    WEFT_EVENTS_DESTROYED,       /* no target */
    WEFT_EVENTS_ADDED,           /* weft_component */
    WEFT_EVENTS_REMOVED,         /* weft_component */
    WEFT_EVENTS_INSERTED,        /* weft_resource; the entities are null */
    WEFT_EVENTS_RESOURCE_REMOVED /* the same */
} weft_event_kind;

typedef struct weft_access {
    weft_access_kind kind;
    weft_command command;   /* the one that the handle is named for; it may queue others with the same target */
    weft_event_kind events; /* those that the span holds */
    size_t offset;
    const void *target;
    bool hold;        /* the events are kept while the system is skipped */
    bool outer;       /* under `main:`: it reaches the main world from a sub-app */
    const char *part; /* for a param's local, the param's place in the context: "rig.camera"; else NULL */
    bool consumes;    /* the events that the span holds leave their queue */
} weft_access;

/* Fills in a param's computed members, once before each run of a body that uses it. */
typedef struct weft_computation {
    void (*compute)(void *param);
} weft_computation;

typedef enum weft_hook {
    WEFT_HOOK_ADD,
    WEFT_HOOK_REMOVE,
    WEFT_HOOK_CLONE,
    WEFT_HOOK_ENABLE,
    WEFT_HOOK_DISABLE,
    WEFT_HOOK_ACTIVATE,
    WEFT_HOOK_DEACTIVATE,
    WEFT_HOOK_ACQUIRE,
    WEFT_HOOK_RELEASE,
    WEFT_HOOK_SET,
    WEFT_HOOK_LOAD,
    WEFT_HOOK_UNLOAD,
    WEFT_HOOK_COUNT
} weft_hook;

/* A function of the user's with its context: a system, a named condition or a hook. It has one of the four entries. */
typedef struct weft_body {
    weft_label label;
    size_t context_size;
    size_t context_align;
    const weft_access *access;
    size_t access_count;
    void (*run)(const void *ctx);
    /* With `picked` zero, runs `count` rows from `first`; otherwise row first + i for each bit i of it, in order. */
    void (*run_rows)(const void *ctx, const weft_binding *bindings, size_t first, size_t count, uint64_t picked);
    bool (*test)(const void *ctx);
    /* `source` is the original of a clone. `value` is NULL for a tag; `entity` is null for a resource. */
    void (*hook)(const void *ctx, weft_entity entity, weft_entity source, void *value);
} weft_body;

/* The context that a module's `host` key declares, whose weft_body has no entry. NULL after a mistake. */
const void *weft_host_context(weft_world *world, const weft_body *host);

/* ---- Systems and the plan ---- */

typedef enum weft_check {
    WEFT_CHECK_EQUAL,   /* the resource is present and its field has `value` */
    WEFT_CHECK_PRESENT, /* the resource is present */
    WEFT_CHECK_STATE,   /* `test` holds */
    WEFT_CHECK_BODY,    /* `body` returns true */
    WEFT_CHECK_CHANGE,  /* the field differs from what it was at the last check; this and the next two are triggers */
    WEFT_CHECK_ENTER,   /* the field has `value`, and had not at the last check */
    WEFT_CHECK_EXIT     /* the opposite */
} weft_check;

typedef struct weft_condition {
    weft_check check;
    bool negated;
    const weft_resource *resource;
    const char *path;      /* "Settings.volume", or "Settings" for the whole */
    const weft_type *type; /* of what `path` names */
    size_t offset;         /* of the same, in the resource */
    int64_t value;
    const weft_body *body;
    weft_state_test test;
} weft_condition;

struct weft_system {
    weft_body body;
    const weft_query *each;
    const weft_condition *triggers; /* if there are any, one of them must fire */
    size_t trigger_count;
    double interval;
    weft_state_test scope;
    bool disabled; /* at first */
    bool main_thread;
    bool exclusive;
};

/* A system's place in one schedule. */
typedef struct weft_placement {
    const weft_system *system;
    const weft_system *parent;
    weft_state_test trigger;          /* in WEFT_PHASE_ENTER, the test that must begin; in WEFT_PHASE_EXIT, end */
    const weft_condition *conditions; /* all must hold: its own and those of its sets */
    size_t condition_count;
    const weft_set *const *sets; /* at any depth */
    size_t set_count;
    uint32_t wave;  /* systems of one wave may run side by side; a wave waits for those before it */
    bool row_local; /* its blocks may be split across threads */
    bool tiled;     /* it runs tile by tile with the system before it, in that one's wave; both are row-local */
} weft_placement;

typedef enum weft_phase {
    WEFT_PHASE_STARTUP,
    WEFT_PHASE_PRE,
    WEFT_PHASE_FIXED,
    WEFT_PHASE_UPDATE,
    WEFT_PHASE_POST,
    WEFT_PHASE_END, /* phase_end */
    WEFT_PHASE_CLEANUP,
    WEFT_PHASE_EXTRACT,
    WEFT_PHASE_MANUAL,
    WEFT_PHASE_ENTER, /* the `on_enter` systems of one state */
    WEFT_PHASE_EXIT,
    WEFT_PHASE_COUNT
} weft_phase;

struct weft_schedule {
    weft_label label;
    weft_phase phase;
};

typedef enum weft_executor { WEFT_EXECUTOR_PARALLEL, WEFT_EXECUTOR_CALLER, WEFT_EXECUTOR_BACKGROUND } weft_executor;

typedef struct weft_schedule_plan {
    const weft_schedule *schedule;
    weft_executor executor;
    const weft_placement *placements; /* in the order whose result every run must give */
    size_t placement_count;
} weft_schedule_plan;

typedef struct weft_app {
    const char *name;
    const weft_schedule_plan *plans; /* every schedule, empty ones too; those of one phase in the order that they run */
    size_t plan_count;
    bool overlap;
} weft_app;

/* A module's lists of declarations, as bits. Every declaration in them starts with its label. */
enum {
    WEFT_AMONG_TYPES = 1,
    WEFT_AMONG_COMPONENTS = 2,
    WEFT_AMONG_RESOURCES = 4,
    WEFT_AMONG_EVENTS = 8,
    WEFT_AMONG_PREFABS = 16,
    WEFT_AMONG_POOLS = 32,
    WEFT_AMONG_INDEXES = 64,
    WEFT_AMONG_STATES = 128,
    WEFT_AMONG_COMMANDS = 256
};

/* A module's `names` has an entry for each present and earlier name in those lists, in the order of strcmp. */
typedef struct weft_name_entry {
    const char *name; /* from after its last dot, if it has any */
    unsigned list;
    const void *declaration;
} weft_name_entry;

WEFT_END_C

WEFT_POP_MACRO("slots")

#endif
