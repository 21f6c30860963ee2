/* Asks the real world everything that the model can answer. */
#include "game.h"
#include "model.h"
#include "support/test.h"

#ifdef VARIANT_FIELDS
#define PRESENT(component, field) ((component).field != NULL)
#define BATCH_FIELD(column, field, i) ((column).field[i])
#else
#define PRESENT(component, field) ((component) != NULL)
#define BATCH_FIELD(column, field, i) ((column)[i].field)
#endif

static bool same_note(const record *r, const game_Note *note) {
    uint32_t weight = 0;
    memcpy(&weight, &note->weight, sizeof weight);
    return note->number == r->number[NOTE] && strcmp(note->text.text, text_of(note->number)) == 0 &&
           weight == r->weight && note->cache == r->cache;
}

static bool same_values(const record *r, const weft_world *real) {
    game_Plain plain;
    game_Note note;
    game_Bag bag;
    weft_entity e = r->handle;
    return game_Plain_get(real, e, &plain) == r->has[PLAIN] && game_Note_get(real, e, &note) == r->has[NOTE] &&
           game_Bag_get(real, e, &bag) == r->has[BAG] && game_Tag_has(real, e) == r->has[TAG] &&
           game_Mark_has(real, e) == r->has[MARK] &&
           (!r->has[PLAIN] || (plain.number == r->number[PLAIN] && plain.low == plain.number * 3)) &&
           (!r->has[NOTE] || same_note(r, &note)) &&
           (!r->has[BAG] || (bag.number == r->number[BAG] && (int)bag.items.count == bag.number &&
                             (bag.number == 0 || memcmp(bag.items.items, bag_of(bag.number).items.items,
                                                        bag.items.count * sizeof(int32_t)) == 0)));
}

static bool same_links(const record *r, const weft_world *real) {
    static const weft_component *const components[LINK_COUNT] = {&game_Watch_component, &game_Aim_component,
                                                                 &game_Tie_component};
    bool same = true;
    for (link_kind kind = 0; same && kind < LINK_COUNT; kind++) {
        weft_entity target;
        same = weft_component_get(real, components[kind], r->handle, &target) == r->linked[kind] &&
               (!r->linked[kind] || weft_entity_equal(target, r->target[kind]));
    }
    return same;
}

/* A path from as high up as the names are local must lead to the entity. A global name is found only as itself. */
static bool found_by_name(model *world, const record *r, const weft_world *real) {
    weft_entity global = weft_entity_find(real, weft_entity_name(real, r->handle));
    if (!r->local || weft_entity_equal(global, r->handle)) {
        return !r->local && weft_entity_equal(global, r->handle);
    }
    char path[256];
    size_t start = sizeof path;
    weft_entity from = r->handle;
    for (const record *at = r; at && at->name != 0 && at->local && start > 64; at = model_find(world, from)) {
        const char *name = weft_entity_name(real, at->handle);
        size_t size = name ? strlen(name) + 1 : 0;
        start -= size;
        memcpy(path + start, name ? name : "", size);
        path[start + size - 1] = at == r ? 0 : '/';
        from = at->parent;
    }
    return weft_entity_equal(weft_entity_find_path(real, from, path + start), r->handle);
}

/* The model does not say which number a duplicate name gets. */
static bool same_name(model *world, const record *r, const weft_world *real) {
    const char *name = weft_entity_name(real, r->handle);
    if (!name || r->name == 0) {
        return !name && r->name == 0;
    }
    size_t length = strlen(text_of(r->name));
    return strncmp(name, text_of(r->name), length) == 0 && (!r->unnumbered || name[length] == 0) &&
           found_by_name(world, r, real);
}

static const char *compare_record(model *world, const record *r, const weft_world *real) {
    weft_entity e = r->handle;
    if (weft_entity_alive(real, e) != r->alive || !same_values(r, real)) {
        return "an entity's life or components";
    }
    if (!r->alive) {
        return NULL;
    }
    if (!same_links(r, real)) {
        return "a link";
    }
    if (weft_entity_active(real, e) == r->inactive || game_Note_enabled(real, e) != (r->has[NOTE] && !r->note_off)) {
        return "a flag";
    }
    const record *next = model_find(world, weft_entity_next_sibling(real, e));
    if (!weft_entity_equal(weft_entity_parent(real, e), r->parent) || (next && next->attached <= r->attached)) {
        return "a parent or the order of siblings";
    }
    return !same_name(world, r, real) ? "a name" : weft_entity_prefab(real, e) != r->prefab ? "a prefab" : NULL;
}

enum { NOTES, HIDDEN, MARKED, HIERARCHY, ALL_ENTITIES, QUERY_COUNT };

static void expect_rows(const record *r, checksum *rows) {
    const bool matches[QUERY_COUNT] = {
        [NOTES] = record_shows_note(r) && !r->has[TAG],
        [HIDDEN] = r->note_off,
        [MARKED] = !r->inactive && r->has[PLAIN] && r->has[MARK] && !r->has[TAG],
        [HIERARCHY] = !r->inactive,
        [ALL_ENTITIES] = true,
    };
    const int numbers[QUERY_COUNT] = {
        [NOTES] = r->number[NOTE] + 4 * (r->has[PLAIN] ? r->number[PLAIN] + 1 : 0),
        [HIDDEN] = r->inactive,
        [MARKED] = r->number[PLAIN],
    };
    for (size_t q = 0; r->alive && q < QUERY_COUNT; q++) {
        if (matches[q]) {
            checksum_add(&rows[q], r->handle, numbers[q]);
        }
    }
}

static void walk_queries(model *world, weft_world *real, checksum *rows) {
    WEFT_EACH(game_notes, row, real) {
        int plain = PRESENT(row.plain, number) ? FIELD(row.plain, number) + 1 : 0;
        checksum_add(&rows[NOTES], row.entity, FIELD(row.note, number) + 4 * plain);
    }
    WEFT_EACH(game_hidden, row, real) {
        checksum_add(&rows[HIDDEN], row.entity, !row.active);
    }
    WEFT_EACH_BATCH(game_marked, batch, real) {
        for (size_t i = 0; i < batch.count; i++) {
            checksum_add(&rows[MARKED], batch.entities[i], BATCH_FIELD(batch.plain, number, i));
        }
    }
    bool visited[MAX_SLOTS] = {false};
    WEFT_EACH(game_hierarchy, row, real) {
        const record *parent = model_find(world, weft_entity_parent(real, row.entity));
        checksum_add(&rows[HIERARCHY], row.entity, parent && !parent->inactive && !visited[parent->handle.index]);
        visited[row.entity.index] = true;
    }
    for (weft_entity e = weft_entity_first(real); !weft_entity_is_null(e); e = weft_entity_next(real, e)) {
        checksum_add(&rows[ALL_ENTITIES], e, 0);
    }
}

const char *model_compare(model *world, weft_world *real) {
    const char *difference = world->fault ? world->fault : weft_world_verify(real);
    checksum expected[QUERY_COUNT] = {{0}};
    checksum walked[QUERY_COUNT] = {{0}};
    for (size_t i = 0; !difference && i < world->extent; i++) {
        difference = compare_record(world, &world->records[i], real);
        expect_rows(&world->records[i], expected);
    }
    if (difference) {
        return difference;
    }
    walk_queries(world, real, walked);
    if (memcmp(expected, walked, sizeof walked) != 0) {
        return "the rows of a query";
    }
    bool counted = weft_entity_count(real) == world->alive && game_notes_count(real) == walked[NOTES].count &&
                   game_letters_available(real) == POOL_SIZE - world->pooled;
    return counted ? model_compare_indexes(world, real) : "a count";
}
