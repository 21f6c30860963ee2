#include "queue.h"

enum { FIRST_CHUNK = 4 << 10, LARGEST_CHUNK = 4 << 20 };

static void enter_chunk(command_queue *q, chunk *c) {
    q->current = c;
    q->shared = (weft_commands){{c->runs, (char *)c + c->size}, &c->no_run};
}

bool queue_grow(memory *mem, command_queue *q, size_t size) {
    chunk **link = q->current ? &q->current->next : &q->first;
    if (size > SIZE_MAX / 2 || size / sizeof(weft_entity) > UINT32_MAX / 2) { /* so that a run can count its records */
        return memory_refuse(mem);
    }
    if (!*link || (*link)->size - sizeof(chunk) < size) {
        size_t doubled = q->current ? min_size(q->current->size, LARGEST_CHUNK / 2) * 2 : FIRST_CHUNK;
        size_t whole = max_size(round_up(sizeof(chunk) + size, FIRST_CHUNK), doubled);
        chunk *fresh = memory_alloc(mem, whole, CACHE_LINE);
        if (!fresh) {
            return false;
        }
        memory_expect_writes(mem, fresh, whole);
        *fresh = (chunk){.next = *link, .size = whole};
        *link = fresh;
    }
    if (q->current) {
        q->current->end = q->shared.room.cursor;
    }
    enter_chunk(q, *link);
    return true;
}

void queue_withdraw(command_queue *q, size_t count) {
    weft_command_run *run = q->shared.last;
    run->count -= (uint32_t)count;
    q->shared.room.cursor = run->count != 0 ? run_record(run, run->count) : (char *)run;
    q->shared.last = run->count != 0 ? run : &q->current->no_run;
}

void queue_reset(command_queue *q) {
    if (q->first) {
        enter_chunk(q, q->first);
    }
}

void queue_free(memory *mem, command_queue *q) {
    while (q->first) {
        chunk *c = q->first;
        q->first = c->next;
        memory_free(mem, c, c->size, CACHE_LINE);
    }
    *q = (command_queue){0};
}
