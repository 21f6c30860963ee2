/* The slots behind entity handles. Slot 0 is never used. A free slot is in table 0, holds the generation of its next
 * owner, and links to another free slot by its `row`. A slot at its last generation is retired, so no handle revives.
 *
 * A spawning body is promised its handles while other bodies read the slots, so a promise writes none: it moves a mark
 * along the free list and then past the end. Settling makes the promises real, between bodies. */
#ifndef WEFT_STORE_ENTITIES_H
#define WEFT_STORE_ENTITIES_H

#include "../base/memory.h"
#include "weft/contract.h"

#define MAX_ENTITIES ((size_t)1 << 31)

/* A stack, threaded through the free slots. Each links to the one FREE_CHAINS below it, not to the next, so that a run
 * of spawns waits for that many cache misses at once instead of one after the other. Pop a copy to walk it. */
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

/* The slot that comes off next, of a list that has one. */
static inline uint32_t free_list_top(const free_list *list) {
    return list->heads[(list->count - 1) % FREE_CHAINS];
}

static inline weft_entity free_list_pop(free_list *list, const weft_slot *slots) {
    uint32_t index = free_list_top(list);
    weft_slot slot = slots[index];
    list->heads[--list->count % FREE_CHAINS] = slot.row;
    WEFT_PREFETCH(&slots[slot.row]);
    return (weft_entity){index, slot.generation};
}

typedef struct entity_slots {
    weft_entity_index directory;
    size_t capacity;
    size_t alive;
    bool looked_up;   /* some body has lookups */
    size_t held;      /* room kept for pools */
    free_list free;   /* without the slots that are promised */
    size_t promised;  /* slots past the end */
    weft_slot *spare; /* a larger array, taken for promises, that settling moves into */
    size_t spare_capacity;
} entity_slots;

INTERNAL bool entities_init(memory *mem, entity_slots *all);
INTERNAL void entities_free(memory *mem, entity_slots *all);
INTERNAL bool entities_grow(memory *mem, entity_slots *all, size_t more);
INTERNAL void entities_settle(memory *mem, entity_slots *all);
/* Gives back the larger array, if no promise needs it. */
INTERNAL void entities_drop_spare(memory *mem, entity_slots *all);
/* Undoes a promise that has just been released, as if it had never been made. Several are undone last first.
 * `extent` is how many slots there were before. Nobody may have seen the handle. */
INTERNAL void entities_revoke(entity_slots *all, weft_entity entity, size_t extent);
INTERNAL void entities_trim(memory *mem, entity_slots *all);

/* For `more` promises. Only a pool may use the held room. */
static inline bool entities_have_room(const entity_slots *all, size_t more, bool pooled) {
    size_t room = max_size(all->capacity, all->spare_capacity) - all->directory.count - all->promised + all->free.count;
    size_t kept = pooled ? 0 : all->held;
    return room >= kept && room - kept >= more;
}

static inline bool entities_reserve(memory *mem, entity_slots *all, size_t more, bool pooled) {
    return entities_have_room(all, more, pooled) || entities_grow(mem, all, more);
}

static inline weft_entity entities_promise(entity_slots *all) {
    return all->free.count != 0 ? free_list_pop(&all->free, all->directory.slots)
                                : (weft_entity){(uint32_t)(all->directory.count + all->promised++), 1};
}

/* Frees the slot of an entity that has died, or of a settled promise that will not be kept. */
static inline void entities_release(entity_slots *all, weft_entity entity) {
    weft_slot *slot = &all->directory.slots[entity.index];
    slot->table = 0;
    slot->row = 0;
    if (slot->generation != UINT32_MAX) {
        slot->generation++;
        free_list_push(&all->free, all->directory.slots, entity.index);
    }
}

/* A living entity's slot, or NULL. */
static inline weft_slot *entities_find(const weft_entity_index *directory, weft_entity entity) {
    if (entity.index >= directory->count) {
        return NULL;
    }
    weft_slot *slot = &directory->slots[entity.index];
    return slot->generation == entity.generation && slot->table != 0 ? slot : NULL;
}

#endif
