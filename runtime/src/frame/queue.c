#include "queue.h"

typedef struct chunk {
    struct chunk *next;
    size_t size;
    _Alignas(8) char runs[];
} chunk;

enum { FIRST_CHUNK = 4 << 10, LARGEST_CHUNK = 4 << 20 };

static size_t room_left(weft_stream room) {
    return room.cursor ? (size_t)(room.limit - room.cursor) : 0;
}

static void enter_chunk(command_queue *q, chunk *c) {
    q->current = c;
    q->room = (weft_stream){c->runs, (char *)c + c->size};
}

static bool enter_next_chunk(memory *mem, command_queue *q, size_t size) {
    chunk **link = q->current ? &q->current->next : &q->chunks;
    if (size > SIZE_MAX / 2) {
        return memory_refuse(mem);
    }
    if (!*link || (*link)->size - sizeof(chunk) < size) {
        size_t doubled = q->current ? min_size(q->current->size, LARGEST_CHUNK / 2) * 2 : FIRST_CHUNK;
        size_t whole = max_size(round_up(sizeof(chunk) + size, FIRST_CHUNK), doubled);
        chunk *fresh = memory_take(mem, whole, CACHE_LINE);
        if (!fresh) {
            return false;
        }
        memory_expect_writes(mem, fresh, whole);
        fresh->next = *link;
        fresh->size = whole;
        *link = fresh;
    }
    enter_chunk(q, *link);
    return true;
}

bool queue_reserve(memory *mem, command_queue *q, size_t size) {
    return room_left(q->room) >= size || enter_next_chunk(mem, q, size);
}

bool queue_open(memory *mem, command_queue *q, weft_port *to, weft_verb verb, size_t value_size, size_t count) {
    size_t stride = weft_record_size(value_size);
    if (value_size >= UINT32_MAX / 2 || (count > 1 && count >= SIZE_MAX / 2 / stride)) {
        return memory_refuse(mem);
    }
    if (weft_port_takes(to, verb, stride, count)) {
        return true;
    }
    queue_seal(q);
    if (!queue_reserve(mem, q, sizeof(command_run) + stride * count)) {
        return false;
    }
    q->open = (command_run *)(void *)q->room.cursor;
    *q->open = (command_run){.port = to, .verb = verb, .stride = (uint32_t)stride};
    to->commands = (weft_stream){q->open->records, q->room.limit};
    to->form = weft_form(verb, stride);
    return true;
}

command_run *queue_seal(command_queue *q) {
    command_run *run = q->open;
    if (!run) {
        return q->first;
    }
    size_t size = (size_t)(run->port->commands.cursor - run->records);
    if (size != 0) {
        run->count = size == run->stride ? 1 : size / run->stride; /* mixed commands are spared a division each */
        *(q->last ? &q->last->next : &q->first) = run;
        q->last = run;
        q->room.cursor = run->records + size;
    }
    run->port->form = 0;
    q->open = NULL;
    return q->first;
}

void queue_reset(command_queue *q) {
    q->first = q->last = NULL;
    if (q->chunks) {
        enter_chunk(q, q->chunks);
    }
}

void queue_free(memory *mem, command_queue *q) {
    while (q->chunks) {
        chunk *c = q->chunks;
        q->chunks = c->next;
        memory_give(mem, c, c->size, CACHE_LINE);
    }
    *q = (command_queue){0};
}
