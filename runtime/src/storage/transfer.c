#include "transfer.h"

#include "hierarchy.h"
#include "names.h"

typedef struct packed_run {
    _Alignas(WEFT_PACKING) uint32_t count;
    uint32_t id_count;
    uint32_t depth; /* below the root of its tree, whose entities come parents first */
} packed_run;

/* The component with this id, if a run holds its values. A family is made anew from the depths. */
static component_store *packed_component(const store *st, uint32_t id) {
    bool has_values = id < st->layout->component_count && id != HIERARCHY_ID && st->components[id].info->type;
    return has_values ? &st->components[id] : NULL;
}

/* A string keeps its terminator. */
static size_t packed_items_size(const weft_type *type, typed_span held) {
    return held.count == 0 ? 0 : held.count * held.type->size + (type->kind == WEFT_KIND_STRING);
}

/* ---- Packing ---- */

typedef struct transfer_writer {
    store *st;
    weft_bytes *out;
    bool as_ghosts;
    bool ok;
} transfer_writer;

/* NULL after any failure. */
static char *pack_room(transfer_writer *p, size_t size) {
    size_t padded = round_up(size, WEFT_PACKING);
    char *room = p->ok ? weft_bytes_extend(p->out, padded) : NULL;
    p->ok = room != NULL;
    if (room) {
        memset(room + size, 0, padded - size);
    }
    return room;
}

static void pack_items(void *user, const weft_type *type, char *value, bool in_use) {
    typed_span held = value_items(type, value);
    char *room = in_use && held.count != 0 ? pack_room(user, packed_items_size(type, held)) : NULL;
    if (room) {
        memcpy(room, held.items, packed_items_size(type, held));
        values_visit_growables(held.type, (char *)held.items, held.count, pack_items, user);
    }
}

static bool is_packed(const transfer_writer *p, uint32_t id) {
    return id != HIERARCHY_ID && !(p->as_ghosts && id == NAME_ID);
}

/* Lists the ids of a row unless `ids` is NULL, and counts them. */
static uint32_t list_row_ids(const transfer_writer *p, location at, uint32_t *ids) {
    uint32_t count = at.table->id_count;
    if (ids && count != 0) {
        memcpy(ids, at.table->ids, count * sizeof *ids);
    }
    for (size_t i = 0; i < at.table->bitset_count; i++) {
        uint32_t id = at.table->bitsets[i].id;
        bool listed = is_packed(p, id) && bit_at(table_bits_at(at.table, i), at.row);
        if (listed && ids) {
            ids[count] = id;
        }
        count += listed;
    }
    return count;
}

/* The ids are read from the bytes each time, since those move as they grow. */
static const component_store *component_at(const transfer_writer *p, size_t ids_start, size_t i) {
    return packed_component(p->st, ((const uint32_t *)(void *)(p->out->items + ids_start))[i]);
}

WEFT_INLINE void gather_column(char *to, size_t stride, const char *cells, const uint32_t *rows, size_t count,
                               size_t size) {
    for (size_t k = 0; k < count; k++) {
        memcpy(to + k * stride, cells + rows[k] * size, size);
    }
}

/* A column at a time, so that the cache misses of the rows overlap. */
static void gather_rows(const component_store *c, const table *t, const uint32_t *rows, size_t count, char *values) {
    uint32_t dense_rows[MAX_RUN_ROWS];
    for (size_t k = 0; c->dense && k < count; k++) {
        dense_rows[k] = (uint32_t)component_ref(c, t, rows[k]).row;
    }
    for (const column_info *column = c->info->columns; column != c->info->columns + c->info->width; column++) {
        const char *cells = component_columns(c, t)[column->part];
        WITH_CONSTANT_SIZE(size, column->size,
                           gather_column(values + column->offset, c->info->type->size, cells,
                                         c->dense ? dense_rows : rows, count, size))
    }
}

static void pack_run(transfer_writer *p, const table *t, const uint32_t *rows, size_t count, uint32_t depth) {
    location first = {(table *)t, rows[0]};
    packed_run run = {.count = (uint32_t)count, .id_count = list_row_ids(p, first, NULL), .depth = depth};
    size_t ids_start = p->out->count + sizeof run;
    char *header = pack_room(p, sizeof run + run.id_count * sizeof(uint32_t));
    if (header) {
        memcpy(header, &run, sizeof run);
        list_row_ids(p, first, (uint32_t *)(void *)(header + sizeof run));
    }
    for (size_t i = 0; p->ok && i < run.id_count; i++) {
        const component_store *c = component_at(p, ids_start, i);
        char *values = c ? pack_room(p, count * c->info->type->size) : NULL;
        if (values) {
            gather_rows(c, t, rows, count, values);
        }
    }
    for (size_t i = 0; p->ok && i < run.id_count; i++) {
        const component_store *c = component_at(p, ids_start, i);
        for (size_t k = 0; c && component_owns(c) && k < count; k++) {
            component_gather(c, component_ref(c, t, rows[k]), c->gathered);
            values_visit_growables(c->info->type, c->gathered, 1, pack_items, p);
        }
    }
}

/* Finds the rows of the first few entities, as many as can be one run, and returns their number. */
static size_t select_run(const transfer_writer *p, const table *t, const weft_entity *entities, size_t count,
                         uint32_t *rows) {
    const weft_slot *slots = p->st->entities.index.slots;
    for (size_t k = 0; k < count; k++) {
        rows[k] = slots[entities[k].index].row;
        count = slots[entities[k].index].table == t->id ? count : k;
    }
    for (size_t i = 0; i < t->bitset_count; i++) {
        const uint64_t *bits = table_bits_at(t, i);
        bool first = bit_at(bits, rows[0]);
        bool is_own = t->bitsets[i].id == HIERARCHY_ID || t->bitsets[i].id == NAME_ID;
        for (size_t k = 1; !(is_own && p->as_ghosts) && k < count; k++) {
            count = bit_at(bits, rows[k]) == first && !(is_own && first) ? count : k;
        }
    }
    return count;
}

static void pack_descendants(transfer_writer *p, weft_entity root) {
    uint32_t depth = 0;
    for (weft_entity last = root, next; !weft_entity_is_null(next = hierarchy_next_descendant(p->st, root, last));) {
        for (depth++; !weft_entity_equal(last, hierarchy_of(p->st, next).parent); depth--) {
            last = hierarchy_of(p->st, last).parent;
        }
        location at = store_locate(p->st, next);
        pack_run(p, at.table, &(uint32_t){(uint32_t)at.row}, 1, depth);
        last = next;
    }
}

bool transfer_pack(store *st, weft_entity_span entities, bool as_ghosts, weft_bytes *out) {
    transfer_writer p = {st, out, as_ghosts, true};
    uint32_t rows[MAX_RUN_ROWS];
    /* Offering twice as many as the last run took bounds the work that is wasted on short runs. */
    for (size_t done = 0, count = MAX_RUN_ROWS; p.ok && done < entities.count; done += count) {
        const table *t = store_locate(st, entities.items[done]).table;
        count = select_run(&p, t, entities.items + done,
                           min_size(entities.count - done, min_size(2 * count, MAX_RUN_ROWS)), rows);
        pack_run(&p, t, rows, count, 0);
        if (!as_ghosts) {
            pack_descendants(&p, entities.items[done]);
        }
    }
    return p.ok;
}

/* ---- Unpacking ---- */

typedef struct transfer_reader {
    store *st;
    char *next;
    weft_bytes *ghosts;
    weft_entity last; /* the first entity of the last run, */
    uint32_t depth;   /* and its depth */
} transfer_reader;

static char *take_packed(transfer_reader *u, size_t size) {
    char *taken = u->next;
    u->next += round_up(size, WEFT_PACKING);
    return taken;
}

/* Makes a string or a list borrow its items from the bytes. */
static void unpack_items(void *user, const weft_type *type, char *value, bool in_use) {
    typed_span held = value_items(type, value);
    weft_string borrowed = {NULL, 0, 0};
    if (in_use && held.count != 0) {
        char *items = take_packed(user, packed_items_size(type, held));
        values_visit_growables(held.type, items, held.count, unpack_items, user);
        borrowed = (weft_string){items, (uint32_t)held.count, 0};
    }
    memcpy(value, &borrowed, sizeof borrowed);
}

static weft_entity no_entity(const void *user, weft_entity entity) {
    (void)user, (void)entity;
    return weft_entity_null();
}

/* A name is left out, since it can only be given once the entity has its parent. */
static bundle unpack_bundle(transfer_reader *u, const packed_run *run, const uint32_t *ids, const entity_name **name) {
    store *st = u->st;
    bundle b = bundle_start(st);
    char *values = u->next;
    for (size_t i = 0; i < run->id_count; i++) {
        const component_store *c = packed_component(st, ids[i]);
        take_packed(u, c ? run->count * c->info->type->size : 0);
    }
    for (size_t i = 0; i < run->id_count; i++) {
        const id_info *id = &st->layout->ids.items[ids[i]];
        component_store *c = &st->components[id->component];
        size_t size = packed_component(st, ids[i]) ? c->info->type->size : 0;
        if (size != 0) {
            values_visit_growables(c->info->type, values, run->count, unpack_items, u);
            values_map_entities(c->info->type, values, run->count, no_entity, NULL);
        }
        if (ids[i] == NAME_ID) {
            *name = (const entity_name *)(void *)values;
        } else if (id->kind == ID_COMPONENT) {
            bundle_put_values(&b, c, size != 0 ? values : NULL, size);
        } else if (id->kind == ID_DISABLED) {
            b.items[c->in_bundle].disabled = true;
        }
        values += round_up(run->count * size, WEFT_PACKING);
    }
    if (u->ghosts) {
        bundle_put_values(&b, &st->components[st->layout->ghost_id], NULL, 0);
    }
    return b;
}

/* A spawn has marked the last rows of a table as added and changed. They get the marks that they had instead. */
static void restore_changes(const store *st, table *t, const packed_run *run, const uint32_t *ids) {
    size_t listed = t->id_count;
    for (size_t i = 0; i < t->bitset_count; i++) {
        uint32_t id = t->bitsets[i].id;
        while (listed < run->id_count && ids[listed] < id) {
            listed++;
        }
        bool is_stale = st->layout->ids.items[id].kind >= ID_ADDED && (listed == run->id_count || ids[listed] != id);
        for (size_t row = t->count - run->count; is_stale && row < t->count; row++) {
            table_put_bit(t, id, row, false);
        }
    }
}

static bool join_family(transfer_reader *u, weft_entity entity, uint32_t depth) {
    weft_entity parent = u->last;
    for (uint32_t at = u->depth; depth != 0 && at >= depth; at--) {
        parent = hierarchy_of(u->st, parent).parent;
    }
    u->last = entity;
    u->depth = depth;
    return depth == 0 || hierarchy_set_parent(u->st, entity, parent) == WEFT_OK;
}

static bool unpack_run(transfer_reader *u) {
    store *st = u->st;
    packed_run run;
    memcpy(&run, take_packed(u, sizeof run), sizeof run);
    const uint32_t *ids = (const uint32_t *)(void *)take_packed(u, run.id_count * sizeof *ids);
    const entity_name *name = NULL;
    bundle b = unpack_bundle(u, &run, ids, &name);
    weft_entity spawned[MAX_RUN_ROWS];
    if (edit_spawn(st, &b, &(entity_run){.count = run.count}, spawned) != WEFT_OK) {
        return false;
    }
    restore_changes(st, store_locate(st, spawned[0]).table, &run, ids);
    if (u->ghosts) {
        void *room = weft_bytes_extend(u->ghosts, run.count * sizeof *spawned);
        return room && memcpy(room, spawned, run.count * sizeof *spawned);
    }
    return join_family(u, spawned[0], run.depth) &&
           (!name || names_set(st, spawned[0], name->text.text, (name->last_number & NAME_IS_LOCAL) != 0) == WEFT_OK);
}

bool transfer_unpack(store *st, char *bytes, size_t size, weft_bytes *ghosts) {
    transfer_reader u = {.st = st, .next = bytes, .ghosts = ghosts};
    bool ok = true;
    while (ok && size != 0 && u.next != bytes + size) {
        ok = unpack_run(&u);
    }
    return ok;
}
