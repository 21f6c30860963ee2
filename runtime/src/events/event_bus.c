#include "event_bus.h"

/* The rules of every lifecycle queue, whose items are entities. It is also the key of `created` and `destroyed`. */
static const weft_event lifecycle_event = {
    .label = RUNTIME_LABEL("lifecycle"), .type = &weft_entity_type, .max_backlog = 65536};

event_info *event_layout_add(memory *mem, event_layout *layout, weft_event_kind kind, const void *subject) {
    bool departure =
        kind == WEFT_EVENTS_DESTROYED || kind == WEFT_EVENTS_REMOVED || kind == WEFT_EVENTS_RESOURCE_REMOVED;
    ptr_map *map = departure ? &layout->departures : &layout->arrivals;
    const void *key = subject ? subject : &lifecycle_event;
    event_info *info = ptr_map_get(map, key);
    if (info) {
        return info;
    }
    info = NEW(mem, event_info, 1);
    if (!info) {
        return NULL;
    }
    *info = (event_info){.kind = kind, .subject = subject, .index = layout->queues.count};
    info->event = kind == WEFT_EVENTS_DECLARED ? subject : &lifecycle_event;
    return ARRAY_PUSH(mem, &layout->queues, info) && ptr_map_put(mem, map, key, info) ? info : NULL;
}

/* The room is twice what is needed, since hooks may use some of it to take other things away. */
static bool reserve_undo(event_bus *bus, const void *subject, size_t count) {
    const event_info *info = ptr_map_get(&bus->layout->departures, subject);
    event_queue *q = info ? &bus->queues[info->index] : NULL;
    return !q || value_vec_reserve(bus->mem, &q->staged, q->undo_room += 2 * count);
}

/* Reserves or stages the lifecycle events of a change in each queue that it concerns. */
static bool visit_lifecycle_queues(event_bus *bus, const change *ch, bool staging) {
    uint32_t of_resources = CHANGE_BIT(CHANGE_INSERT_RESOURCE) | CHANGE_BIT(CHANGE_REMOVE_RESOURCE);
    if (bus->muted || !change_is(ch, CHANGES_THAT_GIVE | CHANGES_THAT_TAKE | of_resources)) {
        return true;
    }
    const ptr_map *map = ch->kind >= CHANGE_DESTROY ? &bus->layout->departures : &bus->layout->arrivals;
    bool of_entities = ch->kind == CHANGE_SPAWN || ch->kind == CHANGE_DESTROY;
    const void *whole = of_entities ? (const void *)&lifecycle_event : ch->resource;
    bool ok = true;
    for (size_t i = 0; i <= ch->components.count; i++) {
        const void *subject = i < ch->components.count ? ch->components.items[i]->info->component : whole;
        const event_info *info = ptr_map_get(map, subject);
        if (info && staging) {
            event_bus_note(bus, &bus->queues[info->index]);
            value_vec_push(bus->mem, &bus->queues[info->index].staged, ch->entities, ch->count);
        } else if (info) {
            ok = ok && value_vec_reserve(bus->mem, &bus->queues[info->index].staged, ch->count);
        }
        if (bus->undoable != 0 && !staging && ch->kind < CHANGE_DESTROY) {
            ok = ok && reserve_undo(bus, subject, ch->count);
        }
    }
    return ok;
}

static bool reserve_lifecycle_events(void *user, const change *coming) {
    return visit_lifecycle_queues(user, coming, false);
}

static void stage_lifecycle_events(void *user, const change *made) {
    visit_lifecycle_queues(user, made, true);
}

/* The listeners hear of every change to a resource, so those need no subscription. A queue of departures hears of
 * arrivals too, in case they must be undoable. */
static void subscribe_queue(const event_info *info, store *st) {
    bool departure = info->kind == WEFT_EVENTS_DESTROYED || info->kind == WEFT_EVENTS_REMOVED;
    st->listeners.destroys_need_memory |= departure;
    if (info->kind == WEFT_EVENTS_CREATED || info->kind == WEFT_EVENTS_DESTROYED) {
        st->listeners.observed |= CHANGE_BIT(CHANGE_SPAWN) | (departure ? CHANGE_BIT(CHANGE_DESTROY) : 0);
    } else if (info->kind == WEFT_EVENTS_ADDED || info->kind == WEFT_EVENTS_REMOVED) {
        store_find(st, info->subject)->observed |= CHANGES_THAT_GIVE | (departure ? CHANGES_THAT_TAKE : 0);
    }
}

bool event_bus_init(event_bus *bus, memory *fixed, const event_layout *layout, store *st) {
    *bus = (event_bus){.layout = layout, .mem = st->mem, .queues = NEW(fixed, event_queue, layout->queues.count)};
    bool ok = bus->queues != NULL;
    bool has_lifecycle = false;
    while (ok && bus->count < layout->queues.count) {
        const event_info *info = layout->queues.items[bus->count];
        event_queue *q = &bus->queues[bus->count++];
        ok = event_queue_init(fixed, q, info);
        if (info->event->async) {
            q->next_async = bus->first_async;
            bus->first_async = q;
        }
        subscribe_queue(info, st);
        has_lifecycle = has_lifecycle || info->kind != WEFT_EVENTS_DECLARED;
    }
    if (has_lifecycle) {
        listeners_add(&st->listeners, (listener){reserve_lifecycle_events, stage_lifecycle_events, .user = bus});
    }
    return ok;
}

void event_bus_free(event_bus *bus) {
    for (size_t i = 0; i < bus->count; i++) {
        event_queue_free(bus->mem, &bus->queues[i]);
    }
}

static bool retire_queue(void *user, void *queue) {
    event_queue_retire(user, queue);
    return event_queue_holds_any(queue);
}

void event_bus_retire(event_bus *bus) {
    dirty_list_filter(&bus->busy, retire_queue, bus->mem);
}

void event_bus_receive(event_bus *bus, event_queue *q) {
    event_queue_receive(bus->mem, q);
    if (!value_vec_is_empty(&q->staged)) {
        event_bus_note(bus, q);
    }
}

void event_bus_trim(event_bus *bus) {
    for (size_t i = 0; i < bus->count; i++) {
        value_vec_trim(bus->mem, &bus->queues[i].staged);
        value_vec_trim(bus->mem, &bus->queues[i].published);
    }
}

void event_bus_publish(event_bus *bus, weft_visibility point) {
    if (!bus->staging) {
        return;
    }
    bus->staging = false;
    FOR_EACH_DIRTY(node, &bus->busy) {
        event_queue *q = node->object;
        if (q->info->event->visible <= point) {
            value_vec_move(bus->mem, &q->published, &q->staged);
        }
        bus->staging = bus->staging || !value_vec_is_empty(&q->staged);
    }
}

void event_bus_allow_undo(event_bus *bus, bool on) {
    bus->undoable = on ? bus->undoable + 1 : bus->undoable - (bus->undoable != 0);
    for (size_t i = 0; bus->undoable == 0 && i < bus->count; i++) {
        bus->queues[i].undo_room = 0;
    }
}
