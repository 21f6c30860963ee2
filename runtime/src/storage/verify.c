#include "verify.h"

#include "family.h"
#include "names.h"

#define REQUIRE(condition, invariant)                                                                                  \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            return invariant;                                                                                          \
        }                                                                                                              \
    } while (0)

static const char *verify_planes(const store *st, const table *t) {
    for (size_t p = 0; p < t->plane_count; p++) {
        const id_meaning *meaning = &st->ids.items[t->planes[p].id];
        const uint64_t *bits = table_plane_at(t, p);
        size_t population = 0;
        for (size_t word = 0; word < words_for(t->capacity); word++) {
            population += weft_count_bits(bits[word]);
            for (uint64_t rest = bits[word]; rest != 0; rest &= rest - 1) {
                size_t row = word * 64 + weft_lowest_bit(rest);
                REQUIRE(row < t->count && storage_in_row(meaning->about, t, row), "a bit belongs to a row's component");
            }
        }
        REQUIRE(t->place[t->planes[p].id] == p + 1 && (!t->planes[p].counted || population == t->planes[p].population),
                "a plane is indexed and counted");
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
            const weft_slot *slot = store_slot(st, table_entities(t)[row]);
            REQUIRE(slot && slot->table == t->id && slot->row == row, "a row's slot points back at it");
        }
        for (size_t q = 0; q < st->searches.count; q++) {
            const weft_binding *bindings = search_bindings(st->searches.items[q], t);
            REQUIRE(!bindings || bound_table(bindings) == t, "a search knows each table that it accepts");
        }
        const char *broken = verify_planes(st, t);
        REQUIRE(!broken, broken);
        alive += t->count;
    }
    REQUIRE(alive == st->entities.alive, "the living are counted");
    return NULL;
}

static const char *verify_holders(const store *st, uint32_t id) {
    const id_meaning *meaning = &st->ids.items[id];
    size_t holders = 0;
    for (size_t i = 0; i < st->ordered.count; i++) {
        holders += st->ordered.items[i]->place[id] != 0 ? 1 : 0;
    }
    REQUIRE(holders == meaning->holders.count, "a plane of changes knows the tables that have it");
    return NULL;
}

static const char *verify_slots(const entity_slots *all) {
    const weft_entity_index *directory = &all->directory;
    size_t placed = 0;
    size_t reusable = 0; /* at the last generation, a free slot and a retired one look alike */
    for (size_t i = 0; i < directory->count; i++) {
        reusable += i != 0 && directory->slots[i].table == 0 && directory->slots[i].generation != UINT32_MAX ? 1 : 0;
        placed += directory->slots[i].table != 0 ? 1 : 0;
    }
    REQUIRE(placed == all->alive, "only the living are in tables");
    REQUIRE(all->free.count < directory->count - placed, "the free slots are counted");
    free_list rest = all->free;
    for (; rest.count != 0; free_list_pop(&rest, directory->slots)) {
        uint32_t at = free_list_top(&rest);
        REQUIRE(at < directory->count && directory->slots[at].table == 0 && directory->slots[at].generation != 0 &&
                    directory->slots[at].row < directory->count,
                "the free list holds free slots");
        REQUIRE(directory->slots[at].generation == UINT32_MAX || reusable-- != 0, "the free list holds each slot once");
    }
    REQUIRE(memcmp(rest.heads, (uint32_t[FREE_CHAINS]){0}, sizeof rest.heads) == 0, "the free list ends");
    return NULL;
}

static const char *verify_sparse(const store *st, const storage *s) {
    size_t carriers = 0;
    for (size_t i = 0; i < st->ordered.count; i++) {
        carriers += table_population(st->ordered.items[i], storage_id(s));
    }
    REQUIRE(carriers == s->carriers && (!s->dense || s->dense->count == carriers), "a sparse component is counted");
    for (size_t row = 0; s->dense && row < carriers; row++) {
        weft_entity entity = table_entities(s->dense)[row];
        REQUIRE(store_has(st, s, entity) && entity.index < s->sparse.extent && s->sparse.rows[entity.index] == row + 1,
                "a sparse value belongs to an entity that has it");
    }
    return NULL;
}

static const char *verify_children(const store *st, weft_entity parent) {
    family links = family_of(st, parent);
    REQUIRE(!weft_entity_is_null(links.parent) || !weft_entity_is_null(links.first_child), "links are in use");
    REQUIRE(!weft_entity_is_null(links.parent) ||
                (weft_entity_is_null(links.previous) && weft_entity_is_null(links.next)),
            "a root has no siblings");
    weft_entity previous = weft_entity_null();
    for (weft_entity child = links.first_child; !weft_entity_is_null(child); child = family_of(st, child).next) {
        family below = family_of(st, child);
        REQUIRE(weft_entity_equal(below.parent, parent) && weft_entity_equal(below.previous, previous),
                "a child points back at its parent and its sibling");
        previous = child;
    }
    REQUIRE(weft_entity_equal(links.last_child, previous), "a parent knows its last child");
    return NULL;
}

static const char *verify_families(const store *st) {
    const table *dense = st->family->dense;
    for (size_t row = 0; row < dense->count; row++) {
        const char *broken = verify_children(st, table_entities(dense)[row]);
        REQUIRE(!broken, broken);
    }
    size_t reached = 0;
    for (size_t row = 0; row < dense->count; row++) {
        weft_entity entity = table_entities(dense)[row];
        reached += weft_entity_is_null(family_of(st, entity).parent) ? family_size(st, entity) : 0;
    }
    REQUIRE(reached == dense->count, "every child descends from a root");
    return NULL;
}

static const char *verify_names(const store *st) {
    size_t entries = 0;
    for (size_t i = 0; i < st->name_capacity; i++) {
        entries += st->names[i].index != 0 ? 1 : 0;
    }
    REQUIRE(entries == st->name->carriers, "the index holds each name once");
    for (size_t row = 0; row < entries; row++) {
        weft_entity entity = table_entities(st->name->dense)[row];
        REQUIRE(weft_entity_equal(names_find(st, names_get(st, entity)), entity), "a name finds its entity");
    }
    return NULL;
}

const char *store_verify(const store *st) {
    const char *broken = verify_tables(st);
    broken = broken ? broken : verify_slots(&st->entities);
    for (size_t id = 0; !broken && id < st->storage_count; id++) {
        broken = st->storages[id].is_sparse ? verify_sparse(st, &st->storages[id]) : NULL;
    }
    for (uint32_t id = 0; !broken && id < st->ids.count; id++) {
        broken = st->ids.items[id].kind > ID_DISABLED ? verify_holders(st, id) : NULL;
    }
    broken = broken ? broken : verify_families(st);
    return broken ? broken : verify_names(st);
}
