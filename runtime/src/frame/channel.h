/* A channel carries one type of event. Events are staged as they come, and published at the points that their
 * visibility names. Published events are numbered, and each reader keeps the number of the next that it will see.
 * They lie in one array, which only changes between schedules, so a body reads them in place. */
#ifndef WEFT_FRAME_CHANNEL_H
#define WEFT_FRAME_CHANNEL_H

#include "../types/value_vec.h"

typedef struct reader {
    struct channel *channel;
    const weft_label *system;
    uint64_t next;
    uint64_t missed;
    value_vec copy; /* an exclusive system reads a copy, since it can make the channel change */
} reader;

/* A batch of `async` events on its way in. */
typedef struct parcel {
    struct parcel *next;
    size_t count;
} parcel;

typedef struct channel {
    weft_access_kind kind;     /* WEFT_ACCESS_READ_EVENT, or which lifecycle event it is */
    const weft_label *subject; /* the event, component or resource; NULL for entities created and destroyed */
    const weft_event *event;
    value_vec staged;
    value_vec published;
    uint64_t first;  /* the number of published's first */
    uint64_t recent; /* the first that the last update published */
    ARRAY(reader *) readers;
    _Atomic(parcel *) inbox; /* newest first */
    parcel *received;        /* oldest first: taken from the inbox, and waiting for memory */
} channel;

/* The rules of every lifecycle channel, whose items are entities. */
INTERNAL const weft_event *lifecycle_event(void);

INTERNAL channel *channel_create(memory *mem, weft_access_kind kind, const weft_label *subject,
                                 const weft_event *event);
INTERNAL void channel_destroy(memory *mem, channel *ch);
INTERNAL reader *channel_add_reader(memory *mem, channel *ch, const weft_label *system);

/* Lock-free, from any thread. */
INTERNAL bool channel_post(memory *mem, channel *ch, const void *items, size_t count);
/* Stages what was posted. */
INTERNAL void channel_receive(memory *mem, channel *ch);
/* Drops the published events that every reader has seen, and starts a new `recent`. */
INTERNAL void channel_retire(memory *mem, channel *ch);
/* Drops the published events, read or not. Those still on their way, which nobody could have read, stay. */
INTERNAL void channel_clear_published(memory *mem, channel *ch);
/* Drops every event, whether posted, staged or published. */
INTERNAL void channel_clear(memory *mem, channel *ch);

/* The published events from number `from` on. */
INTERNAL span channel_since(const channel *ch, uint64_t from);
/* Takes all that a reader has not seen. */
INTERNAL span reader_take(memory *mem, reader *r, bool copied);
/* Lets the oldest go until no more than the backlog is left. */
INTERNAL void reader_limit(reader *r);

static inline uint64_t channel_end(const channel *ch) {
    return ch->first + value_vec_count(&ch->published);
}

#endif
