#include "command_queue.h"

enum { FIRST_CHUNK = 4 << 10, LARGEST_CHUNK = 4 << 20 };

static void enter_chunk(command_queue *q, command_chunk *chunk) {
    q->current = chunk;
    q->shared = (weft_commands){{chunk->runs, (char *)chunk + chunk->size}, &chunk->no_run};
}

/* Goes on to the next chunk if that is large enough, and otherwise puts a new one before it. */
bool queue_reserve(memory *mem, command_queue *q, size_t size) {
    if (q->first && (size_t)(q->shared.room.limit - q->shared.room.cursor) >= size) {
        return true;
    }
    if (size > SIZE_MAX / 2) {
        return memory_refuse(mem);
    }
    command_chunk **link = q->current ? &q->current->next : &q->first;
    if (!*link || (*link)->size - sizeof(command_chunk) < size) {
        size_t doubled = q->current ? min_size(q->current->size, LARGEST_CHUNK / 2) * 2 : FIRST_CHUNK;
        size_t whole = max_size(round_up(sizeof(command_chunk) + size, FIRST_CHUNK), doubled);
        command_chunk *chunk = memory_alloc(mem, whole, CACHE_LINE);
        if (!chunk) {
            return false;
        }
        memory_expect_writes(mem, chunk, whole);
        *chunk = (command_chunk){.next = *link, .size = whole};
        *link = chunk;
    }
    if (q->current) {
        q->current->end = q->shared.room.cursor;
    }
    enter_chunk(q, *link);
    return true;
}

void queue_withdraw(command_queue *q, size_t count) {
    weft_command_run *run = q->shared.last;
    ASSERT(count <= run->count);
    run->count -= count;
    q->shared.room.cursor = (char *)run_record(run, run->count);
    if (run->count == 0) {
        q->shared = (weft_commands){{(char *)run, q->shared.room.limit}, &q->current->no_run};
    }
}

void queue_reset(command_queue *q) {
    if (q->first) {
        enter_chunk(q, q->first);
    }
}

void queue_free(memory *mem, command_queue *q) {
    while (q->first) {
        command_chunk *chunk = q->first;
        q->first = chunk->next;
        memory_free(mem, chunk, chunk->size, CACHE_LINE);
    }
    *q = (command_queue){0};
}

bool queue_next_run(queue_reader *reader) {
    const command_queue *q = reader->queue;
    while (reader->at == reader->end) {
        if (reader->chunk == q->current) {
            return false;
        }
        reader->chunk = reader->chunk ? reader->chunk->next : q->first;
        reader->at = reader->chunk->runs;
        reader->end = reader->chunk == q->current ? q->shared.room.cursor : reader->chunk->end;
    }
    reader->run = (weft_command_run *)(void *)reader->at;
    reader->at = (char *)run_record(reader->run, reader->run->count);
    ASSERT(reader->at <= reader->end);
    return true;
}
