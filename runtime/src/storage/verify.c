#include "verify.h"

#include "hierarchy.h"
#include "names.h"

#define REQUIRE(condition, invariant)                                                                                  \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            return invariant;                                                                                          \
        }                                                                                                              \
    } while (0)

static const char *verify_bitsets(const store *st, const table *t) {
    for (size_t i = 0; i < t->bitset_count; i++) {
        const bitset_info *bitset = &t->bitsets[i];
        const component_store *about = &st->components[st->layout->ids.items[bitset->id].component];
        size_t population = 0;
        for (size_t word = 0; word < words_for(t->capacity); word++) {
            for (uint64_t rest = table_bits_at(t, i)[word]; rest != 0; rest &= rest - 1) {
                size_t row = word * 64 + weft_lowest_bit(rest);
                REQUIRE(row < t->count && component_in_row(about, t, row), "a bit belongs to a row's component");
                REQUIRE((store_hint(st, t, table_entities(t)[row]) & id_hint(bitset->id)) == id_hint(bitset->id),
                        "an entity's hint admits its bitsets");
                population++;
            }
        }
        REQUIRE(t->position[bitset->id] == i + 1 && (!bitset->counted || population == bitset->population),
                "a bitset is indexed and counted");
    }
    return NULL;
}

static const char *verify_tables(const store *st) {
    size_t alive = 0;
    for (size_t i = 0; i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
        REQUIRE(st->tables.items[t->id] == t && t->count <= t->capacity &&
                    (i == 0 || table_compare(st->ordered.items[i - 1], t->ids, t->id_count) < 0),
                "tables are numbered and in order");
        for (size_t row = 0; row < t->count; row++) {
            const weft_slot *slot = entities_find(&st->entities.index, table_entities(t)[row]);
            REQUIRE(slot && slot->table == t->id && slot->row == row, "a row's slot points back at it");
        }
        const char *broken = verify_bitsets(st, t);
        REQUIRE(!broken, broken);
        alive += t->count;
    }
    REQUIRE(alive == st->entities.alive, "the living are counted");
    return NULL;
}

static const char *verify_slots(const store *st) {
    const weft_entity_index *index = &st->entities.index;
    size_t placed = 0;
    size_t reusable = 0; /* at the last generation, a free slot and a retired one look alike */
    for (size_t i = 0; i < index->count; i++) {
        reusable += i != 0 && index->slots[i].table == 0 && index->slots[i].generation != UINT32_MAX;
        placed += index->slots[i].table != 0;
    }
    REQUIRE(placed == st->entities.alive, "only the living are in tables");
    free_list rest = st->entities.free;
    REQUIRE(rest.count < index->count - placed, "the free slots are counted");
    for (; rest.count != 0; free_list_pop(&rest, index->slots)) {
        const weft_slot *slot = &index->slots[free_list_top(&rest) < index->count ? free_list_top(&rest) : 0];
        REQUIRE(slot->table == 0 && slot->generation != 0 && slot->row < index->count,
                "the free list holds free slots");
        REQUIRE(slot->generation == UINT32_MAX || reusable-- != 0, "the free list holds each slot once");
    }
    REQUIRE(memcmp(rest.heads, (uint32_t[FREE_CHAINS]){0}, sizeof rest.heads) == 0, "the free list ends");
    return NULL;
}

static const char *verify_ids(const store *st) {
    for (uint32_t id = 0; id < st->layout->ids.count; id++) {
        id_kind kind = st->layout->ids.items[id].kind;
        const component_store *c = &st->components[st->layout->ids.items[id].component];
        bool sparse = kind == ID_COMPONENT && c->info->sparse;
        const table_list *holders = &st->holders[id];
        size_t held = 0;
        size_t count = 0;
        for (size_t i = 0; i < st->ordered.count; i++) {
            const table *t = st->ordered.items[i];
            REQUIRE(!table_has(t, id) || (held < holders->count && holders->items[held++] == t),
                    "an id lists the tables that have it, in order");
            count += sparse ? table_population(t, id) : 0;
        }
        REQUIRE(held == holders->count, "an id lists no other tables");
        REQUIRE(!sparse || (count == c->count && (!c->dense || c->dense->count == count)),
                "a sparse component is counted");
        for (size_t row = 0; sparse && c->dense && row < count; row++) {
            weft_entity entity = table_entities(c->dense)[row];
            REQUIRE(store_has(st, c, entity) && entity.index < c->sparse.extent &&
                        c->sparse.rows[entity.index] == row + 1,
                    "a sparse value belongs to an entity that has it");
        }
    }
    return NULL;
}

static const char *verify_children(const store *st, weft_entity parent) {
    hierarchy_node node = hierarchy_of(st, parent);
    if (weft_entity_is_null(node.parent)) {
        REQUIRE(!weft_entity_is_null(node.first_child), "links are in use");
        REQUIRE(weft_entity_is_null(node.previous) && weft_entity_is_null(node.next), "a root has no siblings");
    }
    weft_entity previous = weft_entity_null();
    for (weft_entity child = node.first_child; !weft_entity_is_null(child); child = hierarchy_of(st, child).next) {
        hierarchy_node below = hierarchy_of(st, child);
        REQUIRE(weft_entity_equal(below.parent, parent) && weft_entity_equal(below.previous, previous),
                "a child points back at its parent and its sibling");
        previous = child;
    }
    REQUIRE(weft_entity_equal(node.last_child, previous), "a parent knows its last child");
    return NULL;
}

const char *store_verify_hierarchy(const store *st) {
    const table *dense = st->components[HIERARCHY_ID].dense;
    for (size_t row = 0; row < dense->count; row++) {
        const char *broken = verify_children(st, table_entities(dense)[row]);
        REQUIRE(!broken, broken);
    }
    size_t reached = 0;
    for (size_t row = 0; row < dense->count; row++) {
        weft_entity root = table_entities(dense)[row];
        bool is_root = weft_entity_is_null(hierarchy_of(st, root).parent);
        for (weft_entity at = root; is_root && !weft_entity_is_null(at); at = hierarchy_next_descendant(st, root, at)) {
            reached++;
        }
    }
    REQUIRE(reached == dense->count, "every child descends from a root");
    return NULL;
}

static const char *verify_names(const store *st) {
    const table *dense = st->components[NAME_ID].dense;
    size_t entries = 0;
    for (size_t i = 0; i < st->name_capacity; i++) {
        entries += st->names[i].index != 0;
    }
    REQUIRE(entries == dense->count, "the index holds each name once");
    for (size_t row = 0; row < entries; row++) {
        weft_entity entity = table_entities(dense)[row];
        const entity_name *name = (const entity_name *)dense->columns[1] + row;
        REQUIRE(weft_entity_equal(names_find_holder(st, name, hierarchy_of(st, entity).parent), entity),
                "a name finds its entity");
    }
    return NULL;
}

/* Each check relies on those before it. */
const char *store_verify(const store *st) {
    const char *(*const checks[])(const store *) = {verify_tables, verify_slots, verify_ids, store_verify_hierarchy,
                                                    verify_names};
    const char *broken = NULL;
    for (size_t i = 0; !broken && i < LENGTH_OF(checks); i++) {
        broken = checks[i](st);
    }
    return broken;
}
