/* Part of weft/contract.h: the accessors behind a body's handles, for lookups, commands and events. */
#ifndef WEFT_PRIVATE_ACCESSORS_H
#define WEFT_PRIVATE_ACCESSORS_H

#include "queries.h"

#include <string.h>

/* Qt defines this member's name as a macro. */
WEFT_PUSH_MACRO("slots")
#undef slots

WEFT_BEGIN_C

/* Where an entity is. Table 0 holds nothing: a slot that is free, or reserved for a queued spawn, points there. */
typedef struct weft_slot {
    uint32_t generation;
    uint32_t table;
    uint32_t row;
} weft_slot;

/* The table and the generation as one word, so that one comparison checks both. */
WEFT_INLINE uint64_t weft_slot_key(const weft_slot *slot) {
    return (uint64_t)slot->table << 32 | slot->generation;
}

typedef struct weft_entity_index {
    weft_slot *slots;
    size_t count;
} weft_entity_index;

WEFT_INLINE bool weft_slot_is_alive(weft_entities entities, weft_entity entity) {
    const weft_slot *slots = entities.index->slots;
    return WEFT_LIKELY(entity.index < entities.index->count) && slots[entity.index].generation == entity.generation &&
           slots[entity.index].table != 0;
}

/* Bodies ask this of every row, so they make no call. The function is still there, for code that takes its address. */
#define weft_alive(...) weft_slot_is_alive(__VA_ARGS__)

/* Room for more commands or events. */
typedef struct weft_stream {
    char *cursor;
    char *limit;
} weft_stream;

/* Every command. runtime/src/commands/command_table.c says what each takes and does. */
typedef enum weft_command {
    WEFT_COMMAND_SPAWN,
    WEFT_COMMAND_SPAWN_LATE,
    WEFT_COMMAND_ACQUIRE,
    WEFT_COMMAND_CREATE,
    WEFT_COMMAND_CLONE,
    WEFT_COMMAND_CLONE_TREE,
    WEFT_COMMAND_RESERVE,
    WEFT_COMMAND_DESTROY,
    WEFT_COMMAND_RELEASE,
    WEFT_COMMAND_ADD,
    WEFT_COMMAND_ADD_IF_ABSENT,
    WEFT_COMMAND_REMOVE,
    WEFT_COMMAND_ADD_PREFAB,
    WEFT_COMMAND_ADD_PREFAB_IF_ABSENT,
    WEFT_COMMAND_REMOVE_PREFAB,
    WEFT_COMMAND_CLEAR,
    WEFT_COMMAND_ENABLE,
    WEFT_COMMAND_DISABLE,
    WEFT_COMMAND_ACTIVATE,
    WEFT_COMMAND_DEACTIVATE,
    WEFT_COMMAND_RENAME,
    WEFT_COMMAND_RENAME_LOCAL,
    WEFT_COMMAND_REPARENT,
    WEFT_COMMAND_INSERT_RESOURCE,
    WEFT_COMMAND_INSERT_RESOURCE_IF_ABSENT,
    WEFT_COMMAND_REMOVE_RESOURCE,
    WEFT_COMMAND_ENTER,
    WEFT_COMMAND_CLEAR_EVENTS,
    WEFT_COMMAND_CLEAR_WORLD,
    WEFT_COMMAND_TRIM,
    WEFT_COMMAND_CALL,
    WEFT_COMMAND_CUSTOM,
    WEFT_COMMAND_EXIT,
    WEFT_COMMAND_SPAWN_TEMPLATE,
    WEFT_COMMAND_COUNT
} weft_command;

/* Commands in a row that differ only in entity and value make a run, so what they share is written once, and a commit
 * can take them in bulk. `count` records follow it, each an entity and then its value, padded to eight bytes. */
typedef struct weft_command_run {
    WEFT_ALIGNAS(8) weft_accessor *accessor;
    weft_command command;
    uint32_t record_size;
    size_t count;
} weft_command_run;

typedef struct weft_commands {
    weft_stream room;
    weft_command_run *last;
} weft_commands;

enum { WEFT_MAIN_COLUMNS = 4 };

/* The table that holds nearly all of a component's values, as it stands while a system runs. A lookup there need not
 * wait for the slot to say where the columns are. */
typedef struct weft_main_table {
    weft_entity_index index; /* a copy; it is empty in a hook or an exclusive system */
    uint64_t id;             /* in the upper half; all ones if there is no such table */
    void *columns[WEFT_MAIN_COLUMNS];
} weft_main_table;

struct weft_accessor {
    const weft_entity_index *index;      /* this and the next three are for lookups and stores */
    void *const *const *const *by_table; /* (*by_table)[table]: a table component's columns there, or NULL */
    const weft_sparse *sparse;
    weft_main_table main_table;
    weft_stream *events;
    weft_commands *commands;
    bool plain; /* a value can be copied in as bytes: nothing in it is growable, and no store is watched */
};

/* The columns and row of an entity's table component, or NULL. */
WEFT_INLINE void *const *weft_accessor_find(const weft_accessor *accessor, weft_entity entity, size_t *row) {
    weft_entity_index index = accessor->main_table.index; /* read under no condition, so a loop can keep them */
    uint64_t in_main_table = accessor->main_table.id | entity.generation;
    const weft_slot *slot;
    if (WEFT_LIKELY(entity.index < index.count)) {
        slot = &index.slots[entity.index];
        if (WEFT_LIKELY(weft_slot_key(slot) == in_main_table)) {
            *row = slot->row;
            return accessor->main_table.columns;
        }
    } else { /* slot 0 is in table 0 */
        slot = &accessor->index->slots[entity.index < accessor->index->count ? entity.index : 0];
    }
    *row = slot->row;
    return slot->generation == entity.generation ? (*accessor->by_table)[slot->table] : NULL;
}

/* The same for a sparse component with fields. */
WEFT_INLINE void *const *weft_accessor_find_sparse(const weft_accessor *accessor, weft_entity entity, size_t *row) {
    const weft_sparse *sparse = accessor->sparse;
    if (entity.index >= sparse->extent || sparse->rows[entity.index] == 0 ||
        accessor->index->slots[entity.index].generation != entity.generation) {
        return NULL;
    }
    *row = sparse->rows[entity.index] - 1;
    return sparse->columns;
}

bool weft_accessor_has(const weft_accessor *shared, weft_entity entity);
bool weft_accessor_enabled(const weft_accessor *shared, weft_entity entity);
/* Overwrites a component that the entity has. A `plain` accessor may write through weft_accessor_find instead. */
bool weft_accessor_store(weft_accessor *shared, weft_entity entity, const void *value);
/* Says that the body may write such a component in place. A `plain` accessor need not be told. */
void weft_accessor_note_write(weft_accessor *shared, weft_entity entity);

WEFT_INLINE size_t weft_record_size(size_t value_size) {
    return sizeof(weft_entity) + ((value_size + 7) & ~(size_t)7);
}

/* Whether there is room for a command with a value of `size` bytes, even if it starts a run. */
WEFT_INLINE bool weft_accessor_has_room(const weft_accessor *accessor, size_t size) {
    const weft_stream *room = &accessor->commands->room;
    return (size_t)(room->limit - room->cursor) >= sizeof(weft_command_run) + weft_record_size(size);
}

/* Adds a command in such room, and returns its record for the caller to fill. */
WEFT_INLINE weft_entity *weft_accessor_append(weft_accessor *accessor, weft_command command, size_t size) {
    weft_commands *commands = accessor->commands;
    weft_command_run *run = commands->last;
    char *record = commands->room.cursor;
    uint32_t record_size = (uint32_t)weft_record_size(size);
    if (WEFT_LIKELY(run->accessor == accessor && run->command == command && run->record_size == record_size)) {
        run->count++;
    } else {
        run = commands->last = (weft_command_run *)(void *)record;
        run->accessor = accessor;
        run->command = command;
        run->record_size = record_size;
        run->count = 1;
        record += sizeof *run;
    }
    commands->room.cursor = record + weft_record_size(size);
    return (weft_entity *)(void *)record;
}

/* The inline functions below pass no value to a function of the runtime's, so a value can go from registers straight to
 * its place. These make room for `count` commands or events, and copy what a value that was just placed only borrows.
 */
bool weft_accessor_make_room(weft_accessor *shared, size_t size, size_t count);
weft_status weft_accessor_own(weft_accessor *shared, void *value);

/* Queues a command. With no value, pass NULL and 0; with no entity, the null one. */
WEFT_INLINE weft_status weft_accessor_queue(weft_accessor *accessor, weft_command command, weft_entity entity,
                                            const void *value, size_t size) {
    if (!WEFT_LIKELY(weft_accessor_has_room(accessor, size)) && !weft_accessor_make_room(accessor, size, 1)) {
        return WEFT_NO_MEMORY;
    }
    weft_entity *record = weft_accessor_append(accessor, command, size);
    *record = entity;
    if (size == 0) {
        return WEFT_OK;
    }
    memcpy(record + 1, value, size);
    return WEFT_LIKELY(accessor->plain) || command == WEFT_COMMAND_RESERVE ? WEFT_OK
                                                                           : weft_accessor_own(accessor, record + 1);
}

WEFT_INLINE weft_status weft_accessor_destroy(weft_destroy_handle destroy, weft_entity entity) {
    return weft_accessor_queue(destroy.accessor, WEFT_COMMAND_DESTROY, entity, NULL, 0);
}

/* Like weft_alive, it makes no call. */
#define weft_queue_destroy(...) weft_accessor_destroy(__VA_ARGS__)

/* Reserves a handle for the spawn command that was just added, or takes the command back and returns null. */
weft_entity weft_accessor_reserve_entity(weft_accessor *shared, weft_entity *record);

WEFT_BEGIN_RAW_COPY

/* A prefab's value has usually just been put together, field by field. Wide loads of it would wait for those stores to
 * reach the cache, while words come straight from them, or let the compiler keep the value in registers. */
WEFT_INLINE void weft_copy_fresh(char *to, const char *from, size_t size) {
    size_t words = size <= 64 ? size / 4 : 0;
    for (size_t i = 0; i < words; i++) {
        memcpy(to + 4 * i, from + 4 * i, 4);
    }
    memcpy(to + 4 * words, from + 4 * words, size - 4 * words);
}

WEFT_END_RAW_COPY

/* Queues a command that makes an entity, and returns its handle. A NULL value is the prefab's default. */
WEFT_INLINE weft_entity weft_accessor_spawn(weft_accessor *accessor, weft_command command, const void *value,
                                            size_t size) {
    if (!WEFT_LIKELY(weft_accessor_has_room(accessor, value ? size : 0)) &&
        !weft_accessor_make_room(accessor, value ? size : 0, 1)) {
        return weft_entity_null();
    }
    weft_entity *record = weft_accessor_append(accessor, command, value ? size : 0);
    if (value) {
        weft_copy_fresh((char *)(record + 1), (const char *)value, size);
    }
    return weft_accessor_reserve_entity(accessor, record);
}

/* Queues a spawn that gets its handle at the commit. A NULL value is the prefab's default. */
WEFT_INLINE weft_status weft_accessor_spawn_late(weft_accessor *accessor, const void *value, size_t size) {
    if (!WEFT_LIKELY(weft_accessor_has_room(accessor, value ? size : 0)) &&
        !weft_accessor_make_room(accessor, value ? size : 0, 1)) {
        return WEFT_NO_MEMORY;
    }
    weft_entity *record = weft_accessor_append(accessor, WEFT_COMMAND_SPAWN_LATE, value ? size : 0);
    *record = weft_entity_null();
    if (!value) {
        return WEFT_OK;
    }
    weft_copy_fresh((char *)(record + 1), (const char *)value, size);
    return WEFT_LIKELY(accessor->plain) ? WEFT_OK : weft_accessor_own(accessor, record + 1);
}

weft_status weft_accessor_spawn_many(weft_accessor *shared, const void *values, size_t count, weft_entity *out);
size_t weft_accessor_available(const weft_accessor *shared); /* on an acquire accessor: less what is already queued */

weft_status weft_accessor_emit_many(weft_accessor *shared, const void *items, size_t count);

WEFT_INLINE weft_status weft_accessor_emit(weft_accessor *accessor, const void *value, size_t size) {
    weft_stream *stream = accessor->events;
    if (!WEFT_LIKELY(stream->cursor != stream->limit) && !weft_accessor_make_room(accessor, size, 1)) {
        return WEFT_NO_MEMORY;
    }
    char *at = stream->cursor;
    stream->cursor = at + size;
    memcpy(at, value, size);
    return WEFT_LIKELY(accessor->plain) ? WEFT_OK : weft_accessor_own(accessor, at);
}

WEFT_END_C

WEFT_POP_MACRO("slots")

#endif
