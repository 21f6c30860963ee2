/* All the event queues of a world: one for each event of the schema, then one for each lifecycle event that some body
 * reads. The bus listens to the store, and turns its changes into those lifecycle events. */
#ifndef WEFT_EVENTS_EVENT_BUS_H
#define WEFT_EVENTS_EVENT_BUS_H

#include "../storage/store.h"
#include "event_queue.h"

/* The constant half. Both maps go from the label of a queue's subject to its event_info. */
typedef struct event_layout {
    ARRAY(event_info *) queues;
    ptr_map arrivals;   /* declared events, and what is created, added or inserted */
    ptr_map departures; /* what is destroyed or removed */
} event_layout;

/* Finds or adds a queue. `subject` is the weft_event, weft_component or weft_resource, or NULL. */
INTERNAL event_info *event_layout_add(memory *mem, event_layout *layout, weft_event_kind kind, const void *subject);

typedef struct event_bus {
    const event_layout *layout;
    memory *mem;
    event_queue *queues;
    size_t count;
    event_queue *first_async;
    dirty_list busy; /* the queues that may hold events. A frame looks at no others. */
    bool staging;    /* some queue may have staged events */
    bool muted;      /* changes to the store make no lifecycle events, as in a load */
    size_t undoable; /* see event_bus_allow_undo */
} event_bus;

/* `bus` starts zeroed. `fixed` is an arena. After a failure, event_bus_free still works. */
INTERNAL bool event_bus_init(event_bus *bus, memory *fixed, const event_layout *layout, store *st);
INTERNAL void event_bus_free(event_bus *bus);
/* Calls event_queue_retire for each queue that needs it. */
INTERNAL void event_bus_retire(event_bus *bus);
/* Stages what was posted to one `async` queue. */
INTERNAL void event_bus_receive(event_bus *bus, event_queue *q);
/* Gives back the memory of the queues that are empty. */
INTERNAL void event_bus_trim(event_bus *bus);
/* Publishes the staged events whose visibility is `point` or sooner. */
INTERNAL void event_bus_publish(event_bus *bus, weft_visibility point);
/* While this is on, each arrival also reserves room for the event of its departure. Calls may nest. */
INTERNAL void event_bus_allow_undo(event_bus *bus, bool on);

/* Whatever puts events into a queue must tell the bus. */
static inline void event_bus_note(event_bus *bus, event_queue *q) {
    bus->staging = true;
    dirty_list_add(&bus->busy, &q->busy, q);
}

/* The queue of a declared event, or NULL if it is of another schema. */
static inline event_queue *event_bus_find(const event_bus *bus, const weft_event *event) {
    const event_info *info = ptr_map_get(&bus->layout->arrivals, event);
    return info ? &bus->queues[info->index] : NULL;
}

#endif
