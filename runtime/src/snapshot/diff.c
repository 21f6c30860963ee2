/* The diff of two worlds. Entities are matched by handle, so one that is missing does not make the rest differ. */
#include "canon.h"
#include "copy.h"
#include "outside.h"
#include "value_diff.h"

/* One entity in one world. */
typedef struct side {
    const store *store;
    const table *table;
    size_t row;
} side;

static side side_of(const store *st, const weft_slot *slot) {
    return (side){st, slot_table(st, slot), slot->row};
}

static void diff_component_values(value_diff *d, weft_entity entity, uint32_t id, side left, side right) {
    const storage *s = &left.store->storages[id];
    spot a = storage_spot(s, left.table, left.row);
    spot b = storage_spot(&right.store->storages[id], right.table, right.row);
    for (size_t part = 0; part < s->width; part++) {
        const weft_field *field = canon_column_field(s, part);
        if (values_equal_state(s->layout.shapes[part].type, spot_cell(s, a, part), spot_cell(s, b, part), 1)) {
            continue;
        }
        value_diff_enter(d, WEFT_DIFFERS_COMPONENT, entity, s->component->label.name, "%s", s->component->label.name);
        if (field) {
            value_diff_field(d, field, spot_cell(s, a, part), spot_cell(s, b, part));
        } else {
            value_diff_values(d, s->type, spot_cell(s, a, part), spot_cell(s, b, part));
        }
    }
}

/* Whether an entity has a component, or its bit on a further plane. */
static bool side_has(side at, uint32_t id) {
    return id < at.store->storage_count ? storage_in_row(&at.store->storages[id], at.table, at.row)
                                        : canon_plane_bit(at.store, at.table, id, at.row);
}

static void diff_entity(value_diff *d, weft_entity entity, side left, side right) {
    for (uint32_t id = 0; id < left.store->ids.count; id++) {
        const id_meaning *meaning = &left.store->ids.items[id];
        const char *name = meaning->about->component->label.name;
        uint32_t about = storage_id(meaning->about);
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
    return &st->entities.directory.slots[index < st->entities.directory.count ? index : 0];
}

static void diff_lone_entity(value_diff *d, size_t index, const weft_slot *slot, bool on_left) {
    if (slot->table != 0) {
        value_diff_enter(d, WEFT_DIFFERS_ENTITY, (weft_entity){(uint32_t)index, slot->generation}, "", "life");
        value_diff_flags(d, on_left, !on_left, "alive", "dead");
    }
}

/* Returns whether the same entities are in the same tables, without which their order is bound to differ. */
static bool diff_entities(value_diff *d, const store *left, const store *right) {
    bool same_places = true;
    size_t count = max_size(left->entities.directory.count, right->entities.directory.count);
    for (size_t i = 1; i < count && !d->stopped; i++) {
        const weft_slot *a = slot_at(left, i);
        const weft_slot *b = slot_at(right, i);
        if (a->table != 0 && b->table != 0 && a->generation == b->generation) {
            const table *t = slot_table(right, b);
            same_places = same_places && table_compare(slot_table(left, a), t->ids, t->id_count) == 0;
            diff_entity(d, (weft_entity){(uint32_t)i, a->generation}, side_of(left, a), side_of(right, b));
        } else {
            same_places = same_places && a->table == 0 && b->table == 0;
            diff_lone_entity(d, i, a, true);
            diff_lone_entity(d, i, b, false);
        }
    }
    return same_places && !d->stopped;
}

/* Names the first entity of each table that is out of place. */
static void diff_rows(value_diff *d, const store *left, const store *right) {
    for (size_t i = 0; i < left->ordered.count; i++) {
        const table *t = left->ordered.items[i];
        for (size_t row = 0; row < t->count; row++) {
            weft_entity entity = table_entities(t)[row];
            if (slot_at(right, entity.index)->row != row) {
                value_diff_enter(d, WEFT_DIFFERS_ORDER, entity, "", "place in its table");
                value_diff_counts(d, row, slot_at(right, entity.index)->row, "from the start");
                break;
            }
        }
    }
}

static weft_entity next_handle(free_list *rest, const weft_entity_index *directory) {
    return rest->count != 0 ? free_list_pop(rest, directory->slots) : (weft_entity){(uint32_t)directory->count, 1};
}

static void diff_free_handles(value_diff *d, const store *left, const store *right) {
    value_diff_enter(d, WEFT_DIFFERS_ORDER, weft_entity_null(), "", "the handles that come next");
    free_list left_rest = left->entities.free;
    free_list right_rest = right->entities.free;
    for (bool more = true; more;) {
        more = left_rest.count != 0;
        weft_entity a = next_handle(&left_rest, &left->entities.directory);
        weft_entity b = next_handle(&right_rest, &right->entities.directory);
        if (!weft_entity_equal(a, b)) {
            value_diff_values(d, &weft_entity_type, &a, &b);
            return;
        }
    }
}

static void diff_cell(value_diff *d, const cell *left, const cell *right) {
    static const char *const words[] = {
        [CELL_CLOCK] = "the",
        [CELL_RESOURCE] = "resource",
        [CELL_LOCAL] = "locals of",
        [CELL_SYSTEM] = "system",
        [CELL_CHANGE] = "last value seen by",
        [CELL_EDGE] = "last test made by",
        [CELL_MEMBERS] = "entities tracked by",
        [CELL_SET] = "set",
    };
    weft_difference_kind kind = left->kind == CELL_RESOURCE ? WEFT_DIFFERS_RESOURCE : WEFT_DIFFERS_SYSTEM;
    value_diff_enter(d, left->kind == CELL_CLOCK ? WEFT_DIFFERS_CLOCK : kind, weft_entity_null(), left->owner->name,
                     "%s %s%s%s", words[left->kind], left->owner->name, left->part ? " in " : "",
                     left->part ? left->part : "");
    if (!value_diff_flags(d, left->present, right->present, "present", "absent") && left->present) {
        value_diff_values(d, left->type, left->value, right->value);
    }
}

static const char *channel_verb(const channel *ch) {
    switch (ch->kind) {
    case WEFT_ACCESS_READ_EVENT:
        return "";
    case WEFT_ACCESS_CREATED:
        return "created";
    case WEFT_ACCESS_DESTROYED:
        return "destroyed";
    case WEFT_ACCESS_ADDED:
    case WEFT_ACCESS_INSERTED:
        return "added ";
    default:
        return "removed ";
    }
}

static span value_vec_span(const value_vec *p) {
    return (span){p->items, value_vec_count(p)};
}

static void diff_channel(value_diff *d, const channel *left, const channel *right) {
    const char *name = left->subject ? left->subject->name : "";
    const char *verb = channel_verb(left);
    value_diff_enter(d, WEFT_DIFFERS_EVENTS, weft_entity_null(), name, "waiting events %s%s", verb, name);
    value_diff_items(d, left->event->type, value_vec_span(&left->staged), value_vec_span(&right->staged));
    size_t before = d->count;
    value_diff_enter(d, WEFT_DIFFERS_EVENTS, weft_entity_null(), name, "published events %s%s", verb, name);
    value_diff_items(d, left->event->type, canon_visible(left), canon_visible(right));
    if (d->count != before) {
        return;
    }
    value_diff_counts(d, canon_recent(left).count, canon_recent(right).count, "recent");
    for (size_t i = 0; i < left->readers.count; i++) {
        value_diff_enter(d, WEFT_DIFFERS_EVENTS, weft_entity_null(), name, "events %s%s, as %s sees them", verb, name,
                         left->readers.items[i]->system->name);
        value_diff_counts(d, channel_end(left) - left->readers.items[i]->next,
                          channel_end(right) - right->readers.items[i]->next, "unread");
    }
}

/* Goes through the hashed parts of `own`. Those that both worlds hash are compared when `own` is the left one. */
static void diff_outside(value_diff *d, const weft_world *own, const weft_world *other, bool on_left) {
    for (size_t i = 0; i < outside_count(own); i++) {
        const outside_part *part = outside_at(own, i);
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

size_t weft_world_diff(const weft_world *left, const weft_world *right, weft_difference_visitor visit, void *user) {
    if (!state_alike(left, right, __func__)) {
        return SIZE_MAX;
    }
    value_diff d = {.visit = visit, .user = user};
    if (diff_entities(&d, &left->realm.store, &right->realm.store)) {
        diff_rows(&d, &left->realm.store, &right->realm.store);
        diff_free_handles(&d, &left->realm.store, &right->realm.store);
    }
    for (size_t i = 0; i < left->realm.cells.count; i++) {
        if (canon_cell_counts(left, left->realm.cells.items[i])) {
            diff_cell(&d, left->realm.cells.items[i], right->realm.cells.items[i]);
        }
    }
    for (size_t i = 0; i < left->realm.channels.count; i++) {
        diff_channel(&d, left->realm.channels.items[i], right->realm.channels.items[i]);
    }
    diff_outside(&d, left, right, true);
    diff_outside(&d, right, left, false);
    return d.count;
}
