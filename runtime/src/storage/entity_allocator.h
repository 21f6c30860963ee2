/* The slots behind entity handles. Slot 0 is never used. A free slot is in table 0, holds the generation of its next
 * owner, and links to another free slot by its `row`. A slot at its last generation is retired, so no handle revives.
 *
 * A body that spawns reserves its handles while other bodies read the slots, so reserving writes to no slot: it only
 * advances through the free list, and then counts slots past the end. A flush, between bodies, creates those slots. */
#ifndef WEFT_STORAGE_ENTITY_ALLOCATOR_H
#define WEFT_STORAGE_ENTITY_ALLOCATOR_H

#include "../base/memory.h"
#include "weft/contract.h"

#define MAX_ENTITIES ((size_t)1 << 31)

/* The free list is a stack. Each slot links to the one FREE_CHAINS below it, not to the next, so that a run of spawns
 * waits for that many cache misses at once instead of one after the other. To walk the list, pop a copy of it. */
enum { FREE_CHAINS = 16 };

typedef struct free_list {
    size_t count;
    uint32_t heads[FREE_CHAINS];
} free_list;

static inline void free_list_push(free_list *list, weft_slot *slots, uint32_t index) {
    uint32_t *head = &list->heads[list->count++ % FREE_CHAINS];
    slots[index].row = *head;
    *head = index;
}

static inline uint32_t free_list_top(const free_list *list) {
    ASSERT(list->count != 0);
    return list->heads[(list->count - 1) % FREE_CHAINS];
}

static inline weft_entity free_list_pop(free_list *list, const weft_slot *slots) {
    uint32_t index = free_list_top(list);
    weft_slot slot = slots[index];
    list->heads[--list->count % FREE_CHAINS] = slot.row;
    WEFT_PREFETCH(&slots[slot.row]);
    return (weft_entity){index, slot.generation};
}

typedef struct entity_allocator {
    weft_entity_index index;
    size_t capacity;
    size_t alive;
    bool hinted;      /* the slots are followed by a hint for each: see entities_hints */
    bool looked_up;   /* some body reads the slots at random */
    bool borrowed;    /* the slots are in a packed world */
    size_t pool_room; /* slots that only pools may use */
    free_list free;   /* without the slots that are reserved */
    size_t reserved;  /* slots past the end */
    weft_slot *grown; /* a larger array, which the next flush moves the slots into */
    size_t grown_capacity;
} entity_allocator;

/* The bytes of so many slots, with their hints. */
INTERNAL size_t slots_size(const entity_allocator *all, size_t capacity);
INTERNAL bool entities_init(memory *mem, entity_allocator *all);
INTERNAL void entities_free(memory *mem, entity_allocator *all);
/* Makes room to reserve `more` handles. The slots stay where they are until the next flush. */
INTERNAL bool entities_grow(memory *mem, entity_allocator *all, size_t more);
INTERNAL void entities_cancel_growth(memory *mem, entity_allocator *all);
INTERNAL void entities_flush(memory *mem, entity_allocator *all);
INTERNAL void entities_trim(memory *mem, entity_allocator *all);

/* By entity index: the id_hint of every sparse component that the entity has or has had. NULL unless the schema has so
 * many of those and of prefabs that trying each of a table's bitsets would be slow. */
static inline uint64_t *entities_hints(const entity_allocator *all) {
    return all->hinted ? (uint64_t *)(void *)(all->index.slots + round_up(all->capacity, 2)) : NULL;
}

/* The capacity after the next flush. */
static inline size_t entities_capacity(const entity_allocator *all) {
    return max_size(all->capacity, all->grown_capacity);
}

static inline bool entities_have_room(const entity_allocator *all, size_t more, bool pooled) {
    size_t taken = all->index.count + all->reserved - all->free.count + (pooled ? 0 : all->pool_room);
    return taken <= entities_capacity(all) && more <= entities_capacity(all) - taken;
}

static inline weft_entity entities_reserve(entity_allocator *all) {
    ASSERT(entities_have_room(all, 1, true));
    if (all->free.count != 0) {
        return free_list_pop(&all->free, all->index.slots);
    }
    return (weft_entity){(uint32_t)(all->index.count + all->reserved++), 1};
}

/* Frees the slot of an entity that has died, or of a flushed handle that will never be spawned. */
static inline void entities_release(entity_allocator *all, weft_entity entity) {
    ASSERT(entity.index < all->index.count && all->index.slots[entity.index].generation == entity.generation);
    weft_slot *slot = &all->index.slots[entity.index];
    slot->table = 0;
    if (WEFT_LIKELY(entity.generation != UINT32_MAX)) {
        slot->generation++;
        free_list_push(&all->free, all->index.slots, entity.index);
    } else {
        slot->row = 0;
    }
}

/* A living entity's slot, or NULL. */
static inline weft_slot *entities_find(const weft_entity_index *index, weft_entity entity) {
    if (entity.index >= index->count) {
        return NULL;
    }
    weft_slot *slot = &index->slots[entity.index];
    return slot->generation == entity.generation && slot->table != 0 ? slot : NULL;
}

#endif
