/* Making and unmaking actors: from the lines of an access table to pointers in a context. */
#include "actor.h"
#include "tracker.h"

static void put_pointer(char *ctx, size_t offset, const void *pointer) {
    memcpy(ctx + offset, (const void *)&pointer, sizeof pointer);
}

static size_t context_bytes(const weft_body *body) {
    return round_up(body->context_size, CACHE_LINE);
}

static void *port_target(realm *r, const weft_access *line) {
    switch (line->kind) {
    case WEFT_ACCESS_LOOKUP:
    case WEFT_ACCESS_STORE:
    case WEFT_ACCESS_ADD:
    case WEFT_ACCESS_REMOVE:
    case WEFT_ACCESS_ENABLE:
        return store_storage(&r->store, line->target);
    case WEFT_ACCESS_SPAWN:
    case WEFT_ACCESS_ACQUIRE:
    case WEFT_ACCESS_RELEASE:
    case WEFT_ACCESS_ADD_PREFAB:
    case WEFT_ACCESS_REMOVE_PREFAB:
        return ptr_map_get(&r->store.recipes, line->target);
    default:
        return line->target ? ptr_map_get(&r->known, line->target) : NULL;
    }
}

static const weft_type *port_value_type(const wire *w) {
    switch (w->kind) {
    case WEFT_ACCESS_STORE:
    case WEFT_ACCESS_ADD:
        return ((const storage *)w->state)->type;
    case WEFT_ACCESS_SPAWN:
    case WEFT_ACCESS_ACQUIRE:
    case WEFT_ACCESS_ADD_PREFAB:
        return ((const blueprint *)w->state)->prefab->type;
    case WEFT_ACCESS_INSERT:
        return ((const resource_slot *)w->state)->resource->type;
    case WEFT_ACCESS_EMIT:
        return ((const channel *)w->state)->event->type;
    default:
        return NULL;
    }
}

static void open_port(port *p, const wire *w) {
    p->kind = w->kind;
    p->target = w->state;
    p->realm = w->realm;
    p->type = port_value_type(w);
    p->shared.plain = !p->type || !p->type->owns;
    p->items.type = w->kind == WEFT_ACCESS_EMIT ? p->type : &weft_entity_type;
    p->shared.events = &p->items.room;
    p->shared.commands = &p->queue->shared;
    if (w->kind == WEFT_ACCESS_LOOKUP || w->kind == WEFT_ACCESS_STORE) {
        const storage *s = w->state;
        p->shared.directory = &w->realm->store.entities.directory;
        p->shared.by_table = (void *const *const *const *)&s->by_table.items;
        p->shared.sparse = &s->sparse;
        p->shared.plain = p->shared.plain && !s->shadowed;
    }
}

static bool add_port(actor *a, lane *l, const wire *w) {
    realm *r = a->realm;
    size_t size = round_up(sizeof(port), CACHE_LINE);
    port *p = ARRAY_RESERVE(r->mem, &l->ports, 1) ? memory_alloc_zeroed(r->mem, 1, size, CACHE_LINE) : NULL;
    if (!p) {
        return false;
    }
    l->ports.items[l->ports.count++] = p;
    p->actor = a;
    p->queue = a->role == ACTOR_HOOK ? &r->hook_commands : &l->commands;
    open_port(p, w);
    return true;
}

static void free_lane(const actor *a, lane *l) {
    memory *mem = a->realm->mem;
    for (size_t i = 0; i < l->ports.count; i++) {
        value_vec_free(mem, &l->ports.items[i]->items);
        memory_free(mem, l->ports.items[i], round_up(sizeof(port), CACHE_LINE), CACHE_LINE);
    }
    ARRAY_FREE(mem, &l->ports);
    queue_free(mem, &l->commands);
    memory_free(mem, l->ctx, context_bytes(a->body), max_size(a->body->context_align, CACHE_LINE));
    FREE(mem, lane, l, 1);
}

static bool add_lane(actor *a) {
    memory *mem = a->realm->mem;
    lane *l = ARRAY_RESERVE(mem, &a->lanes, 1) ? NEW(mem, lane, 1) : NULL;
    if (!l) {
        return false;
    }
    l->ctx = memory_alloc_zeroed(mem, 1, context_bytes(a->body), max_size(a->body->context_align, CACHE_LINE));
    bool ok = l->ctx != NULL;
    for (size_t i = 0; ok && a->lanes.count != 0 && i < a->ports.count; i++) {
        ok = add_port(a, l, &a->ports.items[i]);
    }
    if (!ok) {
        free_lane(a, l);
        return false;
    }
    if (a->follows) {
        scout_open(&l->scout, a->each);
    }
    a->lanes.items[a->lanes.count++] = l;
    return true;
}

static void put_ports(const actor *a, const lane *l) {
    for (size_t i = 0; i < a->ports.count; i++) {
        put_pointer(l->ctx, a->ports.items[i].offset, l->ports.items[a->ports.items[i].twin]);
    }
}

size_t actor_split(actor *a, size_t count) {
    while (a->lanes.count < count && add_lane(a)) {
    }
    count = min_size(count, a->lanes.count);
    for (size_t i = 1; i < count; i++) {
        memcpy(a->lanes.items[i]->ctx, actor_context(a), a->body->context_size);
        put_ports(a, a->lanes.items[i]);
    }
    a->lanes_used = max_size(a->lanes_used, count);
    return count;
}

static weft_query_state *add_actor_search(actor *a, realm *r, const weft_query *query) {
    weft_query_state *search = store_add_search(&r->store, query, &a->body->label);
    if (search) {
        search->lends = a->role == ACTOR_EXCLUSIVE && r == a->realm;
    }
    return search && ARRAY_PUSH(a->realm->mem, &a->searches, search) ? search : NULL;
}

/* A LEFT line shares the tracker of its ENTERED line. */
static tracker *find_tracker(actor *a, const weft_access *line) {
    for (size_t i = 0; i < a->live.count; i++) {
        tracker *t = a->live.items[i].state;
        if (a->live.items[i].kind == WEFT_ACCESS_ENTERED && t->search->query == line->target) {
            return t;
        }
    }
    size_t at = a->searches.count - 1;
    while (a->searches.items[at]->query != line->target) {
        at--;
    }
    return tracker_create(a->realm, a->searches.items[at], &a->body->label);
}

/* What a line whose value never changes puts in the context. NULL when there is no memory. */
static const void *constant_for(actor *a, realm *r, const weft_access *line) {
    switch (line->kind) {
    case WEFT_ACCESS_ENTITIES:
        return &r->store.entities.directory;
    case WEFT_ACCESS_HEAP:
        return r->mem;
    case WEFT_ACCESS_TASKS:
        return r->tasks.workers;
    case WEFT_ACCESS_WORLD:
        return r->world;
    case WEFT_ACCESS_QUERY:
        return add_actor_search(a, r, line->target);
    default: {
        cell description = {.kind = CELL_LOCAL, .owner = &a->body->label, .part = line->part, .type = line->target};
        cell *local = realm_add_cell(r, description);
        return local ? local->value : NULL;
    }
    }
}

/* What a line that is filled in for each run needs. NULL when there is no memory. */
static void *state_for(actor *a, realm *r, const weft_access *line) {
    switch (line->kind) {
    case WEFT_ACCESS_TIME:
        return a;
    case WEFT_ACCESS_READ_RESOURCE:
    case WEFT_ACCESS_WRITE_RESOURCE:
        return ((resource_slot *)ptr_map_get(&r->known, line->target))->cell;
    case WEFT_ACCESS_ENTERED:
    case WEFT_ACCESS_LEFT:
        return find_tracker(a, line);
    case WEFT_ACCESS_COMPUTED:
        return (void *)line->target;
    default: {
        channel *ch = realm_channel(r, line->kind, line->target);
        reader *reading = ch ? channel_add_reader(r->mem, ch, &a->body->label) : NULL;
        return reading && ARRAY_PUSH(r->mem, &a->readers, reading) ? reading : NULL;
    }
    }
}

static bool bind_line(actor *a, realm *r, const weft_access *line) {
    memory *mem = a->realm->mem;
    wire w = {.kind = line->kind, .offset = line->offset, .realm = r};
    if (line->kind >= WEFT_ACCESS_LOOKUP) {
        w.state = port_target(r, line);
        if (line->kind == WEFT_ACCESS_LOOKUP || line->kind == WEFT_ACCESS_STORE) {
            storage *s = w.state;
            s->layout.looked_up = r->store.entities.looked_up = true;
        }
        while (w.twin < a->ports.count &&
               (a->ports.items[w.twin].kind != w.kind || a->ports.items[w.twin].state != w.state)) {
            w.twin++;
        }
        a->commits = a->commits || line->kind >= WEFT_ACCESS_EMIT;
        return ARRAY_PUSH(mem, &a->ports, w);
    }
    if (line->kind == WEFT_ACCESS_QUERY || (line->kind >= WEFT_ACCESS_ENTITIES && line->kind <= WEFT_ACCESS_LOCAL)) {
        const void *pointer = constant_for(a, r, line);
        put_pointer(actor_context(a), line->offset, pointer);
        return pointer != NULL;
    }
    w.state = ARRAY_RESERVE(mem, &a->live, 1) ? state_for(a, r, line) : NULL;
    return w.state && ARRAY_PUSH(mem, &a->live, w);
}

actor *actor_create(realm *r, realm *outer, const weft_body *body, const weft_query *each, actor_role role) {
    actor *a = ARRAY_RESERVE(r->mem, &r->actors, 1) ? NEW(r->mem, actor, 1) : NULL;
    if (!a) {
        return NULL;
    }
    r->actors.items[r->actors.count++] = a;
    *a = (actor){.body = body, .role = role, .realm = r, .lanes_used = 1};
    a->each = each ? add_actor_search(a, r, each) : NULL;
    bool ok = (!each || a->each) && add_lane(a);
    for (size_t i = 0; ok && i < body->access_count; i++) {
        ok = bind_line(a, body->access[i].outer ? outer : r, &body->access[i]);
    }
    return ok ? a : NULL;
}

/* A system that empties and refills its pools in one run needs no memory for it, nor for finding one empty. */
static bool hold_pool_commands(actor *a) {
    size_t size = 0;
    for (size_t i = 0; a->role != ACTOR_HOOK && i < a->ports.count; i++) {
        const wire *w = &a->ports.items[i];
        if (w->kind == WEFT_ACCESS_ACQUIRE || w->kind == WEFT_ACCESS_RELEASE) {
            const blueprint *b = w->state;
            size_t record = weft_record_size(w->kind == WEFT_ACCESS_ACQUIRE ? b->prefab->type->size : 0);
            size += ((size_t)b->pool->size + 1) * (sizeof(weft_command_run) + record);
        }
    }
    return size == 0 || queue_reserve(a->realm->mem, &a->lanes.items[0]->commands, size);
}

static bool actor_watches(const actor *a) {
    bool watches = false;
    for (size_t i = 0; i < a->searches.count; i++) {
        const weft_query_state *search = a->searches.items[i];
        watches = watches || search->writes_watched;
        for (size_t t = 0; t < search->sieve.count; t++) {
            watches = watches || search->sieve.items[t].pending;
        }
    }
    for (size_t i = 0; i < a->ports.count; i++) {
        const wire *w = &a->ports.items[i];
        watches = watches || (w->kind == WEFT_ACCESS_STORE && ((const storage *)w->state)->shadowed);
    }
    return watches;
}

static bool actor_follows(actor *a) {
    bool looks_up = false;
    for (size_t i = 0; a->each && i < a->ports.count; i++) {
        looks_up = looks_up || port_looks_up_values(a->ports.items[i].kind, a->ports.items[i].state);
    }
    if (looks_up) {
        scout_open(&a->lanes.items[0]->scout, a->each);
    }
    return a->lanes.items[0]->scout.lead_count != 0;
}

bool actors_open(realm *r) {
    for (size_t i = 0; i < r->actors.count; i++) {
        actor *a = r->actors.items[i];
        for (size_t p = 0; p < a->ports.count; p++) {
            if (!add_port(a, a->lanes.items[0], &a->ports.items[p])) {
                return false;
            }
        }
        put_ports(a, a->lanes.items[0]);
        a->watches = actor_watches(a);
        a->follows = actor_follows(a);
        if (!hold_pool_commands(a)) {
            return false;
        }
    }
    return true;
}

void actors_trim(realm *r) {
    for (size_t i = 0; i < r->actors.count; i++) {
        actor *a = r->actors.items[i];
        for (size_t k = 0; k < a->lanes.count; k++) {
            lane *l = a->lanes.items[k];
            queue_free(r->mem, &l->commands);
            for (size_t p = 0; p < l->ports.count; p++) {
                value_vec_trim(r->mem, &l->ports.items[p]->items);
            }
        }
        hold_pool_commands(a);
    }
}

void actors_free(realm *r) {
    for (size_t i = 0; i < r->actors.count; i++) {
        actor *a = r->actors.items[i];
        for (size_t k = 0; k < a->lanes.count; k++) {
            free_lane(a, a->lanes.items[k]);
        }
        for (size_t k = 0; k < a->live.count; k++) {
            if (a->live.items[k].kind == WEFT_ACCESS_ENTERED) {
                tracker_destroy(r->mem, a->live.items[k].state);
            }
        }
        ARRAY_FREE(r->mem, &a->lanes);
        ARRAY_FREE(r->mem, &a->live);
        ARRAY_FREE(r->mem, &a->ports);
        ARRAY_FREE(r->mem, &a->searches);
        ARRAY_FREE(r->mem, &a->readers);
        ARRAY_FREE(r->mem, &a->before_yield);
        ARRAY_FREE(r->mem, &a->during_yield);
        FREE(r->mem, actor, a, 1);
    }
    r->actors.count = 0;
}
