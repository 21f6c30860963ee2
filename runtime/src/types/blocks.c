#include "blocks.h"

/* ---- The index ---- */

/* A block whose memory has gone back to the allocator leaves a tombstone, so that its aliases are still known. */
typedef struct block_slot {
    atomic_size_t key; /* the address of the items, plus one for a tombstone; zero if the slot is unused */
    uint32_t version;  /* of a tombstone */
} block_slot;

/* An open-addressed hash table. Threads read it without a lock, so one that is outgrown lasts until the next commit. */
typedef struct block_index {
    struct block_index *outgrown;
    size_t length; /* a power of two */
    size_t used;
    size_t tombstones;
    block_slot slots[];
} block_index;

/* A rebuilt index keeps only so many tombstones, and each recognises only the last few versions, since another world
 * may be given the same address. */
enum { KEPT_TOMBSTONES = 256, TOMBSTONE_VERSIONS = 8 };

static uint32_t hash_address(uintptr_t address) {
    return (uint32_t)((uint64_t)address * 0x9E3779B97F4A7C15U >> 32);
}

static block_index *index_of(const block_table *table) {
    return atomic_load_explicit(&((block_table *)table)->index, memory_order_acquire);
}

static size_t slot_key(block_slot *slot) {
    return atomic_load_explicit(&slot->key, memory_order_acquire);
}

/* The slot for an address, or the unused one that it would take, with its key. Neighbours in memory start in
 * neighbouring slots, so that a loop over rows stays in the cache. */
static inline block_slot *probe_index(block_index *index, uintptr_t address, size_t *key) {
    size_t at = hash_address(address >> 12) + (address >> 6);
    for (size_t step = hash_address(address) | 1;; at += step) {
        block_slot *slot = &index->slots[at & (index->length - 1)];
        *key = slot_key(slot);
        if (*key == 0 || (*key & ~(size_t)1) == address) {
            return slot;
        }
    }
}

/* Returns the version of the tombstone that the key replaces, or zero. */
static uint32_t put_key(block_index *index, size_t key, uint32_t version) {
    size_t old = 0;
    block_slot *slot = probe_index(index, key & ~(size_t)1, &old);
    uint32_t last = slot->version;
    index->used += old == 0;
    index->tombstones += (key & 1) - (old & 1);
    slot->version = version;
    atomic_store_explicit(&slot->key, key, memory_order_release);
    return last;
}

static void free_indexes(memory *mem, block_index *index) {
    while (index) {
        block_index *older = index->outgrown;
        memory_free(mem, index, sizeof *index + index->length * sizeof(block_slot), _Alignof(block_index));
        index = older;
    }
}

static bool rebuild_index(block_table *table) {
    block_index *old = index_of(table);
    size_t wanted = old ? old->used - old->tombstones + min_size(old->tombstones, KEPT_TOMBSTONES) : 0;
    size_t length = 16;
    while (length < 2 * wanted) {
        length *= 2;
    }
    block_index *index =
        memory_alloc_zeroed(table->mem, 1, sizeof *index + length * sizeof(block_slot), _Alignof(block_index));
    if (!index) {
        return false;
    }
    index->outgrown = old;
    index->length = length;
    for (size_t i = 0; old && i < old->length; i++) {
        size_t key = slot_key(&old->slots[i]);
        if (key != 0 && ((key & 1) == 0 || index->tombstones < KEPT_TOMBSTONES)) {
            put_key(index, key, old->slots[i].version);
        }
    }
    atomic_store_explicit(&table->index, index, memory_order_release);
    return true;
}

static bool index_block(block_table *table, block_record *b) {
    spin_lock(&table->locked);
    const block_index *index = index_of(table);
    bool ok = (index && index->used < index->length / 4 * 3) || rebuild_index(table);
    if (ok) {
        b->version = put_key(index_of(table), (uintptr_t)block_items(b), 0);
    }
    spin_unlock(&table->locked);
    return ok;
}

static block_record *block_of_key(size_t key) {
    return key != 0 && (key & 1) == 0 ? (block_record *)key - 1 : NULL;
}

block_record *block_find(const block_table *table, const void *items) {
    block_index *index = index_of(table);
    size_t key = 0;
    if (index) {
        probe_index(index, (uintptr_t)items, &key);
    }
    return block_of_key(key);
}

/* The next block from the slot `*at` on, or NULL. */
static block_record *next_block(const block_table *table, size_t *at) {
    block_index *index = index_of(table);
    block_record *b = NULL;
    while (!b && index && *at < index->length) {
        b = block_of_key(slot_key(&index->slots[(*at)++]));
    }
    return b;
}

/* ---- Tasks ---- */

/* The gate counts those who share it in twos. Its lowest bit says that a thread has it alone, or is waiting to. */
enum { GATE_CLOSED = 1, GATE_SHARER = 2 };

void blocks_lock_shared(block_table *table) {
    while ((atomic_fetch_add(&table->gate, GATE_SHARER) & GATE_CLOSED) != 0) {
        blocks_unlock_shared(table);
        for (size_t turn = 0; (atomic_load(&table->gate) & GATE_CLOSED) != 0; turn++) {
            spin_wait(turn);
        }
    }
}

void blocks_unlock_shared(block_table *table) {
    atomic_fetch_sub(&table->gate, GATE_SHARER);
}

static void close_gate(block_table *table) {
    atomic_fetch_add(&table->gate, GATE_CLOSED);
    for (size_t turn = 0; atomic_load(&table->gate) != GATE_CLOSED; turn++) {
        spin_wait(turn);
    }
}

static void open_gate(block_table *table) {
    atomic_fetch_sub(&table->gate, GATE_CLOSED);
}

/* A task is asked about first, since whether bodies are running beside it is a matter of timing. */
heap_caller blocks_caller(const block_table *table) {
    if (blocks_have_tasks(table) && table->tasks.is_in_task(table->tasks.pool)) {
        return CALLER_TASK;
    }
    return *table->in_body ? CALLER_BODY : CALLER_HOST;
}

/* ---- Allocating and freeing ---- */

void blocks_init(block_table *table, memory *mem, reporter *report, const bool *in_body, items_dropper drop_items) {
    table->mem = mem;
    table->report = report;
    table->in_body = in_body;
    table->drop_items = drop_items;
    mem->blocks = table;
}

static void push_block(block_record **list, block_record *b) {
    b->next = *list;
    *list = b;
}

static block_record *pop_block(block_record **list) {
    block_record *b = *list;
    *list = b ? b->next : NULL;
    return b;
}

/* BLOCK_SIZE_CLASSES for a block that is too large or too aligned to keep for reuse. */
static size_t size_class(const weft_type *element, size_t size) {
    size_t found = element->align <= MIN_BLOCK_SIZE ? 0 : BLOCK_SIZE_CLASSES;
    while (found < BLOCK_SIZE_CLASSES && (size_t)MIN_BLOCK_SIZE << found < size) {
        found++;
    }
    return found;
}

static size_t block_align(const weft_type *element) {
    return max_size(element->align, MIN_BLOCK_SIZE);
}

/* The bytes before the items. */
static size_t block_head(const weft_type *element) {
    return round_up(sizeof(block_record), block_align(element));
}

static void free_block_memory(memory *mem, block_record *b) {
    size_t head = block_head(b->element);
    memory_free(mem, block_items(b) - head, head + b->size, block_align(b->element));
}

static block_record *new_block(block_table *table, const weft_type *element, size_t size) {
    char *start = memory_alloc(table->mem, block_head(element) + size, block_align(element));
    if (!start) {
        return NULL;
    }
    block_record *b = (block_record *)(void *)(start + block_head(element)) - 1;
    *b = (block_record){.size = size, .element = element};
    if (!index_block(table, b)) {
        free_block_memory(table->mem, b);
        return NULL;
    }
    return b;
}

static void delete_block(block_table *table, block_record *b) {
    spin_lock(&table->locked);
    put_key(index_of(table), (uintptr_t)block_items(b) + 1, b->version);
    spin_unlock(&table->locked);
    free_block_memory(table->mem, b);
}

/* The table's lock is held. */
static void set_bytes(block_table *table, size_t bytes) {
    atomic_store_explicit(&table->bytes, bytes, memory_order_relaxed);
}

static void mark_pending(block_table *table, block_record *b) {
    if (!b->pending) {
        b->pending = true;
        spin_lock(&table->locked);
        push_block(&table->pending, b);
        table->newly_pending++;
        spin_unlock(&table->locked);
    }
}

block_record *block_allocate(block_table *table, const weft_type *element, size_t count, block_state state,
                             const void *owner) {
    size_t size = count > SIZE_MAX / 2 / element->size ? SIZE_MAX / 2 : count * element->size;
    size_t sized = size_class(element, size);
    size = sized < BLOCK_SIZE_CLASSES ? (size_t)MIN_BLOCK_SIZE << sized : size;
    spin_lock(&table->locked);
    block_record *b = sized < BLOCK_SIZE_CLASSES ? pop_block(&table->reusable[sized]) : NULL;
    set_bytes(table, blocks_bytes(table) + sizeof *b + size);
    spin_unlock(&table->locked);
    b = b ? b : new_block(table, element, size);
    if (!b) {
        spin_lock(&table->locked);
        set_bytes(table, blocks_bytes(table) - sizeof *b - size);
        spin_unlock(&table->locked);
        return NULL;
    }
    if (element->owns) {
        memset(block_items(b), 0, size);
    }
    b->element = element;
    b->capacity = (uint32_t)min_size(size / element->size, UINT32_MAX);
    b->owner = owner;
    b->state = (uint8_t)state;
    b->aged = b->hollow = false;
    b->kept_by_host = state == BLOCK_KEPT && blocks_caller(table) == CALLER_HOST;
    if (state == BLOCK_TEMPORARY) {
        mark_pending(table, b);
    }
    return b;
}

void block_retire(block_table *table, block_record *b) {
    blocks_note_edit(table);
    b->state = BLOCK_RETIRED;
    b->aged = false;
    mark_pending(table, b);
}

void block_free(block_table *table, block_record *b) {
    ASSERT(b->state != BLOCK_FREE);
    if (b->pending) {
        block_retire(table, b); /* it cannot be taken out of the middle of that list */
        return;
    }
    if (!b->hollow) {
        table->drop_items(table->mem, b->element, block_items(b), b->capacity);
    }
    b->state = BLOCK_FREE;
    b->version++;
    size_t sized = size_class(b->element, b->size);
    spin_lock(&table->locked);
    set_bytes(table, blocks_bytes(table) - sizeof *b - b->size);
    if (sized < BLOCK_SIZE_CLASSES) {
        push_block(&table->reusable[sized], b);
    }
    spin_unlock(&table->locked);
    if (sized == BLOCK_SIZE_CLASSES) {
        delete_block(table, b);
    }
}

/* ---- Reclaiming ---- */

static void free_outgrown_indexes(block_table *table) {
    block_index *index = index_of(table);
    if (index && index->outgrown) {
        free_indexes(table->mem, index->outgrown);
        index->outgrown = NULL;
    }
}

void blocks_reclaim(block_table *table, bool only_aged) {
    close_gate(table);
    block_record *waiting = table->pending;
    table->pending = NULL;
    for (block_record *b; (b = pop_block(&waiting));) {
        bool garbage = b->state == BLOCK_TEMPORARY || b->state == BLOCK_RETIRED;
        b->pending = false;
        if (garbage && only_aged && !b->aged) {
            b->aged = true;
            mark_pending(table, b);
        } else if (garbage) {
            block_free(table, b);
        }
    }
    table->newly_pending = 0;
    free_outgrown_indexes(table);
    open_gate(table);
}

void blocks_begin_collection(block_table *table) {
    close_gate(table);
    size_t at = 0;
    for (block_record *b; (b = next_block(table, &at));) {
        b->state = b->state == BLOCK_STORED ? BLOCK_UNSEEN : b->state;
    }
    open_gate(table);
}

void blocks_end_collection(block_table *table) {
    close_gate(table);
    size_t at = 0;
    for (block_record *b; (b = next_block(table, &at));) {
        if (b->state == BLOCK_UNSEEN) {
            block_retire(table, b);
        }
    }
    open_gate(table);
}

static void delete_reusable_blocks(block_table *table) {
    for (size_t sized = 0; sized < BLOCK_SIZE_CLASSES; sized++) {
        for (block_record *b; (b = pop_block(&table->reusable[sized]));) {
            delete_block(table, b);
        }
    }
}

void blocks_trim(block_table *table) {
    close_gate(table);
    delete_reusable_blocks(table);
    if (index_of(table) && index_of(table)->tombstones > KEPT_TOMBSTONES) {
        rebuild_index(table);
    }
    free_outgrown_indexes(table);
    open_gate(table);
}

/* Most blocks are visited once. A held one waits for the second pass, by when what held it has freed it. */
void blocks_free(block_table *table) {
    block_index *index = index_of(table);
    size_t at = 0;
    for (block_record *b; (b = next_block(table, &at));) {
        if (b->state == BLOCK_HELD) {
            continue;
        }
        atomic_store_explicit(&index->slots[at - 1].key, (uintptr_t)block_items(b) + 1, memory_order_relaxed);
        if (b->state != BLOCK_FREE && !b->hollow && b->element->owns) {
            table->drop_items(table->mem, b->element, block_items(b), b->capacity);
        }
        free_block_memory(table->mem, b);
    }
    at = 0;
    for (block_record *b; (b = next_block(table, &at));) {
        ASSERT(b->state != BLOCK_HELD); /* the runtime has dropped every value that it held */
        free_block_memory(table->mem, b);
    }
    free_indexes(table->mem, index);
}

/* ---- Stamps ---- */

/* A block's stamp has its top bit set, then seven bits that depend on the address of the items, then the version. So if
 * a program points a copy's `items` at an array of its own, the copy becomes a view. */
#define STAMP_OF_BLOCK 0x80000000U
enum { VERSION_MASK = (1 << 24) - 1, STAMP_KEPT = 2, STAMP_STORED = 1, STAMP_EMPTY = 4 };

static uint32_t stamp_of(const block_table *table, const void *items, uint32_t version) {
    return STAMP_OF_BLOCK |
           (hash_address((uintptr_t)items) ^ ((version ^ hash_address((uintptr_t)table)) & VERSION_MASK));
}

growable block_value(const block_table *table, const block_record *b, size_t count) {
    return (growable){block_items(b), (uint32_t)count, stamp_of(table, block_items(b), b->version)};
}

bool growable_is_stamped(growable list) {
    return (list.stamp ^ stamp_of(NULL, list.items, 0)) <= VERSION_MASK;
}

block_record *growable_block(const block_table *table, growable list) {
    block_record *b = (list.stamp & STAMP_OF_BLOCK) != 0 ? block_find(table, list.items) : NULL;
    return b && list.stamp == stamp_of(table, list.items, b->version) && b->state != BLOCK_FREE ? b : NULL;
}

bool growable_is_stale(const block_table *table, growable list) {
    block_index *index = index_of(table);
    if (!index || list.count == 0 || !growable_is_stamped(list)) {
        return false;
    }
    size_t key = 0;
    const block_slot *slot = probe_index(index, (uintptr_t)list.items, &key);
    if (key == 0) {
        return false;
    }
    const block_record *b = block_of_key(key);
    uint32_t version = b ? b->version : slot->version;
    uint32_t age = (version - (list.stamp ^ stamp_of(table, list.items, 0))) & VERSION_MASK;
    return age != 0 && age <= version && (b || age <= TOMBSTONE_VERSIONS);
}

block_record *growable_owned_block(const block_table *table, growable list, const void *address) {
    block_record *b = growable_block(table, list);
    return b && b->state != BLOCK_RETIRED && b->owner == address ? b : NULL;
}

/* A body may not take over what the host made, since other threads may be reading that. */
block_record *growable_editable_block(const block_table *table, growable list, const void *address) {
    block_record *b = growable_block(table, list);
    if (!b || b->state == BLOCK_RETIRED) {
        return NULL;
    }
    bool is_owner = b->owner == address;
    return is_owner || (b->state == BLOCK_KEPT && !(b->kept_by_host && blocks_caller(table) == CALLER_BODY)) ? b : NULL;
}

static uint32_t stamp_of_empty(const void *address) {
    return (hash_address((uintptr_t)address) >> 4 << 3) | STAMP_EMPTY;
}

/* A kept value may move, so its stamp has no address. */
growable growable_empty_at(const weft_type *type, block_state state, const void *address) {
    growable list = growable_empty(type);
    list.stamp =
        state == BLOCK_KEPT ? STAMP_KEPT : stamp_of_empty(address) | (state == BLOCK_STORED ? STAMP_STORED : 0);
    return list;
}

block_state growable_empty_state(growable list, const void *address) {
    if (list.stamp == STAMP_KEPT) {
        return BLOCK_KEPT;
    }
    if ((list.stamp | STAMP_STORED) != (stamp_of_empty(address) | STAMP_STORED)) {
        return BLOCK_FREE;
    }
    return (list.stamp & STAMP_STORED) != 0 ? BLOCK_STORED : BLOCK_HELD;
}
