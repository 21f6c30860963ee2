#include "restore.h"

#include "../frame/gate.h"
#include "../storage/changes.h"
#include "../storage/names.h"
#include "../storage/verify.h"

#include <float.h>
#include <stdio.h>

static bool restore_require(restorer *x, bool condition, const char *fault) {
    x->fault = condition ? x->fault : fault;
    return condition;
}

static converter *restore_converter(restorer *x, const saved_record *record, const weft_type *to) {
    static const weft_type tag_type = {.kind = WEFT_KIND_STRUCT};
    converter *r = &x->converters[record - x->archive->records.items];
    *r = (converter){.from = record->type, .to = to ? to : &tag_type};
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

/* An old requirement grants nothing, since an entity that lacks the component has had it removed on purpose. */
static bool restore_sources(restorer *x) {
    const store *st = &x->realm->store;
    for (size_t id = 0; id < st->storage_count; id++) {
        x->sources[id] = match_record(&x->matcher, key_of_storage(&st->storages[id]));
    }
    for (size_t id = 0; id < st->storage_count; id++) {
        for (size_t i = 0; x->sources[id] && i < st->storages[id].required.count; i++) {
            grant g = {st->storages[id].required.items[i], x->sources[id]->entities};
            if (!was_required(x, x->sources[id], x->sources[storage_id(g.storage)]) &&
                !ARRAY_PUSH(st->mem, &x->grants, g)) {
                return false;
            }
        }
    }
    return true;
}

static void include_carriers(restorer *x, saved_set set) {
    for (size_t i = 0; i < set.run_count; i++) {
        for (saved_run run = saved_run_at(set, i); run.first < run.end; run.first++) {
            x->carriers[run.first / 64] |= (uint64_t)1 << (run.first % 64);
        }
    }
}

static void gather_carriers(restorer *x, const storage *s) {
    if (x->sources[storage_id(s)]) {
        include_carriers(x, x->sources[storage_id(s)]->entities);
    }
    for (size_t i = 0; i < x->grants.count; i++) {
        if (x->grants.items[i].storage == s) {
            include_carriers(x, x->grants.items[i].receivers);
        }
    }
}

/* Takes the next gathered position out of the working space, which a whole walk leaves empty. */
static bool take_carrier(restorer *x, size_t *position) {
    for (size_t word = *position / 64; word < words_for(x->archive->entity_count); word++) {
        if (x->carriers[word] != 0) {
            *position = word * 64 + weft_lowest_bit(x->carriers[word]);
            x->carriers[word] &= x->carriers[word] - 1;
            return true;
        }
    }
    return false;
}

/* ---- Slots and rows ---- */

static bool restore_slots(restorer *x) {
    const weft_archive *a = x->archive;
    entity_slots *all = &x->realm->store.entities;
    if (!entities_reserve(a->mem, all, a->generations.count, false)) {
        return false;
    }
    all->promised = a->generations.count;
    entities_settle(a->mem, all);
    for (size_t i = 0; i < a->generations.count; i++) {
        all->directory.slots[i + 1].generation = saved_number_at(a->generations, i);
    }
    for (size_t i = a->free_slots.count; i-- != 0;) {
        free_list_push(&all->free, all->directory.slots, saved_number_at(a->free_slots, i));
    }
    return true;
}

/* The entities with one set of table components: those of `parent`, and `id`. The first cohort has none. */
typedef struct cohort {
    uint32_t parent;
    uint32_t id;
    uint32_t depth;
    uint32_t newest_child;
    uint32_t size;
    table *home;
} cohort;

typedef ARRAY(cohort) cohort_tree;

/* Moves each carrier of a component down to the child of its cohort that has it. */
static bool split_cohorts(restorer *x, cohort_tree *tree, uint32_t *cohort_at, const storage *s) {
    gather_carriers(x, s);
    for (size_t position = 0; take_carrier(x, &position);) {
        uint32_t parent = cohort_at[position];
        uint32_t child = tree->items[parent].newest_child;
        if (child == 0 || tree->items[child].id != storage_id(s)) {
            cohort fresh = {.parent = parent, .id = storage_id(s), .depth = tree->items[parent].depth + 1};
            if (tree->count == UINT32_MAX || !ARRAY_PUSH(x->archive->mem, tree, fresh)) {
                return false;
            }
            child = tree->items[parent].newest_child = (uint32_t)tree->count - 1;
        }
        tree->items[parent].size--;
        tree->items[child].size++;
        cohort_at[position] = child;
    }
    return true;
}

/* The cells are zeroed, so that the table can be freed before they have their values. */
static bool house_cohort(store *st, const cohort_tree *tree, cohort *c) {
    for (const cohort *at = c; at->depth != 0; at = &tree->items[at->parent]) {
        st->signature.items[at->depth - 1] = at->id;
    }
    c->home = store_table(st, st->signature.items, c->depth);
    if (!c->home || !table_reserve(&st->blocks, c->home, c->size)) {
        return false;
    }
    for (size_t column = 1; c->home->owns && column < c->home->column_count; column++) {
        memset(c->home->columns[column], 0, (size_t)c->size * c->home->shapes[column].size);
    }
    return true;
}

static bool restore_rows(restorer *x) {
    const weft_archive *a = x->archive;
    store *st = &x->realm->store;
    cohort_tree tree = {0};
    uint32_t *cohort_at = NEW(a->mem, uint32_t, a->entity_count);
    bool ok = cohort_at && ARRAY_PUSH(a->mem, &tree, ((cohort){.size = a->entity_count}));
    for (size_t id = 0; ok && id < st->storage_count; id++) {
        ok = st->storages[id].is_sparse || split_cohorts(x, &tree, cohort_at, &st->storages[id]);
    }
    for (size_t position = 0; ok && position < a->entity_count; position++) {
        cohort *c = &tree.items[cohort_at[position]];
        ok = c->home || house_cohort(st, &tree, c);
        if (ok) {
            weft_slot *slot = &st->entities.directory.slots[a->entities[position].index];
            slot->table = c->home->id;
            slot->row = table_append(c->home, a->entities[position]);
            st->entities.alive++;
        }
    }
    ARRAY_FREE(a->mem, &tree);
    FREE(a->mem, uint32_t, cohort_at, a->entity_count);
    return ok;
}

/* ---- Components ---- */

/* Gives an entity a component, as newly added, with the next saved value if there is a converter and else the default.
 */
static bool restore_value(store *st, storage *s, weft_entity entity, converter *r, const unsigned char **bytes) {
    const weft_slot *slot = store_slot(st, entity);
    table *t = slot_table(st, slot);
    char no_value = 0;
    if ((s->is_sparse && !store_need_plane(st, t, storage_id(s))) ||
        (s->dense && !sparse_reserve(&st->blocks, s, 1, (size_t)entity.index + 1)) ||
        (s->type && !value_copy(st->mem, s->type, s->sample, NULL))) {
        return false;
    }
    bool ok = !r || converter_run(st->mem, r, bytes, s->type ? s->sample : &no_value);
    if (s->is_sparse) {
        table_put(t, storage_id(s), slot->row, true);
        s->carriers++;
    }
    if (s->dense) {
        sparse_insert(s, entity);
    }
    spot_write(s, storage_spot(s, t, slot->row), s->sample);
    changes_mark_added(st, s, t, slot->row);
    return ok;
}

/* Writes the bits of a set's entities on a plane about `s`. */
static bool restore_plane(restorer *x, const storage *s, uint32_t id, saved_set set, bool on) {
    store *st = &x->realm->store;
    for (size_t i = 0; i < set.run_count; i++) {
        for (saved_run run = saved_run_at(set, i); run.first < run.end; run.first++) {
            const weft_slot *slot = store_slot(st, x->archive->entities[run.first]);
            table *t = slot_table(st, slot);
            if (!restore_require(x, storage_in_row(s, t, slot->row), "only a component that is there has flags") ||
                !store_need_plane(st, t, id)) {
                return false;
            }
            table_put(t, id, slot->row, on);
        }
    }
    return true;
}

/* A query that is new to the schema keeps the marks that restore_value made, and so sees everything. */
static bool restore_flags(restorer *x, const storage *s, const saved_record *record) {
    bool ok = !s->component->toggle || restore_plane(x, s, s->off_plane, record->disabled, true);
    for (size_t i = 0; ok && i < s->watches.count; i++) {
        watch w = s->watches.items[i];
        const saved_reader *known = match_reader(&x->matcher, record, key_of_watch(&x->realm->store, w));
        ok = !known || (restore_plane(x, s, w.plane, record->entities, false) &&
                        restore_plane(x, s, w.plane, known->pending, true));
    }
    return ok;
}

static bool restore_component(restorer *x, storage *s) {
    const saved_record *record = x->sources[storage_id(s)];
    converter *r = record ? restore_converter(x, record, s->type) : NULL;
    const unsigned char *bytes = record ? record->values : NULL;
    size_t run_count = record && record->type ? record->entities.run_count : 0;
    size_t run = 0;
    gather_carriers(x, s);
    for (size_t position = 0; take_carrier(x, &position);) {
        run += run < run_count && position >= saved_run_at(record->entities, run).end ? 1 : 0;
        bool saved = run < run_count && position >= saved_run_at(record->entities, run).first;
        if (!restore_value(&x->realm->store, s, x->archive->entities[position], saved ? r : NULL, &bytes)) {
            return false;
        }
    }
    if (r && !s->component->toggle) {
        r->losses[WEFT_LOSS_TOGGLE] = record->disabled.size;
    }
    return !record || restore_flags(x, s, record);
}

static bool restore_names(restorer *x) {
    store *st = &x->realm->store;
    const table *dense = st->name->dense;
    for (size_t row = 0; row < dense->count; row++) {
        weft_string name = ((const entity_name *)dense->columns[1])[row].text;
        if (!restore_require(x, name.length != 0 && strlen(name.text) == name.length, "a name is a line of text")) {
            return false;
        }
    }
    return names_reserve(st, dense->count) && restore_require(x, names_rebuild(st), "no two entities share a name");
}

/* ---- Cells and channels ---- */

static bool is_sound_time(double seconds) {
    return seconds >= 0 && seconds <= DBL_MAX;
}

static bool keeps_sound_time(const cell *c) {
    if (c->kind == CELL_CLOCK) {
        const world_clock *clock = c->value;
        return is_sound_time(clock->elapsed) && is_sound_time(clock->owed) && is_sound_time((double)clock->dt);
    }
    const system_state *state = c->kind == CELL_SYSTEM ? c->value : NULL;
    return !state || (is_sound_time(state->owed) && is_sound_time(state->since));
}

static bool may_be_absent(const realm *r, const cell *c) {
    for (size_t i = 0; c->kind == CELL_RESOURCE && i < r->resources.count; i++) {
        if (r->resources.items[i].cell == c) {
            return r->resources.items[i].resource->optional;
        }
    }
    return c->kind == CELL_CHANGE;
}

static bool restore_cell(restorer *x, cell *c) {
    memory *mem = x->realm->mem;
    const saved_record *record = match_record(&x->matcher, key_of_cell(c));
    if (record && record->count == 0 && may_be_absent(x->realm, c)) {
        cell_vacate(mem, c);
    }
    if (!record || record->count == 0) {
        return true;
    }
    const unsigned char *bytes = record->values;
    return (c->present || cell_assign(mem, c, NULL)) &&
           converter_run(mem, restore_converter(x, record, c->type), &bytes, c->value) &&
           restore_require(x, keeps_sound_time(c), "times are finite and not negative");
}

/* A system that is new to a channel starts with the next event to be published. */
static bool restore_channel(restorer *x, channel *ch) {
    memory *mem = x->realm->mem;
    const saved_record *record = match_record(&x->matcher, key_of_channel(ch));
    if (!record) {
        return true;
    }
    const weft_type *type = ch->event->type;
    converter *r = restore_converter(x, record, type);
    const unsigned char *bytes = record->values;
    for (size_t i = 0; i < record->count; i++) {
        value_vec *p = i < record->published ? &ch->published : &ch->staged;
        if (!value_vec_push(mem, p, type->initial, 1) || !converter_run(mem, r, &bytes, p->room.cursor - type->size)) {
            return false;
        }
    }
    x->realm->staging = x->realm->staging || !value_vec_is_empty(&ch->staged);
    ch->recent = record->recent;
    for (size_t i = 0; i < ch->readers.count; i++) {
        const saved_reader *known = match_reader(&x->matcher, record, key_of_reader(ch->readers.items[i]));
        ch->readers.items[i]->next = known ? known->next : record->published;
    }
    return true;
}

bool restore_realm(restorer *x) {
    realm *r = x->realm;
    x->converters = NEW(r->mem, converter, x->archive->records.count);
    x->sources = NEW(r->mem, const saved_record *, r->store.storage_count);
    x->carriers = NEW(r->mem, uint64_t, words_for(x->archive->entity_count));
    bool ok = x->converters && x->sources && x->carriers && restore_sources(x) && restore_slots(x) && restore_rows(x);
    for (size_t id = 0; ok && id < r->store.storage_count; id++) {
        ok = restore_component(x, &r->store.storages[id]);
    }
    for (size_t i = 0; ok && i < r->cells.count; i++) {
        ok = restore_cell(x, r->cells.items[i]);
    }
    for (size_t i = 0; ok && i < r->channels.count; i++) {
        ok = restore_channel(x, r->channels.items[i]);
    }
    if (!ok || !restore_names(x) || atomic_load(&r->mem->refused)) { /* a shadow reports its failure in no other way */
        return false;
    }
    store_rank_tables(&r->store);
    x->fault = store_verify(&r->store);
    return !x->fault;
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
    return kind <= KEY_POOL || kind == KEY_RESOURCE || kind == KEY_LOCAL || kind == KEY_EVENT;
}

void restore_report(const restorer *x, void (*tell)(void *user, const weft_loss *loss), void *user) {
    const weft_archive *a = x->archive;
    for (size_t i = 0; i < a->records.count; i++) {
        const saved_record *record = &a->records.items[i];
        if (holds_game_data(record->key.kind)) {
            bool own = strcmp(record->key.module, a->project) == 0;
            char path[MESSAGE_SIZE];
            (void)snprintf(path, sizeof path, "%s%s%s%s%s%s", own ? "" : record->key.module, own ? "" : ".",
                           record->key.name, record->key.part[0] != 0 ? "." : "", record->key.part,
                           record->key.kind == KEY_LOCAL ? ".local" : "");
            converter nowhere = {.losses[WEFT_LOSS_REMOVED] = record->count};
            converter_report(record->key.claimed ? &x->converters[i] : &nowhere, path, tell, user);
        }
    }
}

void restorer_free(restorer *x) {
    memory *mem = x->realm->mem;
    for (size_t i = 0; x->converters && i < x->archive->records.count; i++) {
        converter_free(mem, &x->converters[i]);
    }
    FREE(mem, converter, x->converters, x->archive->records.count);
    FREE(mem, const saved_record *, x->sources, x->realm->store.storage_count);
    FREE(mem, uint64_t, x->carriers, words_for(x->archive->entity_count));
    ARRAY_FREE(mem, &x->grants);
}
