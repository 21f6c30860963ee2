#include "channel.h"

const weft_event *lifecycle_event(void) {
    static const weft_event event = {
        .label = RUNTIME_LABEL("lifecycle"), .type = &weft_entity_type, .max_backlog = 65536};
    return &event;
}

channel *channel_create(memory *mem, weft_access_kind kind, const weft_label *subject, const weft_event *event) {
    channel *ch = NEW(mem, channel, 1);
    if (ch) {
        ch->kind = kind;
        ch->subject = subject;
        ch->event = event;
        ch->staged.type = ch->published.type = event->type;
        atomic_init(&ch->inbox, NULL);
    }
    return ch;
}

reader *channel_add_reader(memory *mem, channel *ch, const weft_label *system) {
    reader *r = ARRAY_RESERVE(mem, &ch->readers, 1) ? NEW(mem, reader, 1) : NULL;
    if (r) {
        *r = (reader){.channel = ch, .system = system, .copy.type = ch->event->type};
        ch->readers.items[ch->readers.count++] = r;
    }
    return r;
}

static size_t parcel_align(const weft_type *type) {
    return max_size(type->align, _Alignof(parcel));
}

static size_t parcel_head(const weft_type *type) {
    return round_up(sizeof(parcel), type->align);
}

static void free_parcel(memory *mem, const weft_type *type, parcel *p) {
    values_drop(mem, type, (char *)p + parcel_head(type), p->count);
    memory_free(mem, p, parcel_head(type) + p->count * type->size, parcel_align(type));
}

bool channel_post(memory *mem, channel *ch, const void *items, size_t count) {
    const weft_type *type = ch->event->type;
    size_t size = count < SIZE_MAX / 2 / type->size ? parcel_head(type) + count * type->size : SIZE_MAX;
    parcel *p = memory_alloc_zeroed(mem, 1, size, parcel_align(type));
    if (!p) {
        return false;
    }
    p->count = count;
    if (items && !values_copy(mem, type, (char *)p + parcel_head(type), items, count)) {
        free_parcel(mem, type, p);
        return false;
    }
    p->next = atomic_load_explicit(&ch->inbox, memory_order_relaxed);
    while (
        !atomic_compare_exchange_weak_explicit(&ch->inbox, &p->next, p, memory_order_release, memory_order_relaxed)) {
    }
    return true;
}

static void empty_inbox(channel *ch) {
    parcel **end = &ch->received;
    while (*end) {
        end = &(*end)->next;
    }
    parcel *p = atomic_exchange_explicit(&ch->inbox, NULL, memory_order_acquire);
    while (p) {
        parcel *older = p->next;
        p->next = *end;
        *end = p;
        p = older;
    }
}

void channel_receive(memory *mem, channel *ch) {
    const weft_type *type = ch->event->type;
    empty_inbox(ch);
    while (ch->received &&
           value_vec_push(mem, &ch->staged, (char *)ch->received + parcel_head(type), ch->received->count)) {
        parcel *p = ch->received;
        ch->received = p->next;
        free_parcel(mem, type, p);
    }
}

static void drop_published(memory *mem, channel *ch, uint64_t until) {
    value_vec_shift(mem, &ch->published, (size_t)(until - ch->first));
    ch->first = until;
}

void channel_retire(memory *mem, channel *ch) {
    if (value_vec_is_empty(&ch->published) || ch->event->manual_clear) {
        return;
    }
    uint64_t wanted = ch->recent = channel_end(ch);
    for (size_t i = 0; i < ch->readers.count; i++) {
        wanted = ch->readers.items[i]->next < wanted ? ch->readers.items[i]->next : wanted;
    }
    drop_published(mem, ch, wanted);
}

void channel_clear_published(memory *mem, channel *ch) {
    drop_published(mem, ch, channel_end(ch));
    ch->recent = ch->first;
    for (size_t i = 0; i < ch->readers.count; i++) {
        ch->readers.items[i]->next = ch->first;
    }
}

void channel_clear(memory *mem, channel *ch) {
    empty_inbox(ch);
    while (ch->received) {
        parcel *p = ch->received;
        ch->received = p->next;
        free_parcel(mem, ch->event->type, p);
    }
    value_vec_clear(mem, &ch->staged);
    channel_clear_published(mem, ch);
}

void channel_destroy(memory *mem, channel *ch) {
    channel_clear(mem, ch);
    for (size_t i = 0; i < ch->readers.count; i++) {
        value_vec_free(mem, &ch->readers.items[i]->copy);
        FREE(mem, reader, ch->readers.items[i], 1);
    }
    ARRAY_FREE(mem, &ch->readers);
    value_vec_free(mem, &ch->staged);
    value_vec_free(mem, &ch->published);
    FREE(mem, channel, ch, 1);
}

span channel_since(const channel *ch, uint64_t from) {
    size_t count = (size_t)(channel_end(ch) - from);
    return (span){count != 0 ? ch->published.items + (size_t)(from - ch->first) * ch->event->type->size : NULL, count};
}

span reader_take(memory *mem, reader *r, bool copied) {
    span unseen = channel_since(r->channel, r->next);
    if (copied) {
        value_vec_clear(mem, &r->copy);
        unseen.count = value_vec_push(mem, &r->copy, unseen.items, unseen.count) ? unseen.count : 0;
        unseen.items = r->copy.items;
    }
    r->next += unseen.count;
    return unseen;
}

void reader_limit(reader *r) {
    uint64_t unseen = channel_end(r->channel) - r->next;
    uint64_t lost = unseen > r->channel->event->max_backlog ? unseen - r->channel->event->max_backlog : 0;
    r->next += lost;
    r->missed += lost;
}
