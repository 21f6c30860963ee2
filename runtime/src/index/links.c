#include "links.h"

#include "../storage/hierarchy.h"

/* ---- Finding the holders that are due ---- */

typedef struct key_giver {
    link_index *index;
    bool due;
    bool failed;
} key_giver;

static bool give_target(void *user, const link_field *link, weft_entity target) {
    (void)link;
    key_giver *giver = user;
    giver->due = giver->due || !store_alive(&giver->index->set->state->store, target);
    giver->failed = giver->failed || !entity_map_give(&giver->index->values.map, key_of_entity(&target));
    return false;
}

/* Most components have one link, which is a plain entity field. */
static bool assign_targets(value_index *values, weft_entity holder, row_ref at) {
    key_giver giver = {.index = (link_index *)values};
    const key_field *field = values->fields;
    const weft_entity *only = values->scalars ? (const weft_entity *)(void *)key_field_at(field, at) : NULL;
    if (only && store_alive(&values->base.state->store, *only)) {
        return entity_map_assign_key(&values->map, holder, key_of_entity(only));
    }
    for (const link_field *link = giver.index->links; link; link = link->next) {
        link_field_visit(link, key_field_at(field++, at), give_target, &giver);
    }
    return !giver.failed && (!giver.due || ARRAY_PUSH(values->map.mem, &giver.index->due, holder)) &&
           entity_map_assign(&values->map, holder);
}

static bool is_target(const link_set *set, weft_entity entity) {
    for (size_t i = 0; i < set->components.count; i++) {
        if (entity_map_has(&link_index_at(set, i)->values.map, key_of_entity(&entity))) {
            return true;
        }
    }
    return false;
}

/* A link that its index has not met yet is found to be dead when it does. */
void links_note_death(link_set *set, weft_entity entity) {
    set->died = true;
    if (is_target(set, entity) && !ARRAY_PUSH(set->state->mem, &set->targets, entity)) {
        indexes_release(&set->components);
    }
}

static void hear_deaths(void *user, const change *made) {
    for (size_t i = 0; made->kind == CHANGE_DESTROY && i < made->count; i++) {
        links_note_death(user, made->entities[i]);
    }
}

static bool append_entities(memory *mem, entity_list *list, const weft_entity *items, size_t count) {
    if (count == 0 || !ARRAY_RESERVE(mem, list, count)) {
        return count == 0;
    }
    memcpy(list->items + list->count, items, count * sizeof *items);
    list->count += count;
    return true;
}

static bool find_due_holders(link_set *set) {
    bool ok = true;
    for (size_t i = 0; ok && i < set->components.count; i++) {
        value_index *index = &link_index_at(set, i)->values;
        ok = write_log_is_empty(&index->base.log) || index_refresh(&index->base, NULL);
        for (size_t k = 0; ok && k < set->targets.count; k++) {
            map_key key = key_of_entity(&set->targets.items[k]);
            ok = entity_map_sort_key(&index->map, key);
            weft_entity_span holders = ok ? entity_map_find(&index->map, key) : (weft_entity_span){NULL, 0};
            ok = ok && append_entities(set->state->mem, &link_index_at(set, i)->due, holders.items, holders.count);
        }
    }
    set->targets.count = 0;
    return ok;
}

static size_t count_due(const link_set *set) {
    size_t count = 0;
    for (size_t i = 0; i < set->components.count; i++) {
        count += link_index_at(set, i)->due.count;
    }
    return count;
}

void links_limit_destroys(link_set *set, entity_run *run) {
    size_t count = 1;
    if (run->count > 1 && !find_due_holders(set)) {
        links_release(set);
    } else if (run->count > 1 && count_due(set) == 0) {
        while (count < run->count && !is_target(set, run_entity(*run, count - 1))) {
            count++;
        }
    }
    run->count = count;
}

/* ---- Applying policies ---- */

/* A slot has the generation of its next owner, so a handle with a lower one has had its life. */
static bool is_dead(const link_set *set, weft_entity target) {
    const weft_entity_index *slots = &set->state->store.entities.index;
    if (set->none_queued) {
        return !entities_find(slots, target);
    }
    return target.index < slots->count && target.generation < slots->slots[target.index].generation;
}

/* What the links of a value call for. The policies are numbered from the mildest. */
typedef struct verdict {
    const link_set *set;
    weft_on_death policy;
    bool unsure; /* some handle is neither alive nor known to be dead */
} verdict;

static bool judge_target(void *user, const link_field *link, weft_entity target) {
    verdict *v = user;
    if (is_dead(v->set, target)) {
        v->policy = link->field->on_death > v->policy ? link->field->on_death : v->policy;
    } else {
        v->unsure = v->unsure || !store_alive(&v->set->state->store, target);
    }
    return false;
}

/* Counts the dead handles that have the verdict's policy, and takes them if that is to clear them. */
static bool take_target(void *user, const link_field *link, weft_entity target) {
    const verdict *v = user;
    bool taken = link->field->on_death == v->policy && is_dead(v->set, target);
    if (taken && link->taken) {
        ++*link->taken;
    }
    return taken && v->policy == WEFT_ON_DEATH_CLEAR;
}

/* Leaves the holder's value in the index's `scratch`, borrowed. */
static verdict judge_holder(const link_index *index, weft_entity holder) {
    verdict v = {.set = index->set};
    location at = store_locate(&index->set->state->store, holder);
    if (at.table && component_in_row(index->component, at.table, at.row)) {
        component_gather(index->component, component_ref(index->component, at.table, at.row), index->scratch);
        link_fields_visit(index->applied, index->scratch, judge_target, &v);
    }
    return v;
}

/* To clear its links, a borrowed value first gets lists of its own, which the caller drops. */
static bool take_targets(verdict v, const link_field *links, const weft_type *type, char *value) {
    if (v.policy == WEFT_ON_DEATH_CLEAR && type->owns && !values_own(v.set->state->mem, type, value, 1)) {
        return false;
    }
    link_fields_visit(links, value, take_target, &v);
    return true;
}

static bool clear_resource_links(const link_set *set, const linked_resource *r) {
    memory *mem = set->state->mem;
    const weft_type *type = r->resource->info->type;
    verdict v = {.set = set};
    if (r->resource->present) {
        singleton_settle(mem, r->resource, NULL);
        link_fields_visit(r->applied, r->resource->value, judge_target, &v);
    }
    if (v.policy == WEFT_ON_DEATH_KEEP) {
        return true;
    }
    memcpy(r->scratch, r->resource->value, type->size);
    bool ok = take_targets(v, r->applied, type, r->scratch) && singleton_assign(mem, r->resource, r->scratch);
    values_drop(mem, type, r->scratch, 1);
    return ok;
}

enum { HOLDERS_AHEAD = 32 };

/* Who else seems due depends on when the index was refreshed, so only a holder of a dead handle stays due. One that is
 * to be destroyed gets its turn at once, so that it comes before any other turn of that holder's. */
static bool confirm_due(link_set *set, uint32_t place) {
    link_index *index = link_index_at(set, place);
    entity_list *due = &index->due;
    size_t kept = 0;
    for (size_t i = 0; i < due->count; i++) {
        for (unsigned depth = 0; i % HOLDERS_AHEAD == 0 && depth < 2; depth++) {
            for (size_t k = i; k < min_size(i + HOLDERS_AHEAD, due->count); k++) {
                value_index_prefetch(&index->values, due->items[k].index, depth != 0);
            }
        }
        weft_entity holder = due->items[i];
        verdict v = judge_holder(index, holder);
        if (v.unsure && !ARRAY_PUSH(set->state->mem, &index->waiting, holder)) {
            return false;
        }
        if (v.policy == WEFT_ON_DEATH_DESTROY) {
            set->turns.items[set->turns.count++] = (weft_entity){holder.index, place};
        } else if (v.policy != WEFT_ON_DEATH_KEEP) {
            due->items[kept++] = holder;
        }
    }
    due->count = kept;
    return true;
}

static bool list_turns(link_set *set) {
    memory *mem = set->state->mem;
    entity_list *turns = &set->turns;
    turns->count = 0;
    bool ok = ARRAY_RESERVE(mem, turns, count_due(set)) && ARRAY_RESERVE(mem, &set->spare, count_due(set));
    for (uint32_t place = 0; ok && place < set->components.count; place++) {
        ok = confirm_due(set, place);
    }
    for (uint32_t place = 0; ok && place < set->components.count; place++) {
        for (entity_list *due = &link_index_at(set, place)->due; due->count != 0;) {
            turns->items[turns->count++] = (weft_entity){due->items[--due->count].index, place};
        }
    }
    entities_sort(turns->items, turns->count, set->spare.items);
    return ok;
}

static weft_entity holder_of_turn(const link_set *set, weft_entity turn) {
    return (weft_entity){turn.index, set->state->store.entities.index.slots[turn.index].generation};
}

/* Applies the verdict on the holder of the first of `*count` turns, and sets that to the number that it dealt with. The
 * holders that follow with the same verdict join a run, which an edit cuts short wherever that could show. */
static weft_status apply_verdict(const link_index *index, verdict v, const weft_entity *turns, size_t *count) {
    store *st = &index->set->state->store;
    const weft_type *type = index->component->info->type;
    weft_entity holders[HOLDERS_AHEAD] = {holder_of_turn(index->set, turns[0])};
    entity_run run = run_of_one(holders);
    if (!take_targets(v, index->applied, type, index->scratch)) {
        return WEFT_NO_MEMORY;
    }
    for (; v.policy != WEFT_ON_DEATH_CLEAR && run.count < *count; run.count++) {
        holders[run.count] = holder_of_turn(index->set, turns[run.count]);
        if (turns[run.count].generation != turns[0].generation ||
            judge_holder(index, holders[run.count]).policy != v.policy) {
            break;
        }
    }
    if (v.policy == WEFT_ON_DEATH_CLEAR && edit_set_in_place(st, index->component, holders[0], index->scratch)) {
        *count = 1;
        return WEFT_OK;
    }
    bundle b = bundle_start(st);
    bundle_put(&b, index->component, index->scratch, 0);
    weft_status status = v.policy == WEFT_ON_DEATH_DESTROY  ? hierarchy_destroy(st, &run)
                         : v.policy == WEFT_ON_DEATH_REMOVE ? edit_remove(st, &b, &run)
                                                            : edit_add(st, &b, &run, true);
    if (v.policy == WEFT_ON_DEATH_CLEAR && type->owns) {
        values_drop(st->mem, type, index->scratch, 1);
    }
    *count = run.count;
    return status;
}

/* Earlier turns and their hooks may have changed a holder, so it is judged again. Those that become due meanwhile have
 * the next round. Offering twice what an edit last took bounds the judging that is wasted. A load counts what
 * it takes from each holder, so it makes no runs. */
static bool apply_round(link_set *set, const policy_run *how) {
    bool ok = list_turns(set);
    for (size_t i = 0, count = HOLDERS_AHEAD; ok && i < set->turns.count; i += count) {
        const weft_entity *turn = &set->turns.items[i];
        const link_index *index = link_index_at(set, turn->generation);
        verdict v = judge_holder(index, holder_of_turn(set, *turn));
        if (v.policy == WEFT_ON_DEATH_KEEP || (i != 0 && weft_entity_equal(turn[0], turn[-1]))) {
            count = 1;
            continue;
        }
        count = how->after ? min_size(min_size(2 * count, HOLDERS_AHEAD), set->turns.count - i) : 1;
        ok = apply_verdict(index, v, turn, &count) == WEFT_OK;
        if (how->after) {
            how->after(how->user);
        }
    }
    return ok;
}

/* Hooks that multiply the holders would run out of memory long before they ran out of rounds. */
enum { RUNAWAY_HOLDERS = 1 << 20 };

/* Unless hooks write dead handles, each round but the last kills an entity that was alive at the start. */
static weft_status apply_rounds(link_set *set, const policy_run *how) {
    const entity_allocator *entities = &set->state->store.entities;
    size_t alive = entities->alive;
    for (size_t rounds = 0; find_due_holders(set); rounds++) {
        if (count_due(set) == 0) {
            return WEFT_OK;
        }
        if (rounds > alive + how->spare_rounds || entities->alive > 4 * alive + RUNAWAY_HOLDERS) {
            return WEFT_ENDLESS_HOOKS;
        }
        if (!apply_round(set, how)) {
            break;
        }
    }
    return WEFT_NO_MEMORY;
}

weft_status links_apply(link_set *set, policy_run how) {
    set->none_queued = how.none_queued;
    bool ok = true;
    for (size_t i = 0; ok && how.none_queued && i < set->components.count; i++) {
        link_index *index = link_index_at(set, i);
        ok = append_entities(set->state->mem, &index->due, index->waiting.items, index->waiting.count);
        index->waiting.count = 0;
    }
    weft_status status = ok ? apply_rounds(set, &how) : WEFT_NO_MEMORY;
    for (const linked_resource *r = set->resources; r != set->resources + set->resource_count; r++) {
        status = clear_resource_links(set, r) || status != WEFT_OK ? status : WEFT_NO_MEMORY;
    }
    set->died = false;
    if (status != WEFT_OK) {
        links_release(set);
    }
    return status;
}

/* ---- Setting up ---- */

/* The tables that a schema would have for an index of a component's link fields, whether active and enabled or not. */
typedef struct link_tables {
    weft_index index;
    weft_query query;
    weft_term term;
} link_tables;

static bool lay_out_component(memory *mem, link_layout *layout, store_layout *stored, const weft_component *component) {
    static const index_kind kind = {sizeof(link_index), value_index_init, value_index_update, value_index_release,
                                    .lists_entities = true};
    const link_field *first = link_fields_of(mem, component->type);
    if (!first) {
        return true;
    }
    link_tables *tables = NEW(mem, link_tables, 1);
    weft_index_field *fields = NEW(mem, weft_index_field, component->type->field_count);
    if (!tables || !fields) {
        return false;
    }
    tables->term = (weft_term){component, WEFT_ROLE_READ};
    tables->query =
        (weft_query){component->label.name, &tables->term, 1, .entities = WEFT_MATCH_ALL, .components = WEFT_MATCH_ALL};
    tables->index = (weft_index){component->label, component, fields, .query = &tables->query};
    for (const link_field *link = first; link; link = link->next) {
        fields[tables->index.field_count++] =
            (weft_index_field){link->field->label.name, link->field->type, link->field->offset};
    }
    return index_layout_add(mem, &layout->components, stored, &kind, &tables->index);
}

bool link_layout_init(memory *mem, link_layout *layout, state_layout *state) {
    bool ok = true;
    for (size_t id = 0; ok && id < state->store.component_count; id++) {
        ok = lay_out_component(mem, layout, &state->store, state->store.components[id].component);
    }
    for (size_t i = 0; ok && i < state->singletons.count; i++) {
        const singleton_info *info = state->singletons.items[i];
        ok = !resource_of(info) || !info->type->has_links || ARRAY_PUSH(mem, &layout->resources, info);
    }
    return ok;
}

link_set *links_create(const link_layout *layout, world_state *state) {
    memory *fixed = &state->fixed.memory;
    link_set *set = NEW(fixed, link_set, 1);
    linked_resource *resources = NEW(fixed, linked_resource, layout->resources.count);
    if (!set || !resources || !indexes_init(&set->components, &layout->components, state)) {
        return NULL;
    }
    set->state = state;
    set->resources = resources;
    for (size_t i = 0; i < set->components.count; i++) {
        link_index *index = link_index_at(set, i);
        index->values.assign_keys = assign_targets;
        index->values.map.piece_count = 0; /* each key is one target, however many fields there are */
        index->set = set;
        index->component = query_term(index->values.base.query, 0);
        const weft_type *type = index->component->info->type;
        index->links = index->applied = link_fields_of(fixed, type);
        index->scratch = memory_alloc_zeroed(fixed, 1, type->size, type->align);
    }
    for (; set->resource_count < layout->resources.count; set->resource_count++) {
        const singleton_info *info = layout->resources.items[set->resource_count];
        *resources++ = (linked_resource){&state->singletons[info->index], link_fields_of(fixed, info->type),
                                         memory_alloc_zeroed(fixed, 1, info->type->size, info->type->align)};
    }
    if (atomic_load(&fixed->refused)) {
        return NULL;
    }
    state->store.listeners.observed |= CHANGE_BIT(CHANGE_DESTROY);
    listeners_add(&state->store.listeners, (listener){.notify = hear_deaths, .user = set, .ignores_values = true});
    return set;
}

void links_release(link_set *set) {
    if (!set) {
        return;
    }
    memory *mem = set->state->mem;
    indexes_release(&set->components);
    for (size_t i = 0; i < set->components.count; i++) {
        ARRAY_FREE(mem, &link_index_at(set, i)->due);
        ARRAY_FREE(mem, &link_index_at(set, i)->waiting);
    }
    ARRAY_FREE(mem, &set->targets);
    ARRAY_FREE(mem, &set->turns);
    ARRAY_FREE(mem, &set->spare);
}
