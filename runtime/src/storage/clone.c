#include "clone.h"

#include "hierarchy.h"
#include "names.h"
#include "prefabs.h"

#include <stdlib.h>

/* One entity to spawn: the clone of `source`, or else an instance of the prefab `mark`. */
typedef struct tree_node {
    weft_entity source;
    component_store *mark;
    const void *value;              /* the prefab's struct, or NULL for its default */
    entity_name name;               /* a child's local name */
    const struct tree_node *parent; /* among a prefab's nodes */
    weft_entity spawned;
    table *table;
} tree_node;

typedef struct clone_pair {
    weft_entity source;
    weft_entity clone;
} clone_pair;

/* A tree of up to this many entities needs no memory for its nodes. */
enum { SMALL_TREE = 16 };

typedef struct tree_spawner {
    store *st;
    const store *from; /* NULL for prefabs */
    bool tree;
    tree_node *nodes;  /* parents first */
    clone_pair *pairs; /* by the index of the source */
    size_t count;
} tree_spawner;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `node` is being declared */
#define FOR_EACH_NODE(node, x) for (tree_node *node = (x)->nodes; (node) != (x)->nodes + (x)->count; (node)++)

/* ---- Clones and their handles ---- */

static int compare_sources(const void *a, const void *b) {
    uint32_t left = ((const clone_pair *)a)->source.index;
    uint32_t right = ((const clone_pair *)b)->source.index;
    return (left > right) - (left < right);
}

/* The clone of an entity. One that is not cloned stands for itself, unless it is in another store. */
static weft_entity clone_of(const void *spawner, weft_entity entity) {
    const tree_spawner *x = spawner;
    const clone_pair *pair =
        bsearch(&(clone_pair){.source = entity}, x->pairs, x->count, sizeof *pair, compare_sources);
    if (pair && weft_entity_equal(pair->source, entity)) {
        return pair->clone;
    }
    return x->from == x->st ? entity : weft_entity_null();
}

/* ---- The components of a node ---- */

static bundle bundle_of_clone(const tree_spawner *x, const tree_node *node) {
    bool template_root = x->from != x->st && node == x->nodes;
    bundle b = bundle_start(x->st);
    b.source = x->from == x->st ? node->source : weft_entity_null();
    b.parent = template_root ? weft_entity_null() : hierarchy_of(x->from, node->source).parent;
    component_walk walk = store_walk_components(x->from, node->source);
    for (const component_store *c; (c = component_walk_next(&walk)) != NULL;) {
        uint32_t id = c->info->id;
        bool unused_node = id == HIERARCHY_ID && x->count == 1 && weft_entity_is_null(b.parent);
        if (!c->info->pool && !unused_node && !(id == NAME_ID && template_root)) {
            bundle_put(&b, &x->st->components[id], NULL, 0)->disabled =
                !component_enabled_in_row(c, walk.at.table, walk.at.row);
        }
    }
    return b;
}

static bundle bundle_of_node(const tree_spawner *x, const tree_node *node) {
    if (x->from) {
        return bundle_of_clone(x, node);
    }
    bundle b = prefab_bundle(x->st, node->mark, node->value, 0);
    bundle_put(&b, &x->st->components[HIERARCHY_ID], NULL, 0);
    if (node->parent) {
        bundle_put(&b, &x->st->components[NAME_ID], &node->name, 0);
    }
    return b;
}

/* ---- Reserving, copying and spawning ---- */

/* Each pass counts the rows that it has come to in the tallies of the tables and of the components. */
static void clear_tallies(const tree_spawner *x) {
    FOR_EACH_NODE(node, x) {
        if (node->table) {
            node->table->tally = 0;
        }
    }
    for (size_t i = 0; i < x->st->listed.count; i++) {
        x->st->listed.items[i]->tally = 0;
    }
}

/* Leaves the components of all the nodes in `st->listed`. */
static bool reserve_nodes(const tree_spawner *x) {
    store *st = x->st;
    bool ok = listeners_reserve(&st->listeners, &(change){.kind = CHANGE_SPAWN, .count = x->count});
    st->listed.count = 0;
    FOR_EACH_NODE(node, x) {
        bundle b = bundle_of_node(x, node);
        node->table = ok ? edit_reserve_spawn(st, &b, 1) : NULL;
        ok = node->table && table_reserve(&st->blocks, node->table, ++node->table->tally, false);
        for (size_t i = 0; i < b.count; i++) {
            if (b.items[i].component->tally++ == 0) {
                st->listed.items[st->listed.count++] = b.items[i].component;
            }
        }
    }
    for (size_t i = 0; ok && i < st->listed.count; i++) {
        component_store *c = st->listed.items[i];
        ok = (!c->dense || table_reserve(&st->blocks, c->dense, c->tally, false)) &&
             listeners_reserve(&st->listeners,
                               &(change){.kind = CHANGE_SPAWN, .count = c->tally, .components = {&c, 1}});
    }
    clear_tallies(x);
    return ok;
}

/* A hierarchy_node starts empty, and the hierarchy's listener links it. */
static bool copy_value(const tree_spawner *x, const tree_node *node, const bundle_item *item, row_ref to) {
    store *st = x->st;
    const component_store *c = item->component;
    const char *value = item->values;
    if (x->from && c->info->id != HIERARCHY_ID) {
        const component_store *source = &x->from->components[c->info->id];
        component_gather(source, store_ref(x->from, source, node->source), c->gathered);
        value = c->gathered;
    }
    if (!component_fill(st->mem, c, to, value, 0, 1)) {
        return false;
    }
    if (c->info->id == NAME_ID && !name_make_room(st, (entity_name *)(void *)component_cell(c, to, 0))) {
        component_drop(st->mem, c, to, 1);
        return false;
    }
    for (size_t part = 0; x->tree && part < c->info->column_count; part++) {
        values_map_entities(c->info->columns[part].type, component_cell(c, to, part), 1, clone_of, x);
    }
    return true;
}

/* Copies the values in order until one fails. If `*done` is not zero, it frees that many copies instead. */
static bool copy_or_drop_values(const tree_spawner *x, size_t *done) {
    bool dropping = *done != 0;
    bool ok = true;
    for (const tree_node *node = x->nodes; ok && node != x->nodes + x->count; node++) {
        bundle b = bundle_of_node(x, node);
        table *t = node->table;
        for (size_t i = 0; ok && i < b.count; i++) {
            component_store *c = b.items[i].component;
            row_ref to = {component_columns(c, t), c->dense ? c->dense->count + c->tally++ : t->count + t->tally};
            if (c->info->type && dropping) {
                component_drop(x->st->mem, c, to, 1);
                ok = --*done != 0;
            } else if (c->info->type) {
                ok = copy_value(x, node, &b.items[i], to);
                *done += ok;
            }
        }
        t->tally++;
    }
    clear_tallies(x);
    return ok;
}

/* Reserving handles writes to no slot, so it is done on a copy of the allocator until nothing can fail any more. */
static bool prepare_nodes(const tree_spawner *x, const entity_run *run) {
    store *st = x->st;
    if (!store_reserve_slots(st, x->count - (run->entities != NULL), false) || !reserve_nodes(x)) {
        return false;
    }
    entity_allocator handles = st->entities;
    FOR_EACH_NODE(node, x) {
        node->spawned = node == x->nodes && run->entities ? run_entity(*run, 0) : entities_reserve(&handles);
        x->pairs[node - x->nodes] = (clone_pair){node->source, node->spawned};
    }
    qsort(x->pairs, x->from ? x->count : 0, sizeof *x->pairs, compare_sources);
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

/* Spawns all of the nodes or none. edit_spawn finds their values in place. */
static bool spawn_nodes(const tree_spawner *x, const entity_run *run) {
    store *st = x->st;
    if (!prepare_nodes(x, run)) {
        return false;
    }
    FOR_EACH_NODE(node, x) {
        bundle b = bundle_of_node(x, node);
        b.mark = NULL;
        b.reserved = node->table;
        if (x->from) {
            b.parent = clone_of(x, b.parent);
        } else if (node->parent) {
            b.parent = node->parent->spawned;
        }
        for (size_t i = 0; i < b.count; i++) {
            b.items[i].action = BUNDLE_SKIP;
        }
        const component_store *names = &st->components[NAME_ID];
        if (bundle_has(&b, names)) {
            name_take_room(st, (entity_name *)names->sparse.columns[0] + names->dense->count, b.parent);
        }
        entity_run one = run_of_one(&node->spawned);
        weft_status status = edit_spawn(st, &b, &one, NULL);
        ASSERT(status == WEFT_OK);
    }
    return true;
}

/* ---- Listing the nodes ---- */

typedef struct small_tree {
    tree_node nodes[SMALL_TREE];
    clone_pair pairs[SMALL_TREE];
} small_tree;

static bool allocate_nodes(tree_spawner *x, small_tree *room) {
    x->nodes = x->count > SMALL_TREE ? NEW(x->st->mem, tree_node, x->count) : room->nodes;
    x->pairs = x->count > SMALL_TREE ? NEW(x->st->mem, clone_pair, x->count) : room->pairs;
    return x->nodes && x->pairs;
}

static void free_nodes(const tree_spawner *x) {
    if (x->count > SMALL_TREE) {
        FREE(x->st->mem, tree_node, x->nodes, x->count);
        FREE(x->st->mem, clone_pair, x->pairs, x->count);
    }
}

weft_status clone_entities(store *st, const store *from, weft_entity root, bool tree, const entity_run *run,
                           weft_entity *out) {
    ASSERT(run->count == 1);
    if (!store_alive(from, root)) {
        return WEFT_STALE_ENTITY;
    }
    tree_spawner x = {.st = st, .from = from, .tree = tree, .count = 1};
    for (weft_entity at = root; tree && !weft_entity_is_null(at = hierarchy_next_descendant(from, root, at));) {
        x.count++;
    }
    small_tree room;
    bool ok = allocate_nodes(&x, &room);
    for (size_t i = 0; ok && i < x.count; i++) {
        x.nodes[i] =
            (tree_node){.source = i == 0 ? root : hierarchy_next_descendant(from, root, x.nodes[i - 1].source)};
    }
    ok = ok && spawn_nodes(&x, run);
    if (ok && out) {
        *out = x.nodes[0].spawned;
    }
    free_nodes(&x);
    return ok ? WEFT_OK : WEFT_NO_MEMORY;
}

/* Lists a node's descendants after it, and returns the end of them. */
static tree_node *list_prefab_children(const store *st, tree_node *parent) {
    const weft_prefab *prefab = parent->mark->info->prefab;
    tree_node *next = parent + 1;
    for (const weft_prefab_child *child = prefab->children; child && child != prefab->children + prefab->child_count;
         child++) {
        *next = (tree_node){.mark = store_find(st, child->prefab), .value = child->value, .parent = parent};
        next->name = (entity_name){weft_string_of(child->name), NAME_IS_LOCAL};
        next = list_prefab_children(st, next);
    }
    ASSERT((size_t)(next - parent) == 1 + prefab->descendant_count);
    return next;
}

weft_status spawn_prefab_trees(store *st, component_store *mark, const char *values, entity_run *run,
                               weft_entity *out) {
    size_t size = 1 + mark->info->prefab->descendant_count;
    run->count = run->entities ? 1 : run->count;
    if (run->count > MAX_ENTITIES / size) {
        memory_refuse(st->mem);
        return WEFT_NO_MEMORY;
    }
    tree_spawner x = {.st = st, .count = run->count * size};
    small_tree room;
    bool ok = allocate_nodes(&x, &room);
    for (size_t i = 0; ok && i < run->count; i++) {
        x.nodes[i * size] = (tree_node){.mark = mark, .value = values ? values + i * run->stride : NULL};
        list_prefab_children(st, &x.nodes[i * size]);
    }
    ok = ok && spawn_nodes(&x, run);
    mark->queued -= ok && run->entities ? 1 : 0;
    for (size_t i = 0; ok && out && i < run->count; i++) {
        out[i] = x.nodes[i * size].spawned;
    }
    free_nodes(&x);
    return ok ? WEFT_OK : WEFT_NO_MEMORY;
}
