/* The memory of growable strings and lists, and the record of who owns it.
 *
 * C lets a program copy a string or list with `=`, and Weft never hears of it. So the bytes of a value do not prove
 * that it owns its block. Each block starts with a record that has the address of the one value that does. A value at
 * any other address is an alias: it can be read and copied, but nothing frees or changes the block through it.
 *
 * A value's `capacity` is a stamp, which holds the version of its block. The version rises when the block is freed or
 * its items are overwritten, which makes the aliases from before then stale. A record is read only once the world's
 * index has the address of its items, so no pointer that a program passes in is ever trusted.
 *
 * A block that the world gives up is retired: it stays readable until the next commit. One that the program keeps is
 * freed at once. Freed blocks wait for reuse, so a steady frame allocates nothing. */
#ifndef WEFT_TYPES_BLOCKS_H
#define WEFT_TYPES_BLOCKS_H

#include "../base/memory.h"
#include "../base/report.h"
#include "../base/spin_lock.h"
#include "../base/task_probe.h"
#include "weft/contract.h"

/* The layout of weft_string and of every generated list. Read and write it by memcpy: its declared types differ. */
typedef struct growable {
    char *items;
    uint32_t count;
    uint32_t stamp; /* zero in a view of the program's memory */
} growable;

typedef enum block_state {
    BLOCK_FREE,
    BLOCK_HELD,      /* by a value that the program cannot assign to: an event, a command, an item of a list */
    BLOCK_STORED,    /* by a component or singleton */
    BLOCK_UNSEEN,    /* the same, while a collection has not yet met its owner */
    BLOCK_KEPT,      /* by the program, until weft_value_free */
    BLOCK_TEMPORARY, /* by a copy that the program has edited, until the next commit */
    BLOCK_RETIRED
} block_state;

/* The items come right after it. */
typedef struct block_record {
    size_t size; /* of the items' room */
    const weft_type *element;
    const void *owner;
    struct block_record *next; /* on a list of free blocks, or on the pending list */
    uint32_t capacity;
    uint32_t version;
    uint8_t state;
    bool pending;
    bool aged;   /* it was pending at the last collection, and has not been edited since */
    bool hollow; /* what its items own has moved to another block */
    bool kept_by_host;
    atomic_bool locked;
} block_record;

enum { MIN_BLOCK_SIZE = 16, BLOCK_SIZE_CLASSES = 17 };

/* Frees what the items of a block own. */
typedef void (*items_dropper)(memory *mem, const weft_type *type, void *items, size_t count);

/* An exclusive system counts as the host. */
typedef enum heap_caller { CALLER_HOST, CALLER_BODY, CALLER_TASK } heap_caller;

/* Any thread may find, allocate, free and retire blocks. */
typedef struct weft_block_table {
    _Atomic(struct block_index *) index;
    memory *mem;
    reporter *report;
    items_dropper drop_items;
    const bool *in_body; /* whether the code that runs now may be one of several threads */
    task_probe tasks;
    bool closing;          /* the world is being freed, so stored values need not give up their blocks one by one */
    atomic_bool met_stale; /* a copy failed for this reason, and not for want of memory */
    atomic_bool edited;    /* some block has been edited or retired since the bodies that run now began */

    atomic_size_t gate;                         /* a readers-writer lock: see blocks_enter */
    atomic_bool locked;                         /* guards the rest, and changes to the index */
    block_record *reusable[BLOCK_SIZE_CLASSES]; /* free blocks, by size: MIN_BLOCK_SIZE and its doublings */
    block_record *pending;                      /* blocks that the next commit frees if they are temporary or retired */
    size_t newly_pending;                       /* since they were last looked at */
    atomic_size_t bytes;                        /* of the blocks in use, with their records */
} block_table;

/* `table` starts zeroed, and becomes that of `mem`. Freeing it frees every block. */
INTERNAL void blocks_init(block_table *table, memory *mem, reporter *report, const bool *in_body,
                          items_dropper drop_items);
INTERNAL void blocks_free(block_table *table);

/* No body may be running during these four. The first gives back the memory of free blocks. */
INTERNAL void blocks_trim(block_table *table);
/* Frees the temporary and retired blocks. With `only_aged` it spares each one once. */
INTERNAL void blocks_reclaim(block_table *table, bool only_aged);
/* A collection settles every component and singleton between these two calls. The second retires the blocks that
 * nothing holds any more, since the program has assigned over their owners. */
INTERNAL void blocks_begin_collection(block_table *table);
INTERNAL void blocks_end_collection(block_table *table);

INTERNAL heap_caller blocks_caller(const block_table *table);
INTERNAL void blocks_lock_shared(block_table *table);
INTERNAL void blocks_unlock_shared(block_table *table);

/* Room for at least `count` items. If items can own anything, all of the room is always valid items, at first zeros. */
INTERNAL block_record *block_allocate(block_table *table, const weft_type *element, size_t count, block_state state,
                                      const void *owner);
/* Frees a block, with what its items own. */
INTERNAL void block_free(block_table *table, block_record *b);
INTERNAL void block_retire(block_table *table, block_record *b);
/* The block, even a free one, whose items are at this address; or NULL. */
INTERNAL block_record *block_find(const block_table *table, const void *items);
/* The value that owns a block. */
INTERNAL growable block_value(const block_table *table, const block_record *b, size_t count);

/* The block of an owner or of an alias. NULL for a view, a stale alias, and a value of another world's. */
INTERNAL block_record *growable_block(const block_table *table, growable list);
/* The block that the value at `address` owns, or NULL. */
INTERNAL block_record *growable_owned_block(const block_table *table, growable list, const void *address);
/* The same, or the block of a kept value that the program has moved to `address`, and that an edit may take over. */
INTERNAL block_record *growable_editable_block(const block_table *table, growable list, const void *address);
INTERNAL bool growable_is_stale(const block_table *table, growable list);
/* Whether some world made the stamp, for these items. */
INTERNAL bool growable_is_stamped(growable list);

/* An empty value has no block, so its stamp stands for its address and for the state that its first block will have. */
INTERNAL growable growable_empty_at(const weft_type *type, block_state state, const void *address);
/* That state, or BLOCK_FREE if the value was not made for `address`. */
INTERNAL block_state growable_empty_state(growable list, const void *address);

static inline bool blocks_have_tasks(const block_table *table) {
    return table->tasks.unfinished && atomic_load_explicit(table->tasks.unfinished, memory_order_acquire) != 0;
}

/* Each public function that takes a heap runs between these two. A task may call one during a commit, so while there
 * are tasks they share a lock, which reclaiming takes for itself. */
static inline bool blocks_enter(block_table *table) {
    bool shared = blocks_have_tasks(table);
    if (shared) {
        blocks_lock_shared(table);
    }
    return shared;
}

static inline void blocks_leave(block_table *table, bool shared) {
    if (shared) {
        blocks_unlock_shared(table);
    }
}

static inline size_t blocks_bytes(const block_table *table) {
    return atomic_load_explicit(&((block_table *)table)->bytes, memory_order_relaxed);
}

/* It writes only once, so that threads can share the flag's cache line. */
static inline void blocks_note_edit(block_table *table) {
    if (!atomic_load_explicit(&table->edited, memory_order_relaxed)) {
        atomic_store_explicit(&table->edited, true, memory_order_relaxed);
    }
}

static inline char *block_items(const block_record *b) {
    return (char *)(b + 1);
}

static inline growable growable_at(const void *value) {
    growable list;
    memcpy(&list, value, sizeof list);
    return list;
}

static inline void growable_put(void *value, growable list) {
    memcpy(value, &list, sizeof list);
}

/* An empty string is "", never NULL. */
static inline growable growable_empty(const weft_type *type) {
    return (growable){.items = type->kind == WEFT_KIND_STRING ? (char *)"" : NULL};
}

#endif
