#include "clone.h"

#include "hierarchy.h"
#include "names.h"

#include <stdlib.h>

typedef struct clone_pair {
    weft_entity source;
    weft_entity clone;
} clone_pair;

typedef struct cloner {
    store *st;
    weft_entity root;
    bool tree;
    clone_pair *pairs; /* by the index of the source */
    size_t count;
} cloner;

static weft_entity next_source(const cloner *x, weft_entity source) {
    return x->tree ? hierarchy_next_descendant(x->st, x->root, source) : weft_entity_null();
}

#define FOR_EACH_SOURCE(source, x)                                                                                     \
    for (weft_entity source = (x)->root; !weft_entity_is_null(source); (source) = next_source(x, source))

static int compare_sources(const void *a, const void *b) {
    uint32_t left = ((const clone_pair *)a)->source.index;
    uint32_t right = ((const clone_pair *)b)->source.index;
    return (left > right) - (left < right);
}

/* The clone of an entity, or the entity itself if it is not cloned. */
static weft_entity clone_of(const cloner *x, weft_entity entity) {
    const clone_pair *pair =
        bsearch(&(clone_pair){.source = entity}, x->pairs, x->count, sizeof *pair, compare_sources);
    return pair && weft_entity_equal(pair->source, entity) ? pair->clone : entity;
}

static void redirect_handles(const cloner *x, const weft_type *type, char *values, size_t count) {
    type_walk walk;
    for (walk_start(&walk, type, WALK_ALL); walk.type; walk_next(&walk)) {
        bool is_handle = walk.type->kind == WEFT_KIND_ENTITY;
        for (size_t i = 0; (is_handle || kind_is_sequence(walk.type->kind)) && i < count; i++) {
            void *value = values + i * type->size + walk.offset;
            if (is_handle) {
                *(weft_entity *)value = clone_of(x, *(weft_entity *)value);
            } else {
                typed_span held = value_items(walk.type, value);
                redirect_handles(x, held.type, (char *)held.items, held.count);
            }
        }
    }
}

/* The components of a source's clone, whose values edit_spawn will find in place. */
static bundle bundle_of_clone(const cloner *x, weft_entity source) {
    store *st = x->st;
    bundle b = bundle_start(st);
    b.source = source;
    b.parent = hierarchy_of(st, source).parent;
    component_list listed = store_list_components(st, source);
    for (size_t i = 0; i < listed.count; i++) {
        component_store *c = listed.items[i];
        bool unused_node = c->info->id == HIERARCHY_ID && !x->tree && weft_entity_is_null(b.parent);
        if (!c->info->pool && !unused_node) {
            bundle_item *item = bundle_put(&b, c, NULL, 0);
            item->action = BUNDLE_SKIP;
            item->disabled = !store_enabled(st, c, source);
        }
    }
    return b;
}

/* Each pass counts the rows that it has come to in the tallies of the tables and of the components. */
static void clear_tallies(const cloner *x) {
    FOR_EACH_SOURCE(source, x) {
        store_locate(x->st, source).table->tally = 0;
    }
    for (size_t i = 0; i < x->st->changed.count; i++) {
        x->st->changed.items[i]->tally = 0;
    }
}

/* Leaves the components of all the clones in `st->changed`. */
static bool reserve_clones(const cloner *x) {
    store *st = x->st;
    bool ok = listeners_reserve(&st->listeners, &(change){.kind = CHANGE_SPAWN, .count = x->count});
    FOR_EACH_SOURCE(source, x) {
        bundle b = bundle_of_clone(x, source);
        table *t = store_locate(st, source).table;
        ok = ok && edit_reserve_spawn(st, &b, 1) && table_reserve(&st->blocks, t, ++t->tally, false);
        for (size_t i = 0; i < b.count; i++) {
            if (b.items[i].component->tally++ == 0) {
                st->changed.items[st->changed.count++] = b.items[i].component;
            }
        }
    }
    for (size_t i = 0; ok && i < st->changed.count; i++) {
        component_store *c = st->changed.items[i];
        ok = (!c->dense || table_reserve(&st->blocks, c->dense, c->tally, false)) &&
             listeners_reserve(&st->listeners,
                               &(change){.kind = CHANGE_SPAWN, .count = c->tally, .components = {&c, 1}});
    }
    clear_tallies(x);
    return ok;
}

/* A clone's node starts empty, and the hierarchy's listener links it. */
static bool copy_value(const cloner *x, const component_store *c, weft_entity source, row_ref to) {
    store *st = x->st;
    component_gather(c, store_ref(st, c, source), c->gathered);
    if (!component_fill(st->mem, c, to, c->info->id != HIERARCHY_ID ? c->gathered : NULL, 0, 1)) {
        return false;
    }
    if (c->info->id == NAME_ID && !name_make_room(st, (entity_name *)(void *)component_cell(c, to, 0))) {
        component_drop(st->mem, c, to, 1);
        return false;
    }
    for (size_t part = 0; x->tree && part < c->info->column_count; part++) {
        redirect_handles(x, c->info->columns[part].type, component_cell(c, to, part), 1);
    }
    return true;
}

/* Copies the values in order until one fails. If `*done` is not zero, it frees that many copies instead. */
static bool copy_or_drop_values(const cloner *x, size_t *done) {
    bool dropping = *done != 0;
    bool ok = true;
    for (weft_entity source = x->root; ok && !weft_entity_is_null(source); source = next_source(x, source)) {
        bundle b = bundle_of_clone(x, source);
        table *t = store_locate(x->st, source).table;
        for (size_t i = 0; ok && i < b.count; i++) {
            component_store *c = b.items[i].component;
            row_ref to = {component_columns(c, t), c->dense ? c->dense->count + c->tally++ : t->count + t->tally};
            if (c->info->type && dropping) {
                component_drop(x->st->mem, c, to, 1);
                ok = --*done != 0;
            } else if (c->info->type) {
                ok = copy_value(x, c, source, to);
                *done += ok;
            }
        }
        t->tally++;
    }
    clear_tallies(x);
    return ok;
}

/* Reserving handles writes to no slot, so it is done on a copy of the allocator until nothing can fail any more. */
static bool prepare_clones(const cloner *x, const entity_run *run) {
    store *st = x->st;
    if (!store_reserve_slots(st, x->count - (run->entities != NULL), false) || !reserve_clones(x)) {
        return false;
    }
    entity_allocator handles = st->entities;
    clone_pair *pair = x->pairs;
    FOR_EACH_SOURCE(source, x) {
        bool has_handle = pair == x->pairs && run->entities;
        *pair++ = (clone_pair){source, has_handle ? run_entity(*run, 0) : entities_reserve(&handles)};
    }
    qsort(x->pairs, x->count, sizeof *pair, compare_sources);
    size_t copied = 0;
    if (!copy_or_drop_values(x, &copied)) {
        if (copied != 0) {
            copy_or_drop_values(x, &copied);
        }
        return false;
    }
    st->entities = handles;
    store_flush(st);
    return true;
}

static void spawn_clones(const cloner *x) {
    store *st = x->st;
    FOR_EACH_SOURCE(source, x) {
        bundle b = bundle_of_clone(x, source);
        b.parent = clone_of(x, b.parent);
        const component_store *names = &st->components[NAME_ID];
        if (bundle_has(&b, names)) {
            name_take_room(st, (entity_name *)names->sparse.columns[0] + names->dense->count, b.parent);
        }
        weft_entity clone = clone_of(x, source);
        entity_run run = run_of_one(&clone);
        weft_status status = edit_spawn(st, &b, &run, NULL);
        ASSERT(status == WEFT_OK);
    }
}

weft_status clone_entities(store *st, weft_entity root, bool tree, const entity_run *run, weft_entity *out) {
    ASSERT(run->count == 1 && st->changed.count == 0);
    if (!store_alive(st, root)) {
        return WEFT_STALE_ENTITY;
    }
    cloner x = {.st = st, .root = root, .tree = tree};
    FOR_EACH_SOURCE(source, &x) {
        x.count++;
    }
    clone_pair only;
    x.pairs = x.count > 1 ? NEW(st->mem, clone_pair, x.count) : &only;
    bool ok = x.pairs && prepare_clones(&x, run);
    st->changed.count = 0;
    if (ok) {
        spawn_clones(&x);
    }
    if (ok && out) {
        *out = clone_of(&x, root);
    }
    if (x.count > 1) {
        FREE(st->mem, clone_pair, x.pairs, x.count);
    }
    return ok ? WEFT_OK : WEFT_NO_MEMORY;
}
