#include "event_queue.h"

/* The head of some `async` events on their way in. They follow it at their own alignment. */
typedef struct event_batch {
    struct event_batch *next;
    size_t count;
} event_batch;

bool event_queue_init(memory *fixed, event_queue *q, const event_info *info) {
    q->info = info;
    q->staged.type = q->published.type = info->event->type;
    atomic_init(&q->inbox, NULL);
    q->readers = NEW(fixed, event_reader, info->readers.count);
    for (size_t i = 0; q->readers && i < info->readers.count; i++) {
        q->readers[i].queue = q;
    }
    return q->readers != NULL;
}

static size_t batch_align(const weft_type *type) {
    return max_size(type->align, _Alignof(event_batch));
}

static size_t batch_head(const weft_type *type) {
    return round_up(sizeof(event_batch), type->align);
}

static void free_batch(memory *mem, const weft_type *type, event_batch *batch) {
    values_drop(mem, type, (char *)batch + batch_head(type), batch->count);
    memory_free(mem, batch, batch_head(type) + batch->count * type->size, batch_align(type));
}

bool event_queue_post(memory *mem, event_queue *q, const void *items, size_t count) {
    const weft_type *type = q->info->event->type;
    size_t size = count < SIZE_MAX / 2 / type->size ? batch_head(type) + count * type->size : SIZE_MAX;
    event_batch *batch = memory_alloc(mem, size, batch_align(type));
    if (!batch) {
        return false;
    }
    batch->count = count;
    if (!values_copy(mem, type, (char *)batch + batch_head(type), items, count)) {
        free_batch(mem, type, batch);
        return false;
    }
    batch->next = atomic_load_explicit(&q->inbox, memory_order_relaxed);
    while (!atomic_compare_exchange_weak_explicit(&q->inbox, &batch->next, batch, memory_order_release,
                                                  memory_order_relaxed)) {
    }
    return true;
}

/* Takes the whole inbox at once and reverses it onto the end of `received`. Then it frees the batches, oldest first,
 * after staging them if that is wanted. One for which there is no memory waits, with those behind it. */
static void empty_inbox(memory *mem, event_queue *q, bool stage) {
    const weft_type *type = q->info->event->type;
    event_batch **end = &q->received;
    while (*end) {
        end = &(*end)->next;
    }
    for (event_batch *batch = atomic_exchange_explicit(&q->inbox, NULL, memory_order_acquire); batch;) {
        event_batch *older = batch->next;
        batch->next = *end;
        *end = batch;
        batch = older;
    }
    while (q->received) {
        event_batch *batch = q->received;
        if (stage && !value_vec_push(mem, &q->staged, (char *)batch + batch_head(type), batch->count)) {
            return;
        }
        q->received = batch->next;
        free_batch(mem, type, batch);
    }
}

void event_queue_receive(memory *mem, event_queue *q) {
    empty_inbox(mem, q, true);
}

static void drop_published(memory *mem, event_queue *q, uint64_t until) {
    ASSERT(q->first <= until && until <= event_queue_end(q));
    value_vec_shift(mem, &q->published, (size_t)(until - q->first));
    q->first = until;
}

void event_queue_retire(memory *mem, event_queue *q) {
    if (value_vec_is_empty(&q->published) || q->info->event->manual_clear) {
        return;
    }
    uint64_t oldest_wanted = q->recent = event_queue_end(q);
    for (size_t i = 0; i < q->info->readers.count; i++) {
        if (q->readers[i].next < oldest_wanted) {
            oldest_wanted = q->readers[i].next;
        }
    }
    drop_published(mem, q, oldest_wanted);
}

void event_queue_clear_published(memory *mem, event_queue *q) {
    drop_published(mem, q, event_queue_end(q));
    q->recent = q->first;
    for (size_t i = 0; i < q->info->readers.count; i++) {
        q->readers[i].next = q->first;
    }
}

void event_queue_consume(memory *mem, event_queue *q, uint64_t from) {
    if (from >= event_queue_end(q)) {
        return;
    }
    span consumed = event_queue_since(q, from);
    q->published.room.cursor = (char *)consumed.items;
    values_drop(mem, q->published.type, q->published.room.cursor, consumed.count);
    q->recent = q->recent < from ? q->recent : from;
    for (size_t i = 0; i < q->info->readers.count; i++) {
        q->readers[i].next = q->readers[i].next < from ? q->readers[i].next : from;
    }
}

void event_queue_clear(memory *mem, event_queue *q) {
    empty_inbox(mem, q, false);
    value_vec_clear(mem, &q->staged);
    event_queue_clear_published(mem, q);
}

void event_queue_free(memory *mem, event_queue *q) {
    empty_inbox(mem, q, false);
    value_vec_free(mem, &q->staged);
    value_vec_free(mem, &q->published);
}

span event_queue_since(const event_queue *q, uint64_t from) {
    ASSERT(q->first <= from && from <= event_queue_end(q));
    size_t count = (size_t)(event_queue_end(q) - from);
    return (span){count != 0 ? q->published.items + (size_t)(from - q->first) * q->published.type->size : NULL, count};
}

/* The host cannot ask for lifecycle events. */
span event_queue_recent(const event_queue *q) {
    return event_queue_since(q, q->info->kind == WEFT_EVENTS_DECLARED ? q->recent : event_queue_end(q));
}

span event_queue_visible(const event_queue *q) {
    size_t count = event_queue_recent(q).count;
    for (size_t i = 0; i < q->info->readers.count; i++) {
        count = max_size(count, event_reader_unread(&q->readers[i]));
    }
    return event_queue_since(q, event_queue_end(q) - count);
}

void event_reader_limit(event_reader *r) {
    size_t unread = event_reader_unread(r);
    size_t lost = unread - min_size(unread, r->queue->info->event->max_backlog);
    r->next += lost;
    r->missed += lost;
}
