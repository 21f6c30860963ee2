#include "restore.h"

#include "../storage/hierarchy.h"
#include "../storage/names.h"
#include "../storage/verify.h"
#include "flat.h"

#include <float.h>
#include <stdio.h>

static bool restore_require(restorer *x, bool condition, const char *fault) {
    x->fault = condition ? x->fault : fault;
    return condition;
}

static converter *restore_converter(restorer *x, const saved_record *record, const weft_type *to) {
    static const weft_type tag_type = {.kind = WEFT_KIND_STRUCT};
    converter *r = &x->converters[record - x->archive->records.items];
    *r = (converter){.matcher = &x->matcher, .from = record->type, .to = to ? to : &tag_type};
    return r;
}

/* ---- Who has what ---- */

static bool was_required(const restorer *x, const saved_record *by, const saved_record *record) {
    for (size_t i = 0; record && i < by->required.count; i++) {
        if (saved_number_at(by->required, i) == (size_t)(record - x->archive->records.items)) {
            return true;
        }
    }
    return false;
}

/* Whether a prefab has gained a member since it was saved. If the save does not list its members, that is sure only of
 * a component that is new to the schema. */
static bool has_gained(const restorer *x, const saved_record *prefab, uint32_t member) {
    return !x->sources[member] || (prefab->required.count != 0 && !was_required(x, prefab, x->sources[member]));
}

/* The record of a prefab that the save has, or NULL for any other id. */
static const saved_record *saved_prefab(const restorer *x, size_t id) {
    return x->sources[id] && x->sources[id]->key.kind == KEY_PREFAB ? x->sources[id] : NULL;
}

static bool is_copied(const saved_record *record, const component_info *info) {
    return record->type && info->type && is_flat_and_unchanged(record->type, info->type);
}

/* Whether the saved values will set every byte of the component's cells. */
static bool is_copied_whole(const saved_record *record, const component_info *info) {
    if (info->shadowed || !is_copied(record, info)) {
        return false;
    }
    type_walk walk;
    walk_start(&walk, info->type, WALK_STATE);
    type_segment first = walk_take_segment(&walk, true);
    return !first.type && first.size == info->type->size;
}

static bool add_membership(restorer *x, uint32_t id, const saved_record *record) {
    component_store *c = &x->state->store.components[id];
    membership added = {c, record->entities,
                        .copied_whole = record == x->sources[id] && is_copied_whole(record, c->info)};
    return ARRAY_PUSH(x->archive->arena, &x->memberships, added);
}

/* An old requirement or member gives nothing, since an entity that lacks the component has had it removed on purpose.
 * Names are not listed, since they must be known before they can be added. */
static bool list_memberships(restorer *x) {
    const store_layout *layout = &x->state->layout->store;
    for (size_t id = 0; id < layout->component_count; id++) {
        x->sources[id] = match_record(&x->matcher, key_of_component(&layout->components[id]));
    }
    bool ok = true;
    for (uint32_t id = 0; ok && id < layout->component_count; id++) {
        const saved_record *record = id != NAME_ID ? x->sources[id] : NULL;
        const id_list *required = &layout->components[id].required;
        ok = !record || add_membership(x, id, record);
        for (size_t i = 0; ok && record && i < required->count; i++) {
            ok = was_required(x, record, x->sources[required->items[i]]) ||
                 add_membership(x, required->items[i], record);
        }
        const id_list *members = &layout->components[id].members;
        for (size_t i = 0; ok && saved_prefab(x, id) && i < members->count; i++) {
            ok = !has_gained(x, record, members->items[i]) || add_membership(x, members->items[i], record);
        }
    }
    return ok;
}

/* ---- Entities ---- */

/* Makes every saved slot, as if its handle had been reserved, and then frees those that were free. */
static bool restore_slots(restorer *x) {
    const weft_archive *a = x->archive;
    store *st = &x->state->store;
    if (!store_reserve_slots(st, a->generations.count, false)) {
        return false;
    }
    weft_slot *slots = st->entities.index.slots;
    saved_numbers generations = a->generations;
    for (size_t i = 0; i < generations.count; i++) {
        slots[i + 1] = (weft_slot){.generation = saved_number_at(generations, i)};
    }
    st->entities.index.count += generations.count;
    for (size_t i = a->free_slots.count; i-- != 0;) {
        free_list_push(&st->entities.free, slots, saved_number_at(a->free_slots, i));
    }
    return true;
}

static entity_run saved_entities(const restorer *x, size_t first, size_t end) {
    return (entity_run){x->archive->entities + first, sizeof(weft_entity), end - first};
}

#define NO_RUN ((saved_run){UINT32_MAX, UINT32_MAX})

/* The first run of a membership that ends after `position`, which never falls from one call to the next. */
static saved_run run_from(membership *m, size_t position) {
    while (m->next_run < m->entities.run_count && saved_run_at(m->entities, m->next_run).end <= position) {
        m->next_run++;
    }
    return m->next_run < m->entities.run_count ? saved_run_at(m->entities, m->next_run) : NO_RUN;
}

/* A sparse tag that these entities have and no others, as a prefab's mark often is, comes with their spawn. */
static void bundle_sparse_tags(restorer *x, bundle *b, size_t first, size_t end) {
    for (size_t i = 0; i < x->memberships.count; i++) {
        membership *m = &x->memberships.items[i];
        bool is_sparse_tag = m->component->info->sparse && !m->component->dense;
        if (is_sparse_tag && m->entities.run_count == 1 && m->entities.size == end - first &&
            saved_run_at(m->entities, 0).first == first) {
            bundle_put(b, m->component, NULL, 0);
            m->next_run++;
        }
    }
}

/* Each round spawns the entities up to the next place where some table component's run begins or ends. */
static bool spawn_entities(restorer *x) {
    store *st = &x->state->store;
    for (size_t first = 0, end; first < x->archive->entity_count; first = end) {
        bundle b = bundle_start(st);
        end = x->archive->entity_count;
        for (size_t i = 0; i < x->memberships.count; i++) {
            membership *m = &x->memberships.items[i];
            saved_run run = m->component->info->sparse ? NO_RUN : run_from(m, first);
            end = min_size(end, run.first > first ? run.first : run.end);
            if (run.first <= first) {
                bundle_put(&b, m->component, NULL, 0)->action = m->copied_whole ? BUNDLE_SKIP : BUNDLE_ADD;
            }
        }
        bundle_sparse_tags(x, &b, first, end);
        entity_run spawned = saved_entities(x, first, end);
        if (edit_spawn(st, &b, &spawned, NULL) != WEFT_OK) {
            return false;
        }
        ASSERT(first < end && spawned.count == end - first); /* there are no hooks to shorten the run */
    }
    return true;
}

static bool add_sparse_component(restorer *x, const membership *m) {
    store *st = &x->state->store;
    for (size_t i = m->next_run; i < m->entities.run_count; i++) {
        for (saved_run run = saved_run_at(m->entities, i); run.first < run.end;) {
            bundle b = bundle_start(st);
            b.exact = true;
            bundle_put(&b, m->component, NULL, 0);
            entity_run receivers = saved_entities(x, run.first, run.end);
            if (edit_add(st, &b, &receivers, false) != WEFT_OK) {
                return false;
            }
            run.first += (uint32_t)receivers.count;
        }
    }
    return true;
}

/* ---- Components ---- */

/* Goes through a saved set: `for (set_walk at = {.set = set}; next_in_set(x, &at);)`. */
typedef struct set_walk {
    saved_set set;
    size_t next_run;
    saved_run run;
    weft_entity entity;
} set_walk;

static inline bool next_in_set(const restorer *x, set_walk *at) {
    if (at->run.first == at->run.end) {
        if (at->next_run == at->set.run_count) {
            return false;
        }
        at->run = saved_run_at(at->set, at->next_run++);
    }
    at->entity = x->archive->entities[at->run.first++];
    return true;
}

/* Gives a prefab's entities its values for what it has gained of one member: the whole component, or new fields. */
static bool give_prefab_values(restorer *x, const component_info *prefab, size_t member) {
    store *st = &x->state->store;
    const saved_record *record = x->sources[prefab->id];
    component_store *c = &st->components[prefab->members.items[member]];
    const weft_type *type = c->info->type;
    if (!type) {
        return true;
    }
    const char *whole = prefab->prefab->type->initial;
    char *zeros = memory_alloc_zeroed(x->archive->arena, 2, type->size, type->align);
    if (!zeros) {
        return false;
    }
    const char *value = whole ? whole + prefab->prefab->members[member].offset : zeros;
    if (!has_gained(x, record, c->info->id)) {
        char *mixed = zeros + type->size;
        values_default(type, mixed, 1);
        if (!copy_new_fields(x->sources[c->info->id]->type, type, mixed, value)) {
            return true;
        }
        value = mixed;
    }
    for (set_walk at = {.set = record->entities}; next_in_set(x, &at);) {
        if (store_has(st, c, at.entity) && edit_add_one(st, c, at.entity, value, true) != WEFT_OK) {
            return false;
        }
    }
    return true;
}

static bool restore_name(restorer *x, weft_entity entity, converter *r, const unsigned char **bytes) {
    store *st = &x->state->store;
    component_store *c = &st->components[NAME_ID];
    entity_name name = {.text = weft_string_of("")};
    bool ok = (!r->from || converter_run(st->mem, r, bytes, &name)) &&
              restore_require(x, name.text.length != 0 && strlen(name.text.text) == name.text.length,
                              "a name is a line of text") &&
              restore_require(x, weft_entity_is_null(names_find_holder(st, &name, hierarchy_of(st, entity).parent)),
                              "no two entities share a name") &&
              edit_add_one(st, c, entity, &name, false) == WEFT_OK;
    values_drop(st->mem, c->info->type, &name, 1);
    return ok;
}

static bool restore_value(store *st, const component_store *c, row_ref at, converter *r, const unsigned char **bytes) {
    if (!c->info->type) {
        return converter_run(st->mem, r, bytes, &(char){0});
    }
    bool by_fields = c->info->component->by_fields;
    char *value = by_fields ? c->gathered : component_cell(c, at, 0);
    if (by_fields) {
        component_move_out(st->mem, c, at, value);
    }
    bool ok = converter_run(st->mem, r, bytes, value);
    stored_place(st->mem, c->info->type, value, 1);
    if (by_fields) {
        component_move_in(st->mem, c, at, value);
    }
    return ok;
}

/* Writes the bits of a set's entities in a bitset about `c`. */
static bool restore_bits(restorer *x, const component_store *c, uint32_t id, saved_set set, bool on) {
    store *st = &x->state->store;
    for (set_walk at = {.set = set}; next_in_set(x, &at);) {
        location place = store_locate(st, at.entity);
        if (!restore_require(x, component_in_row(c, place.table, place.row),
                             "only a component that is there has flags") ||
            !store_need_bitset(st, place.table, id)) {
            return false;
        }
        table_put_bit(place.table, id, place.row, on);
    }
    return true;
}

/* Gives each watcher's pending marks the value `on`. With `on`, the record's other entities lose theirs. A query that
 * is new to the schema keeps the marks that adding the component made, and so sees everything. */
static bool restore_marks(restorer *x, const component_store *c, const saved_record *record, bool on) {
    bool ok = true;
    for (size_t i = 0; ok && i < c->info->change_ids.count; i++) {
        uint32_t id = c->info->change_ids.items[i];
        state_key key = key_of_changes(&x->state->layout->store.ids.items[id]);
        const saved_reader *known = match_reader(&x->matcher, record, key);
        if (known) {
            ok = (!on || restore_bits(x, c, id, record->entities, false)) && restore_bits(x, c, id, known->pending, on);
        }
    }
    return ok;
}

/* Copies values of an unchanged flat type, for as many entities at a time as have neighbouring rows. */
static void copy_saved_values(restorer *x, const component_store *c, const saved_record *record) {
    flat_copy copy = {.bytes = (unsigned char *)record->values, .saved_size = record->type->size};
    for (size_t i = 0; i < record->entities.run_count; i++) {
        for (saved_run run = saved_run_at(record->entities, i); run.first < run.end;
             run.first += (uint32_t)copy.count) {
            const weft_entity *entities = x->archive->entities + run.first;
            location at = store_locate(&x->state->store, entities[0]);
            row_ref first = component_ref(c, at.table, at.row);
            const table *t = c->dense ? c->dense : at.table;
            size_t most = min_size(run.end - run.first, t->count - first.row);
            bool ends_agree = table_entities(t)[first.row + most - 1].index == entities[most - 1].index;
            size_t count = ends_agree && !c->dense ? most : 1; /* a table's rows are in the saved order */
            while (count < most && table_entities(t)[first.row + count].index == entities[count].index) {
                count++;
            }
            copy.count = count;
            flat_copy_component(copy, c, first);
            copy.bytes += count * copy.saved_size;
        }
    }
}

static bool restore_component(restorer *x, const component_store *c, const saved_record *record) {
    store *st = &x->state->store;
    converter *r = restore_converter(x, record, c->info->type);
    const unsigned char *bytes = record->values;
    bool is_name = c->info->id == NAME_ID;
    bool copies = is_copied(record, c->info);
    if (copies) {
        copy_saved_values(x, c, record);
    }
    for (set_walk at = {.set = record->entities}; !copies && (record->type || is_name) && next_in_set(x, &at);) {
        if (!(is_name ? restore_name(x, at.entity, r, &bytes)
                      : restore_value(st, c, store_ref(st, c, at.entity), r, &bytes))) {
            return false;
        }
    }
    changes_compare_all(st, c); /* which brings the shadows up to date */
    if (!c->info->component->toggle) {
        r->losses[WEFT_LOSS_TOGGLE] = record->disabled.size;
    } else if (!restore_bits(x, c, c->info->disabled_id, record->disabled, true)) {
        return false;
    }
    return restore_marks(x, c, record, true);
}

/* Takes back the comparison of the values that the host had written through pointers, so that it is made anew. */
static bool restore_uncompared(restorer *x, component_store *c) {
    store *st = &x->state->store;
    const saved_record *record = c->info->shadowed ? match_record(&x->matcher, key_of_uncompared(c->info)) : NULL;
    if (!record || !record->type) {
        return true;
    }
    converter *r = restore_converter(x, record, c->info->type);
    const unsigned char *bytes = record->values;
    bool ok = true;
    for (set_walk at = {.set = record->entities}; ok && next_in_set(x, &at);) {
        ok = restore_require(x, store_has(st, c, at.entity), "only a component that is there has flags") &&
             restore_value(st, c, shadow_ref(c, store_ref(st, c, at.entity)), r, &bytes);
    }
    changes_expose(st, c, NULL, 0);
    return ok && restore_marks(x, c, record, false);
}

static bool restore_store(restorer *x) {
    store *st = &x->state->store;
    bool ok = list_memberships(x) && restore_slots(x) && spawn_entities(x);
    for (size_t i = 0; ok && i < x->memberships.count; i++) {
        const membership *m = &x->memberships.items[i];
        ok = !m->component->info->sparse || add_sparse_component(x, m);
    }
    for (size_t id = 0; id < st->layout->component_count; id++) {
        for (size_t i = 0; ok && saved_prefab(x, id) && i < st->components[id].info->members.count; i++) {
            ok = give_prefab_values(x, st->components[id].info, i);
        }
    }
    for (size_t id = 0; ok && id < st->layout->component_count; id++) {
        component_store *c = &st->components[id];
        ok = !x->sources[id] || (restore_component(x, c, x->sources[id]) && restore_uncompared(x, c));
    }
    return ok;
}

/* ---- Singletons and events ---- */

static bool is_sound_time(double seconds) {
    return seconds >= 0 && seconds <= DBL_MAX;
}

static bool keeps_sound_time(const singleton *c) {
    if (c->info->kind == SINGLETON_CLOCK) {
        const world_clock *clock = c->value;
        return is_sound_time(clock->elapsed) && is_sound_time(clock->owed) && is_sound_time((double)clock->dt);
    }
    const system_state *state = c->info->kind == SINGLETON_SYSTEM ? c->value : NULL;
    return !state || (is_sound_time(state->owed) && is_sound_time(state->since) &&
                      is_sound_time((double)state->interval) && (state->interval_set || state->interval == 0));
}

static bool restore_singleton(restorer *x, singleton *c) {
    memory *mem = x->state->mem;
    const saved_record *record = match_record(&x->matcher, key_of_singleton(c->info));
    if (record && record->count == 0 && (c->info->starts_absent || c->info->kind == SINGLETON_CHANGE)) {
        singleton_remove(mem, c);
    }
    if (!record || record->count == 0) {
        return true;
    }
    const unsigned char *bytes = record->values;
    bool ok = (c->present || singleton_assign(mem, c, NULL)) &&
              converter_run(mem, restore_converter(x, record, c->info->type), &bytes, c->value);
    stored_place(mem, c->info->type, c->value, c->present);
    return ok && restore_require(x, keeps_sound_time(c), "times are finite and not negative");
}

/* A system that is new to a queue starts with the next event to be published. */
static bool restore_event_queue(restorer *x, event_queue *q) {
    memory *mem = x->state->mem;
    const saved_record *record = match_record(&x->matcher, key_of_event_queue(q->info));
    if (!record) {
        return true;
    }
    const weft_type *type = q->info->event->type;
    converter *r = restore_converter(x, record, type);
    const unsigned char *bytes = record->values;
    for (size_t i = 0; i < record->count; i++) {
        value_vec *p = i < record->published ? &q->published : &q->staged;
        if (!value_vec_push(mem, p, type->initial, 1) || !converter_run(mem, r, &bytes, p->room.cursor - type->size)) {
            return false;
        }
    }
    event_bus_note(&x->state->events, q);
    q->recent = record->recent;
    for (size_t i = 0; i < q->info->readers.count; i++) {
        const saved_reader *known = match_reader(&x->matcher, record, key_of_reader(q->info->readers.items[i]));
        q->readers[i].next = known ? known->next : record->published;
    }
    return true;
}

bool restore_state(restorer *x) {
    world_state *state = x->state;
    ASSERT(state->store.entities.alive == 0);
    x->converters = NEW(x->archive->arena, converter, x->archive->records.count);
    x->sources = NEW(x->archive->arena, const saved_record *, state->layout->store.component_count);
    state->events.muted = true;
    bool ok = x->converters && x->sources && restore_store(x);
    state->events.muted = false;
    for (size_t i = 0; ok && i < state->layout->singletons.count; i++) {
        ok = restore_singleton(x, &state->singletons[i]);
    }
    for (size_t i = 0; ok && i < state->events.count; i++) {
        ok = restore_event_queue(x, &state->events.queues[i]);
    }
    if (!ok || atomic_load(&state->mem->refused)) { /* a shadow reports its failure in no other way */
        return false;
    }
    x->fault = store_verify_hierarchy(&state->store); /* the edits that built the rest have kept it sound */
    ASSERT(x->fault || !store_verify(&state->store));
    return !x->fault &&
           (!has_links(x->links) || apply_new_policies(state, x->links, x->converters, x->archive->records.count));
}

/* ---- What was not kept ---- */

bool restore_is_foreign(const restorer *x) {
    const weft_archive *a = x->archive;
    bool declares = false;
    for (size_t i = 0; i < a->records.count; i++) {
        const saved_key *key = &a->records.items[i].key;
        if (strcmp(key->module, a->project) == 0) {
            if (key->claimed) {
                return false;
            }
            declares = true;
        }
    }
    return declares && strcmp(a->project, x->matcher.project) != 0;
}

/* The rest is bookkeeping about systems, which goes with them. */
static bool holds_game_data(key_kind kind) {
    return kind <= KEY_POOL || kind == KEY_RESOURCE || kind == KEY_LOCAL || kind == KEY_EVENT || kind == KEY_STATE ||
           kind == KEY_SCOPE;
}

/* Adds a record's name to a path that has MESSAGE_SIZE bytes. */
static void append_record_name(const restorer *x, const saved_key *key, char *path) {
    bool own = strcmp(key->module, x->archive->project) == 0;
    size_t used = strlen(path);
    (void)snprintf(path + used, MESSAGE_SIZE - used, "%s%s%s%s%s%s%s", used != 0 ? "." : "", own ? "" : key->module,
                   own ? "" : ".", key->name, key->part[0] != 0 ? "." : "", key->part,
                   key->kind == KEY_LOCAL ? ".local" : "");
}

/* Where a save does not list a prefab's members, one that all its entities lack may be new, or have been removed. */
static void report_doubtful_members(const restorer *x, const component_info *prefab,
                                    void (*tell)(void *user, const weft_loss *loss), void *user) {
    const store *st = &x->state->store;
    const saved_record *record = x->sources[prefab->id];
    for (size_t i = 0; record->required.count == 0 && record->entities.size != 0 && i < prefab->members.count; i++) {
        bool any_has_it = false;
        for (set_walk at = {.set = record->entities}; !any_has_it && next_in_set(x, &at);) {
            any_has_it = store_has(st, &st->components[prefab->members.items[i]], at.entity);
        }
        if (!any_has_it) {
            char path[MESSAGE_SIZE] = "";
            append_record_name(x, &record->key, path);
            append_record_name(x, &x->sources[prefab->members.items[i]]->key, path);
            tell(user, &(weft_loss){WEFT_LOSS_NOT_ADDED, path, record->entities.size});
        }
    }
}

void restore_report(const restorer *x, void (*tell)(void *user, const weft_loss *loss), void *user) {
    for (size_t i = 0; i < x->archive->records.count; i++) {
        const saved_record *record = &x->archive->records.items[i];
        if (holds_game_data(record->key.kind)) {
            char path[MESSAGE_SIZE] = "";
            append_record_name(x, &record->key, path);
            converter nowhere = {.losses[WEFT_LOSS_REMOVED] = record->count};
            converter_report(record->key.claimed ? &x->converters[i] : &nowhere, path, tell, user);
        }
    }
    for (size_t id = 0; id < x->state->layout->store.component_count; id++) {
        if (saved_prefab(x, id)) {
            report_doubtful_members(x, x->state->store.components[id].info, tell, user);
        }
    }
}
