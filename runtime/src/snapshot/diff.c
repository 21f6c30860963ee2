/* The diff of two worlds. Entities are matched by handle, so one that is missing does not make the rest differ. */
#include "diff.h"

#include "outside.h"
#include "snapshot.h"
#include "value_diff.h"

/* One entity in one world. */
typedef struct side {
    const store *store;
    const table *table;
    size_t row;
} side;

static side side_of(const store *st, const weft_slot *slot) {
    return (side){st, st->tables.items[slot->table], slot->row};
}

static void diff_component_values(value_diff *d, weft_entity entity, uint32_t id, side left, side right) {
    const component_store *s = &left.store->components[id];
    row_ref a = component_ref(s, left.table, left.row);
    row_ref b = component_ref(&right.store->components[id], right.table, right.row);
    for (size_t part = 0; part < s->info->width; part++) {
        const weft_field *field = column_field(s->info, part);
        if (values_equal_state(s->info->columns[part].type, component_cell(s, a, part), component_cell(s, b, part),
                               1)) {
            continue;
        }
        value_diff_enter(d, WEFT_DIFFERS_COMPONENT, entity, s->info->component->label.name, "%s",
                         s->info->component->label.name);
        if (field) {
            value_diff_field(d, field, component_cell(s, a, part), component_cell(s, b, part));
        } else {
            value_diff_values(d, s->info->type, component_cell(s, a, part), component_cell(s, b, part));
        }
    }
}

/* Whether an entity has a component, or its bit on a further bitset. */
static bool side_has(side at, uint32_t id) {
    return id < at.store->layout->component_count
               ? component_in_row(&at.store->components[id], at.table, at.row)
               : (changes_settled_word(at.store, at.table, id, at.row / 64) >> (at.row % 64) & 1) != 0;
}

static void diff_entity(value_diff *d, weft_entity entity, side left, side right) {
    for (uint32_t id = 0; id < left.store->layout->ids.count; id++) {
        const id_info *meaning = &left.store->layout->ids.items[id];
        const char *name = left.store->components[meaning->component].info->component->label.name;
        uint32_t about = meaning->component;
        bool a = side_has(left, id);
        bool b = side_has(right, id);
        if (meaning->kind == ID_COMPONENT && a && b) {
            diff_component_values(d, entity, id, left, right);
        } else if (a == b || (id != about && side_has(left, about) != side_has(right, about))) {
            continue;
        } else if (meaning->kind <= ID_DISABLED) {
            value_diff_enter(d, WEFT_DIFFERS_COMPONENT, entity, name, "%s", name);
            value_diff_flags(d, a, b, id == about ? "present" : "disabled", id == about ? "absent" : "enabled");
        } else {
            value_diff_enter(d, WEFT_DIFFERS_CHANGE, entity, name, "%s, as %s sees it", name,
                             meaning->reader ? meaning->reader->name : meaning->query);
            value_diff_flags(d, a, b, meaning->kind == ID_ADDED ? "added" : "changed", "as before");
        }
    }
}

static const weft_slot *slot_at(const store *st, size_t index) {
    return &st->entities.index.slots[index < st->entities.index.count ? index : 0];
}

static void diff_lone_entity(value_diff *d, size_t index, const weft_slot *slot, bool on_left) {
    if (slot->table != 0) {
        value_diff_enter(d, WEFT_DIFFERS_ENTITY, (weft_entity){(uint32_t)index, slot->generation}, "", "life");
        value_diff_flags(d, on_left, !on_left, "alive", "dead");
    }
}

/* ---- Passing over equal tables ---- */

static bool columns_equal(const component_store *s, void *const *left, void *const *right, size_t count) {
    for (size_t part = 0; part < s->info->width; part++) {
        if (column_is_state(s->info, part) &&
            !values_equal_state(s->info->columns[part].type, left[part], right[part], count)) {
            return false;
        }
    }
    return true;
}

static bool same_entities(const table *a, const table *b) {
    return a->count == b->count && values_equal(&weft_entity_type, table_entities(a), table_entities(b), a->count);
}

/* Whether each bitset of `a` has the same bits in `b`. */
static bool bitsets_equal(side a, side b) {
    for (size_t i = 0; i < a.table->bitset_count; i++) {
        for (size_t word = 0; word < words_for(a.table->count); word++) {
            uint32_t id = a.table->bitsets[i].id;
            if (changes_settled_word(a.store, a.table, id, word) != changes_settled_word(b.store, b.table, id, word)) {
                return false;
            }
        }
    }
    return true;
}

/* Whether the right store has the same table, with the same rows, columns and bitsets. */
static bool table_is_in(const store *left, const table *t, const store *right) {
    size_t at = table_list_position(&right->ordered, t->ids, t->id_count);
    const table *other = right->ordered.items[at < right->ordered.count ? at : 0];
    bool equal = table_compare(other, t->ids, t->id_count) == 0 && same_entities(t, other);
    for (size_t i = 0; equal && i < t->id_count; i++) {
        const component_store *s = &left->components[t->ids[i]];
        equal = columns_equal(s, component_columns(s, t), component_columns(s, other), t->count);
    }
    side a = {left, t, 0};
    side b = {right, other, 0};
    return equal && bitsets_equal(a, b) && bitsets_equal(b, a);
}

static uint64_t table_flag(uint32_t table_id) {
    return (uint64_t)1 << (table_id % 64);
}

/* Compares whole columns, to find the left tables whose entities may differ. It returns their flags, which tables share
 * so that this needs no memory. */
static uint64_t suspect_tables(const store *left, const store *right) {
    uint64_t suspects = 0;
    for (size_t i = 0; i < left->ordered.count; i++) {
        const table *t = left->ordered.items[i];
        suspects |= t->count != 0 && !table_is_in(left, t, right) ? table_flag(t->id) : 0;
    }
    for (uint32_t id = 0; id < left->layout->component_count; id++) {
        const table *a = left->components[id].dense;
        const table *b = right->components[id].dense;
        if (a && !(same_entities(a, b) && columns_equal(&left->components[id], left->components[id].sparse.columns,
                                                        right->components[id].sparse.columns, a->count))) {
            for (size_t i = 0; i < left->ordered.count; i++) {
                suspects |=
                    table_population(left->ordered.items[i], id) != 0 ? table_flag(left->ordered.items[i]->id) : 0;
            }
        }
    }
    return suspects;
}

/* ---- The whole world ---- */

/* Returns whether the same entities are in the same tables, without which their order is bound to differ. */
static bool diff_entities(value_diff *d, const store *left, const store *right, uint64_t suspects) {
    if (suspects == 0 && left->entities.alive == right->entities.alive) {
        return true;
    }
    bool same_places = true;
    size_t count = max_size(left->entities.index.count, right->entities.index.count);
    for (size_t i = 1; i < count && !d->stopped; i++) {
        const weft_slot *a = slot_at(left, i);
        const weft_slot *b = slot_at(right, i);
        if (a->table == 0 || b->table == 0 || a->generation != b->generation) {
            same_places = same_places && a->table == 0 && b->table == 0;
            diff_lone_entity(d, i, a, true);
            diff_lone_entity(d, i, b, false);
        } else if ((suspects & table_flag(a->table)) != 0) {
            const table *t = right->tables.items[b->table];
            same_places = same_places && table_compare(left->tables.items[a->table], t->ids, t->id_count) == 0;
            diff_entity(d, (weft_entity){(uint32_t)i, a->generation}, side_of(left, a), side_of(right, b));
        }
    }
    return same_places && !d->stopped;
}

/* Names the first entity of each table that is out of place. */
static void diff_rows(value_diff *d, const store *left, const store *right, uint64_t suspects) {
    for (size_t i = 0; i < left->ordered.count; i++) {
        const table *t = left->ordered.items[i];
        for (size_t row = 0; (suspects & table_flag(t->id)) != 0 && row < t->count; row++) {
            weft_entity entity = table_entities(t)[row];
            if (slot_at(right, entity.index)->row != row) {
                value_diff_enter(d, WEFT_DIFFERS_ORDER, entity, "", "place in its table");
                value_diff_counts(d, row, slot_at(right, entity.index)->row, "from the start");
                break;
            }
        }
    }
}

static weft_entity next_handle(free_list *rest, const weft_entity_index *index) {
    return rest->count != 0 ? free_list_pop(rest, index->slots) : (weft_entity){(uint32_t)index->count, 1};
}

static void diff_free_handles(value_diff *d, const store *left, const store *right) {
    value_diff_enter(d, WEFT_DIFFERS_ORDER, weft_entity_null(), "", "the handles that come next");
    free_list left_rest = left->entities.free;
    free_list right_rest = right->entities.free;
    for (bool more = true; more;) {
        more = left_rest.count != 0;
        weft_entity a = next_handle(&left_rest, &left->entities.index);
        weft_entity b = next_handle(&right_rest, &right->entities.index);
        if (!weft_entity_equal(a, b)) {
            value_diff_values(d, &weft_entity_type, &a, &b);
            return;
        }
    }
}

static void diff_singleton(value_diff *d, const singleton *left, const singleton *right) {
    static const char *const words[] = {
        [SINGLETON_CLOCK] = "the",
        [SINGLETON_RESOURCE] = "resource",
        [SINGLETON_STATE] = "state",
        [SINGLETON_LOCAL] = "locals of",
        [SINGLETON_SYSTEM] = "system",
        [SINGLETON_CHANGE] = "last value seen by",
        [SINGLETON_EDGE] = "last test made by",
        [SINGLETON_MEMBERS] = "entities tracked by",
        [SINGLETON_SET] = "set",
    };
    bool is_data = left->info->kind == SINGLETON_RESOURCE || left->info->kind == SINGLETON_STATE;
    weft_difference_kind kind = is_data ? WEFT_DIFFERS_RESOURCE : WEFT_DIFFERS_SYSTEM;
    value_diff_enter(d, left->info->kind == SINGLETON_CLOCK ? WEFT_DIFFERS_CLOCK : kind, weft_entity_null(),
                     left->info->owner->name, "%s %s%s%s", words[left->info->kind], left->info->owner->name,
                     left->info->part ? " in " : "", left->info->part ? left->info->part : "");
    if (!value_diff_flags(d, left->present, right->present, "present", "absent") && left->present) {
        value_diff_values(d, left->info->type, left->value, right->value);
    }
}

static void diff_event_queue(value_diff *d, const event_queue *left, const event_queue *right) {
    static const char *const verbs[] = {[WEFT_EVENTS_DECLARED] = "",
                                        [WEFT_EVENTS_CREATED] = "created",
                                        [WEFT_EVENTS_DESTROYED] = "destroyed",
                                        [WEFT_EVENTS_ADDED] = "added ",
                                        [WEFT_EVENTS_REMOVED] = "removed ",
                                        [WEFT_EVENTS_INSERTED] = "added ",
                                        [WEFT_EVENTS_RESOURCE_REMOVED] = "removed "};
    const char *name = left->info->subject ? left->info->subject->name : "";
    const char *verb = verbs[left->info->kind];
    value_diff_enter(d, WEFT_DIFFERS_EVENTS, weft_entity_null(), name, "waiting events %s%s", verb, name);
    value_diff_items(d, left->info->event->type, event_queue_staged(left), event_queue_staged(right));
    size_t before = d->count;
    value_diff_enter(d, WEFT_DIFFERS_EVENTS, weft_entity_null(), name, "published events %s%s", verb, name);
    value_diff_items(d, left->info->event->type, event_queue_visible(left), event_queue_visible(right));
    if (d->count != before) {
        return;
    }
    value_diff_counts(d, event_queue_recent(left).count, event_queue_recent(right).count, "recent");
    for (size_t i = 0; i < left->info->readers.count; i++) {
        value_diff_enter(d, WEFT_DIFFERS_EVENTS, weft_entity_null(), name, "events %s%s, as %s sees them", verb, name,
                         left->info->readers.items[i]->name);
        value_diff_counts(d, event_reader_unread(&left->readers[i]), event_reader_unread(&right->readers[i]), "unread");
    }
}

/* Goes through the hashed parts of `own`. Those that both worlds hash are compared when `own` is the left one. */
static void diff_outside(value_diff *d, const weft_world *own, const weft_world *other, bool on_left) {
    for (size_t i = 0; i < own->outside_count; i++) {
        const outside_part *part = &own->outside.items[i];
        const outside_part *match = outside_find(other, part->host.name);
        value_diff_enter(d, WEFT_DIFFERS_OUTSIDE, weft_entity_null(), part->host.name, "outside state %s",
                         part->host.name);
        if (part->hashed && !(match && match->hashed)) {
            value_diff_flags(d, on_left, !on_left, "included", "left out");
        } else if (part->hashed && on_left) {
            value_diff_counts(d, outside_hash(part), outside_hash(match), "as its hash");
        }
    }
}

static void diff_stores(value_diff *d, const store *left, const store *right) {
    uint64_t suspects = suspect_tables(left, right);
    if (diff_entities(d, left, right, suspects)) {
        diff_rows(d, left, right, suspects);
        diff_free_handles(d, left, right);
    }
}

/* Their handles mean nothing in the world, so they make one difference. Comparing the two sets of them says more. */
static void diff_templates(value_diff *d, const world_state *left, const world_state *right) {
    value_diff inner = {0};
    if (left && right) {
        diff_stores(&inner, &left->store, &right->store);
    }
    value_diff_enter(d, WEFT_DIFFERS_TEMPLATES, weft_entity_null(), "", "the templates");
    value_diff_flags(d, left != NULL, right != NULL, "some", "none");
    value_diff_flags(d, inner.count != 0, false, "one set", "another");
}

size_t worlds_diff(const weft_world *left, const weft_world *right, weft_difference_visitor visit, void *user) {
    world_settle(left);
    world_settle(right);
    value_diff d = {.visit = visit, .user = user};
    diff_stores(&d, &left->state.store, &right->state.store);
    diff_templates(&d, left->state.templates, right->state.templates);
    for (size_t i = 0; i < left->state.layout->singletons.count; i++) {
        if (!left->state.singletons[i].info->transient) {
            diff_singleton(&d, &left->state.singletons[i], &right->state.singletons[i]);
        }
    }
    for (size_t i = 0; i < left->state.events.count; i++) {
        diff_event_queue(&d, &left->state.events.queues[i], &right->state.events.queues[i]);
    }
    diff_outside(&d, left, right, true);
    diff_outside(&d, right, left, false);
    return d.count;
}

size_t weft_world_diff(const weft_world *left, const weft_world *right, weft_difference_visitor visit, void *user) {
    bool allowed = worlds_alike(left, right, __func__) && world_is_outside_view(left, __func__) &&
                   world_is_outside_view(right, __func__);
    return allowed ? worlds_diff(left, right, visit, user) : SIZE_MAX;
}
