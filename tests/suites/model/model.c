#include "model.h"

record *model_find(model *world, weft_entity entity) {
    record *r = &world->records[entity.index];
    return r->alive && weft_entity_equal(r->handle, entity) ? r : NULL;
}

void model_write(record *r, component_id c, int number) {
    if (r && r->has[c]) {
        r->changed[c] = r->changed[c] || r->number[c] != number;
        r->number[c] = number;
    }
}

void model_write_extras(record *r, uint32_t weight, int cache) {
    if (r && r->has[NOTE]) {
        r->changed[NOTE] = r->changed[NOTE] || r->weight != weight;
        r->weight = weight;
        r->cache = cache;
    }
}

static void add_component(model *world, record *r, component_id c, int number) {
    r->has[c] = r->added[c] = r->changed[c] = true;
    r->number[c] = number;
    if (c == NOTE) {
        checksum_add(&world->observed[HOOK_ADD], r->handle, number);
    } else if (c == BAG) {
        checksum_add(&world->observed[EVENT_BAG_ADDED], r->handle, 0);
        r->tag_queued = number == 1 && !the_scenario.mute_hooks;
    }
}

static void set(model *world, record *r, component_id c, int number) {
    if (r->has[c]) {
        model_write(r, c, number);
        model_write_extras(c == NOTE ? r : NULL, 0, 0);
        return;
    }
    add_component(world, r, c, number);
    if (c == BAG && !r->has[PLAIN]) {
        add_component(world, r, PLAIN, 0);
    }
}

static void remove_component(model *world, record *r, component_id c) {
    if (r->has[c] && c == NOTE) {
        checksum_add(&world->observed[HOOK_REMOVE], r->handle, r->number[c]);
        r->note_off = false;
        r->weight = 0;
        r->cache = 0;
    } else if (r->has[c] && c == BAG) {
        checksum_add(&world->observed[EVENT_BAG_REMOVED], r->handle, 0);
        world->hook_spawns_queued += r->number[c] >= 2 && !the_scenario.mute_hooks;
    }
    r->has[c] = r->added[c] = r->changed[c] = false;
}

static void clear(model *world, record *r) {
    for (component_id c = 0; c < COMPONENT_COUNT; c++) {
        remove_component(world, r, c);
    }
    memset(r->linked, 0, sizeof r->linked);
}

static record *create(model *world, weft_entity handle) {
    record *r = &world->records[handle.index % MAX_SLOTS];
    if (handle.index >= MAX_SLOTS || r->alive || handle.generation <= r->handle.generation) {
        world->fault = "a new handle is null, is not new, or leaves free slots unused";
    }
    *r = (record){.handle = handle, .alive = true};
    world->extent = handle.index % MAX_SLOTS < world->extent ? world->extent : handle.index % MAX_SLOTS + 1;
    world->alive++;
    checksum_add(&world->observed[EVENT_CREATED], handle, 0);
    return r;
}

static void destroy(model *world, record *r) {
    for (size_t i = 0; i < world->extent; i++) {
        if (world->records[i].alive && weft_entity_equal(world->records[i].parent, r->handle)) {
            destroy(world, &world->records[i]);
        }
    }
    clear(world, r);
    r->alive = false;
    world->died = true;
    world->alive--;
    world->pooled -= r->pooled;
    checksum_add(&world->observed[EVENT_DESTROYED], r->handle, 0);
}

static void spawn(model *world, const operation *op) {
    for (size_t i = 0; i < op->count; i++) {
        record *r = create(world, op->spawned[i]);
        bool rock = op->kind == SPAWN_ROCKS;
        r->prefab = rock ? &game_Rock_prefab : &game_Letter_prefab;
        r->pooled = op->kind == ACQUIRE;
        world->pooled += r->pooled;
        add_component(world, r, PLAIN, rock ? 0 : op->number);
        add_component(world, r, rock ? MARK : NOTE, op->number);
    }
}

static record *clone_entity(model *world, const record *source, weft_entity handle) {
    record *r = create(world, handle);
    *r = *source;
    r->handle = handle;
    r->pooled = false;
    r->attached = ++world->attachments;
    for (component_id c = 0; c < COMPONENT_COUNT; c++) {
        if (source->has[c]) {
            add_component(world, r, c, source->number[c]);
        }
    }
    return r;
}

/* The child that was attached next after `previous`, or the first for NULL. */
static const record *next_child(const model *world, const record *parent, const record *previous) {
    const record *next = NULL;
    for (const record *r = world->records; r < world->records + world->extent; r++) {
        bool later =
            r->alive && weft_entity_equal(r->parent, parent->handle) && (!previous || r->attached > previous->attached);
        next = later && (!next || r->attached < next->attached) ? r : next;
    }
    return next;
}

static void list_tree(const model *world, const record *root, entity_list *tree) {
    tree->items[tree->count++] = root->handle;
    for (const record *child = next_child(world, root, NULL); child; child = next_child(world, root, child)) {
        list_tree(world, child, tree);
    }
}

/* Returns whether the handle was one of the tree's. */
static bool redirect(weft_entity *handle, const entity_list *tree, const weft_entity *clones) {
    for (size_t i = 0; i < tree->count; i++) {
        if (weft_entity_equal(*handle, tree->items[i])) {
            *handle = clones[i];
            return true;
        }
    }
    return false;
}

static void clone_tree(model *world, const record *root, const operation *op) {
    entity_list tree = {.count = 0};
    list_tree(world, root, &tree);
    if (tree.count != op->count) {
        world->fault = "the size of a cloned tree";
        return;
    }
    for (size_t i = 0; i < tree.count; i++) {
        record *r = clone_entity(world, model_find(world, tree.items[i]), op->spawned[i]);
        r->unnumbered = redirect(&r->parent, &tree, op->spawned) && r->unnumbered;
        for (link_kind kind = 0; kind < LINK_COUNT; kind++) {
            world->links_redirected += r->linked[kind] && redirect(&r->target[kind], &tree, op->spawned);
        }
    }
    world->descendants_cloned += tree.count - 1;
}

static bool sibling_has_name(const model *world, const record *of) {
    for (const record *r = world->records; r < world->records + world->extent; r++) {
        if (r->alive && r != of && r->name == of->name && weft_entity_equal(r->parent, of->parent)) {
            return true;
        }
    }
    return false;
}

static void rename_entity(const model *world, record *r, int name, bool local) {
    r->name = name;
    r->local = local;
    r->unnumbered = local && !sibling_has_name(world, r);
}

static weft_status reparent(model *world, record *r, weft_entity parent) {
    if (!weft_entity_is_null(parent) && !model_find(world, parent)) {
        return WEFT_STALE_ENTITY;
    }
    for (const record *above = model_find(world, parent); above; above = model_find(world, above->parent)) {
        if (above == r) {
            return WEFT_PARENT_CYCLE;
        }
    }
    r->attached = weft_entity_equal(r->parent, parent) ? r->attached : ++world->attachments;
    r->parent = parent;
    r->unnumbered = r->unnumbered && !sibling_has_name(world, r);
    return WEFT_OK;
}

static weft_status change_entity(model *world, record *r, const operation *op) {
    switch (op->kind) {
    case CLONE:
        clone_entity(world, r, op->spawned[0])->unnumbered = false;
        break;
    case CLONE_TREE:
        clone_tree(world, r, op);
        break;
    case SET:
    case SET_IF_ABSENT:
        if (op->kind == SET || !r->has[op->component]) {
            set(world, r, op->component, op->number);
        }
        break;
    case SET_LETTER:
        set(world, r, PLAIN, op->number);
        set(world, r, NOTE, op->number);
        break;
    case REMOVE:
        remove_component(world, r, op->component);
        break;
    case REMOVE_LETTER:
        remove_component(world, r, PLAIN);
        remove_component(world, r, NOTE);
        break;
    case CLEAR:
        clear(world, r);
        break;
    case ENABLE:
        r->note_off = r->has[NOTE] && !op->on;
        return r->has[NOTE] ? WEFT_OK : WEFT_NOT_FOUND;
    case ACTIVATE:
        r->inactive = !op->on;
        break;
    case RENAME:
    case RENAME_LOCAL:
        rename_entity(world, r, op->number, op->kind == RENAME_LOCAL);
        break;
    case REPARENT:
        return reparent(world, r, op->parent);
    case LINK:
        r->linked[op->link] = true;
        r->target[op->link] = op->parent;
        break;
    default:
        if (op->kind == RELEASE && !r->pooled) {
            return WEFT_NOT_FOUND;
        }
        destroy(world, r);
    }
    return WEFT_OK;
}

static weft_status change_world(model *world, const operation *op) {
    if (op->kind == ACQUIRE && weft_entity_is_null(op->spawned[0])) {
        return WEFT_NOT_FOUND;
    }
    if (op->kind == CREATE) {
        create(world, op->spawned[0]);
    } else if (op->kind <= ACQUIRE) {
        spawn(world, op);
    }
    for (size_t i = 0; op->kind == CLEAR_WORLD && i < world->extent; i++) {
        if (world->records[i].alive) {
            destroy(world, &world->records[i]);
        }
    }
    return WEFT_OK;
}

static void apply_hook_commands(model *world) {
    for (record *r = world->records; r < world->records + world->extent; r++) {
        if (r->tag_queued) {
            set(world, r, TAG, 0);
            r->tag_queued = false;
        }
    }
    for (; world->hook_spawns_queued != 0; world->hook_spawns_queued--) {
        create(world, the_scenario.hook_spawns.items[world->hook_spawns_applied++]);
    }
}

/* The handle of a spawn that is still queued is newer than any that its slot has had. */
static bool is_dead(model *world, weft_entity entity) {
    return !weft_entity_is_null(entity) && !model_find(world, entity) &&
           entity.generation <= world->records[entity.index].handle.generation;
}

static void apply_policy(model *world, record *r, link_kind kind) {
    world->policies_applied[kind]++;
    if (kind == TIE) {
        destroy(world, r);
    } else {
        r->linked[kind] = kind == WATCH;
        r->target[kind] = weft_entity_null();
    }
}

void model_apply_policies(model *world) {
    do {
        world->died = false;
        for (record *r = world->records; r < world->records + world->extent; r++) {
            for (link_kind kind = 0; kind < LINK_COUNT; kind++) {
                if (r->alive && r->linked[kind] && is_dead(world, r->target[kind])) {
                    apply_policy(world, r, kind);
                }
            }
        }
    } while (world->died);
    apply_hook_commands(world);
}

/* A queued clone of a dead entity has had a handle, which dies unused. */
weft_status model_apply(model *world, const operation *op) {
    record *r = model_find(world, op->entity);
    weft_status status = op->kind < CLONE || op->kind > DESTROY ? change_world(world, op)
                         : r                                    ? change_entity(world, r, op)
                                                                : WEFT_STALE_ENTITY;
    if ((op->kind == CLONE || op->kind == CLONE_TREE) && !r && !weft_entity_is_null(op->spawned[0])) {
        world->records[op->spawned[0].index].handle = op->spawned[0];
        world->died = true;
    }
    apply_hook_commands(world);
    if (world->died) {
        model_apply_policies(world);
    }
    return status;
}

static bool is_tracked(const record *r) {
    return r && r->alive && !r->inactive && r->has[PLAIN] && !r->has[TAG];
}

static void observe_if(model *world, observation kind, weft_entity entity, bool seen) {
    if (seen) {
        checksum_add(&world->observed[kind], entity, 0);
    }
}

void model_watch(model *world) {
    bool stayed[MAX_SLOTS] = {false};
    for (size_t i = 0; i < world->tracked.count; i++) {
        weft_entity entity = world->tracked.items[i];
        stayed[entity.index] = is_tracked(model_find(world, entity));
        observe_if(world, QUERY_LEFT, entity, !stayed[entity.index]);
    }
    world->tracked.count = 0;
    for (size_t i = 0; i < world->extent; i++) {
        record *r = &world->records[i];
        observe_if(world, QUERY_CHANGED, r->handle, record_shows_note(r) && r->changed[NOTE]);
        observe_if(world, QUERY_ADDED, r->handle, record_shows_note(r) && r->added[NOTE]);
        observe_if(world, QUERY_EITHER, r->handle,
                   !r->inactive && r->has[NOTE] && r->has[BAG] && (r->changed[NOTE] || r->changed[BAG]));
        observe_if(world, QUERY_ENTERED, r->handle, is_tracked(r) && !stayed[i]);
        if (is_tracked(r)) {
            world->tracked.items[world->tracked.count++] = r->handle;
        }
        memset(r->added, 0, sizeof r->added);
        memset(r->changed, 0, sizeof r->changed);
    }
}
